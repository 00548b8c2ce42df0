// Command colly runs a colly collector on the library's transport.
//
//	go run -C examples/colly . [flags] URL...
//
// It prints the title of each page given, and of the pages on the same host that
// it links to. colly finds the links; robots.txt, the pace, retries and the cache are ours.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/gocolly/colly/v2"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
)

func main() {
	cli.Main("colly", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout) })
}

func run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := cli.NewFlags("PolitefetchColly", "colly [flags] URL...   (the URL - reads standard input)")
	maxPages := flags.Uint("max-pages", 10, "the most pages to ask for, for each URL given")
	urls, err := flags.Parse(args)
	if err != nil {
		return err
	}
	if *maxPages < 1 || *maxPages > 1e6 {
		return cli.Usagef("-max-pages must be between 1 and 1000000")
	}
	policy := fetcher.SiteVisit()
	policy.SameSite = true
	polite, closeClient, err := flags.Client(fetcher.Config{Policy: policy})
	if err != nil {
		return err
	}
	defer closeClient()

	out := cli.NewPrinter[line](stdout)
	err = cli.Each(ctx, urls, func(url string) {
		c := colly.NewCollector(colly.StdlibContext(ctx), colly.MaxDepth(2), colly.MaxRequests(uint32(*maxPages)))
		c.WithTransport(polite.Transport())
		c.SetRequestTimeout(0) // it would count the wait for a host's turn, and the policy has its own
		c.DisableCookies()     // a request with a cookie is never answered from the cache
		collect(c, url, out.Print)
	})
	return cmp.Or(err, out.Err())
}

type line struct {
	cli.Line
	Title string `json:"title,omitempty"`
}

// collect is ordinary colly code.
func collect(c *colly.Collector, url string, report func(line)) {
	reported := false
	c.OnHTML("html", func(e *colly.HTMLElement) {
		reported = true
		report(line{Line: cli.NewLine(e.Request.URL.String(), "", nil), Title: e.ChildText("head > title")})
	})
	c.OnHTML("a[href]", func(e *colly.HTMLElement) {
		if link, err := e.Request.URL.Parse(e.Request.AbsoluteURL(e.Attr("href"))); err == nil && link.Host == e.Request.URL.Host {
			link.Fragment = ""
			_ = e.Request.Visit(link.String()) // seen before, past a limit, or reported by OnError
		}
	})
	c.OnError(func(r *colly.Response, err error) {
		reported = true
		failure, ok := errors.AsType[*fetcher.Error](err)
		switch {
		case ok:
		case r.StatusCode >= http.StatusBadRequest:
			failure = &fetcher.Error{Kind: fetcher.ErrHTTP, Status: r.StatusCode, Err: err}
		default:
			failure = &fetcher.Error{Kind: fetcher.ErrNetwork, Err: err}
		}
		report(line{Line: cli.NewLine(r.Request.URL.String(), "", failure)})
	})
	if err := c.Visit(url); !reported {
		report(line{Line: cli.NewLine(url, "", &fetcher.Error{Kind: fetcher.ErrRefused, Err: cmp.Or(err, errors.New("it is not an HTML page"))})})
	}
}
