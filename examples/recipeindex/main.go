// Command recipeindex finds recipes and keeps them current, under the Indexing policy.
//
//	recipeindex discover [flags] -hosts H1,H2 SEED_URL...
//	recipeindex feed     [flags] -hosts H1,H2 FEED_URL...
//	recipeindex refresh  [flags] URL...
//
// It prints one JSON object a line. Appended to a file, those lines are an
// index that -index reads back.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"iter"
	"os"
	"strings"
	"time"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

const usage = `recipeindex discover [flags] -hosts H1,H2 SEED_URL...
       recipeindex feed     [flags] -hosts H1,H2 FEED_URL...
       recipeindex refresh  [flags] URL...
       recipeindex refresh  [flags] -index FILE
The URL - reads standard input. "recipeindex COMMAND -h" lists the flags.`

func main() {
	cli.Main("recipeindex", func(ctx context.Context, args []string) error { return run(ctx, args, os.Stdout, os.Stderr) })
}

// A call is a command line, understood.
type call struct {
	command string
	flags   *cli.Flags
	urls    []string
	policy  fetcher.Policy
	index   crawl.Index
	saved   saved
}

func parse(args []string, stderr io.Writer) (c call, err error) {
	if len(args) > 0 {
		c.command = args[0]
	}
	c.flags, c.policy = cli.NewFlags("PolitefetchIndex", usage), fetcher.Indexing()
	c.flags.SetOutput(stderr)
	switch c.command {
	case "discover", "feed":
		c.flags.Func("hosts", "the enabled `hosts`, each as host or host:port, with commas between", func(list string) error {
			c.index.Hosts = append(c.index.Hosts, strings.Fields(strings.ReplaceAll(list, ",", " "))...)
			return nil
		})
		c.flags.IntVar(&c.index.MaxPages, "max-pages", crawl.DefaultMaxPages, "the most pages to ask of each host, the seed included")
	case "refresh":
		c.flags.BoolVar(&c.index.CheckImage, "check-image", false, "send a HEAD for each recipe's image")
	case "help", "-h", "-help", "--help":
		fmt.Fprintln(stderr, "usage:", usage)
		return c, flag.ErrHelp
	default:
		return c, cli.Usagef("start with discover, feed or refresh\nusage: %s", usage)
	}
	file := c.flags.String("index", "", "a `file` of earlier output: refresh compares with it and, given no URL, takes what is due;\ndiscover and feed put new recipes first")
	c.flags.DurationVar(&c.policy.MaxWait, "max-wait", 10*time.Minute, "report a page as rate_limited if its host's next turn is further away; 0 waits however long")
	if c.urls, err = c.flags.Parse(args[1:]); err != nil {
		return c, err
	}

	refresh := c.command == "refresh"
	switch {
	case !refresh && len(c.index.Hosts) == 0:
		return c, cli.Usagef("%s reads only the hosts that you enable: give -hosts", c.command)
	case !refresh && c.index.MaxPages < 1:
		return c, cli.Usagef("-max-pages must be at least 1")
	case len(c.urls) == 0 && (!refresh || *file == ""):
		return c, cli.Usagef(`give at least one URL, or "-" to read them from standard input`)
	}
	c.policy.Hosts = c.index.Hosts
	if *file != "" {
		c.saved, err = load(*file)
		c.index.Known = c.saved.has
	}
	return c, err
}

func run(ctx context.Context, args []string, stdout, stderr io.Writer) error {
	c, err := parse(args, stderr)
	if err != nil {
		return err
	}
	if len(c.urls) == 0 {
		if c.urls = c.saved.due(time.Now()); len(c.urls) == 0 {
			fmt.Fprintf(stderr, "none of the %d recipes is due\n", len(c.saved.byDigest()))
			return nil
		}
	}
	show := newProgress(stderr, !c.flags.Verbose)
	client, closeClient, err := c.flags.Client(fetcher.Config{Policy: c.policy, OnEvent: show.event})
	if err != nil {
		return err
	}
	defer closeClient()
	c.index.Fetcher = client
	defer show.start()()

	unreadable := make(chan error, 1)
	urls := func(yield func(string) bool) {
		more := true
		unreadable <- cli.URLs(ctx, c.urls, func(url string) { more = more && yield(url) })
	}
	out := cli.NewPrinter[line](stdout)
	homes := c.saved.byDigest()
	for r, err := range c.results(ctx, urls) {
		copyOf := ""
		if home, known := homes[r.Digest()]; known && home != r.URL && c.command != "refresh" {
			if c.command == "discover" {
				continue
			}
			copyOf = home
			r.Entry, r.State, err = crawl.Entry{URL: r.URL}, crawl.Skipped, fmt.Errorf("the index has this recipe under %s", home)
		}
		// A link that failed is no part of the index, and the user did not name it.
		if r.State == crawl.Stopped || err != nil && r.Depth > 0 && r.State != crawl.Skipped {
			if !errors.Is(err, context.Canceled) {
				show.note(err.Error())
			}
			continue
		}
		if show.result(r.State, func() { out.Print(newLine(r, copyOf, err)) }); out.Err() != nil {
			return out.Err()
		}
	}
	if ctx.Err() != nil {
		show.note("interrupted")
		return nil
	}
	return <-unreadable
}

func (c call) results(ctx context.Context, urls iter.Seq[string]) iter.Seq2[crawl.Result, error] {
	switch c.command {
	case "discover":
		return c.index.Discover(ctx, urls)
	case "feed":
		return c.index.Feed(ctx, urls, feed.Links)
	}
	return c.index.Refresh(ctx, func(yield func(crawl.Entry) bool) {
		urls(func(url string) bool { return yield(c.saved.entry(url)) })
	})
}
