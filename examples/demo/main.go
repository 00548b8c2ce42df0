// Command demo shows politefetch from both sides: what the program gets, and
// what the site's owner finds in the access log. It starts its own sites on
// loopback, needs no network, and keeps the real pace, so it takes a few seconds.
package main

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"sync"
	"text/tabwriter"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func main() {
	cli.Main("demo", func(ctx context.Context, args []string) error {
		if len(args) > 0 {
			return cli.Usagef("the demo takes no arguments")
		}
		return run(ctx, os.Stdout)
	})
}

var bot = fetcher.Identity{Name: "DemoBot", InfoURL: "https://demo.example/bot"}

func run(ctx context.Context, out io.Writer) error {
	sites := newSites()
	server := sites.Serve()
	defer server.Close()
	proxy, err := url.Parse(server.URL) // as a proxy, one loopback server can answer for several names
	if err != nil {
		return err
	}

	results := make([][]string, len(scenes))
	var all sync.WaitGroup
	for i, s := range scenes {
		s.policy.AllowPrivate = true
		client, err := fetcher.New(fetcher.Config{Identity: bot, Policy: s.policy, Proxy: proxy})
		if err != nil {
			return err
		}
		defer client.Close()
		all.Go(func() { results[i] = s.play(ctx, client) })
	}
	fmt.Fprintf(out, "Visiting %d local sites as %s ...\n", len(scenes), bot.UserAgent(fetcher.OnDemand()))
	all.Wait()

	for i, s := range scenes {
		fmt.Fprintf(out, "\n%d. %s\n\n", i+1, s.title)
		if err := sideBySide(out, s.host, results[i], sites.Log().Host(s.host)); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func sideBySide(out io.Writer, host string, results []string, log fetchertest.Log) error {
	left, right := append([]string{"The program gets"}, results...), []string{"The log of " + host + " shows"}
	for i, at := range log.Arrivals() {
		right = append(right, fmt.Sprintf("%4.1fs %s %s %d", at.Seconds(), log[i].Method, log[i].URL.Path, log[i].Status))
	}
	rows := max(len(left), len(right))
	left, right = append(left, make([]string, rows-len(left))...), append(right, make([]string, rows-len(right))...)
	table := tabwriter.NewWriter(out, 56, 0, 1, ' ', 0)
	for i := range rows {
		fmt.Fprintln(table, strings.TrimRight("   "+left[i]+"\t| "+right[i], " "))
	}
	return table.Flush()
}
