// Command httpclient gives a plain http.Client the library's manners.
//
//	httpclient [flags] URL...
//
// It prints the status, type and size of each answer. Only the line that sets
// Transport knows of robots.txt, pacing, retries and the cache.
package main

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
)

func main() {
	cli.Main("httpclient", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout) })
}

func run(ctx context.Context, args []string, stdout io.Writer) error {
	flags := cli.NewFlags("PolitefetchClient", "httpclient [flags] URL...   (the URL - reads standard input)")
	urls, err := flags.Parse(args)
	if err != nil {
		return err
	}
	polite, closeClient, err := flags.Client(fetcher.Config{Policy: fetcher.SiteVisit()})
	if err != nil {
		return err
	}
	defer closeClient()

	// No Timeout: it would count the wait for a host's turn, and the policy has its own.
	client := &http.Client{Transport: polite.Transport()}

	out := cli.NewPrinter[line](stdout)
	err = cli.Each(ctx, urls, func(url string) { out.Print(get(ctx, client, url)) })
	return cmp.Or(err, out.Err())
}

type line struct {
	cli.Line
	Type  string `json:"type,omitempty"`
	Bytes int64  `json:"bytes,omitempty"`
}

// get is ordinary net/http code.
func get(ctx context.Context, client *http.Client, url string) line {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return line{Line: cli.NewLine(url, "", &fetcher.Error{Kind: fetcher.ErrRefused, Err: err})}
	}
	resp, err := client.Do(req)
	if err != nil {
		// A *fetcher.Error says what was refused. Any other is the http.Client's own, about a redirect.
		failure, ok := errors.AsType[*fetcher.Error](err)
		if !ok {
			failure = &fetcher.Error{Kind: fetcher.ErrNetwork, Err: err}
		}
		return line{Line: cli.NewLine(url, "", failure)}
	}
	defer resp.Body.Close()
	n, err := io.Copy(io.Discard, resp.Body)
	l := line{Line: cli.NewLine(url, resp.Request.URL.String(), err), Type: resp.Header.Get("Content-Type"), Bytes: n}
	if l.Status = resp.StatusCode; l.Status >= http.StatusBadRequest { // a RoundTripper returns any status as a response
		l.Outcome, l.Message = string(fetcher.ErrHTTP), "the site answered "+resp.Status
	}
	return l
}
