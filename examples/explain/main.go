// Command explain fetches one URL and tells, for a person, what happened and why:
// each request, the robots.txt line that decided, the waits and the cache's part.
//
//	explain [flags] URL
package main

import (
	"context"
	"io"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
)

func main() {
	cli.Main("explain", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout) })
}

var presets = map[string]func() fetcher.Policy{
	"ondemand": fetcher.OnDemand, "sitevisit": fetcher.SiteVisit, "indexing": fetcher.Indexing,
}

func run(ctx context.Context, args []string, out io.Writer) error {
	flags := cli.NewFlags("PolitefetchReader", "explain [flags] URL")
	preset := flags.String("policy", "ondemand", "the `preset`: ondemand, sitevisit or indexing")
	urls, err := flags.Parse(args)
	switch {
	case err != nil:
		return err
	case len(urls) != 1:
		return cli.Usagef("give one URL")
	case presets[*preset] == nil:
		return cli.Usagef("-policy is one of ondemand, sitevisit and indexing")
	}
	story := newStory(out)
	client, closeClient, err := flags.Client(fetcher.Config{Policy: presets[*preset](), OnEvent: story.event})
	if err != nil {
		return err
	}
	defer closeClient()

	story.say("Asking as %s\n", client.Identity().UserAgent(client.Policy()))
	page, err := client.Get(ctx, urls[0])
	if last := story.end(page, err); last != "" {
		if host, err := client.Host(ctx, last); err == nil {
			story.host(host)
		}
	}
	return nil
}
