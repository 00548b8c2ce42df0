// Command restaurantcheck reads what restaurants say about themselves on their
// own sites, under the SiteVisit policy.
//
//	restaurantcheck [flags] HOME_URL...
//	restaurantcheck [flags] -listings FILE.csv
//
// It prints one JSON object for each URL. With -listings it prints one for each
// row of a directory's export, with what the site confirms and contradicts.
package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/render"
)

func main() { cli.Main("restaurantcheck", run) }

func run(ctx context.Context, args []string) error {
	flags := cli.NewFlags("PolitefetchVisitor", "restaurantcheck [flags] HOME_URL...   (the URL - reads standard input)\n"+
		"       restaurantcheck [flags] -listings FILE.csv")
	useBrowser := flags.Bool("render", false, "use Chromium or Chrome for the pages that need JavaScript")
	browser := flags.String("browser", "", "the `path` of the browser for -render, if it is not found by itself")
	listings := flags.String("listings", "", "check each row of this CSV `file` against its restaurant's site")
	urls, err := flags.Parse(args)
	switch {
	case err != nil:
		return err
	case *listings != "" && len(urls) > 0:
		return cli.Usagef("give URLs or -listings, not both")
	case *browser != "" && !*useBrowser:
		return cli.Usagef("-browser needs -render")
	}
	client, closeClient, err := flags.Client(fetcher.Config{Identity: fetcher.Identity{Version: "0.1"}, Policy: fetcher.SiteVisit()})
	if err != nil {
		return err
	}
	defer closeClient()

	var f fetcher.Fetcher = client
	if *useBrowser {
		renderer, err := render.New(client, render.Config{Path: *browser})
		if err != nil {
			return err
		}
		defer renderer.Close()
		f = renderer
	}

	out := cli.NewPrinter[line](os.Stdout)
	if *listings != "" {
		err = checkListings(ctx, f, *listings, out.Print)
	} else {
		err = cli.Each(ctx, urls, func(url string) { out.Print(visit(ctx, f, url)) })
	}
	return cmp.Or(err, out.Err())
}

type line struct {
	cli.Line
	// ID and Row are the listing's own key and its line in the CSV file, with -listings.
	ID          string                        `json:"id,omitempty"`
	Row         int                           `json:"row,omitempty"`
	Differences []restaurant.Finding          `json:"differences,omitzero"`
	Verdicts    map[string]restaurant.Verdict `json:"verdicts,omitempty"`
	Restaurant  *restaurant.Restaurant        `json:"restaurant,omitempty"`
	Pages       []page                        `json:"pages,omitempty"`
}

// page is the outcome of one page of a visit.
type page struct {
	cli.Line
	Rendered bool `json:"rendered,omitempty"`
}

func visit(ctx context.Context, f fetcher.Fetcher, url string) line {
	v, err := crawl.Visit(ctx, f, url)
	l := line{Line: cli.NewLine(url, v.URL, err), Restaurant: v.Restaurant}
	if v.URL == "" {
		return l
	}
	for _, step := range v.Steps {
		p := page{Line: cli.NewLine(step.URL, "", step.Err)}
		if step.Err == nil {
			p.FinalURL, p.Rendered = step.Page.URL, step.Page.Rendered
			if !p.Rendered && render.NeedsJavaScript(step.Page.Document()) {
				l.say(step.Page.URL + " needs JavaScript: try -render")
			}
		}
		l.Pages = append(l.Pages, p)
	}
	for _, problem := range v.Problems() {
		if !errors.Is(problem, err) {
			l.say(problem.Error())
		}
	}
	return l
}

// say adds to the line's message.
func (l *line) say(text string) {
	if l.Message != "" {
		l.Message += "; "
	}
	l.Message += text
}
