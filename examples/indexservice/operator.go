package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/weburl"
)

// locate returns the site of a link or host name, and the link in the spelling that is requested.
func locate(link string) (siteName, clean string, err error) {
	u, err := weburl.Parse(link)
	if err != nil {
		return "", "", cli.Usagef("%.80q: %w", link, err)
	}
	if clean = strings.ReplaceAll(weburl.WithoutTracking(u).String(), " ", "%20"); len(clean) > longestURL {
		return "", "", cli.Usagef("%.80q: the link is longer than %d bytes", link, longestURL)
	}
	return site.Key(u), clean, nil
}

// enableCommand is the only way for a host to get seeds or feeds. It replaces those that it had.
func enableCommand(flags *cli.Flags) action {
	var feeds []string
	flags.Func("feed", "the `URL` of an RSS, Atom or JSON feed; may be repeated", func(link string) error {
		feeds = append(feeds, link)
		return nil
	})
	return func(ctx context.Context, db *database, seeds []string) error {
		hosts := map[string]host{}
		for i, link := range append(seeds, feeds...) {
			name, clean, err := locate(link)
			if err != nil {
				return err
			}
			h := hosts[name]
			list := &h.seeds
			if i >= len(seeds) {
				list = &h.feeds
			}
			*list = strings.TrimSpace(*list + " " + clean)
			hosts[name] = h
		}
		if len(hosts) == 0 {
			return cli.Usagef("give a seed URL, or -feed")
		}
		for name, h := range hosts {
			var off bool
			if err := db.QueryRowContext(ctx, `INSERT INTO hosts (site, seeds, feeds) VALUES ($1, $2, $3)
				ON CONFLICT (site) DO UPDATE SET seeds = $2, feeds = $3, discover_at = 0, poll_at = 0, polled = 0, frontier = NULL
				RETURNING is_off`, name, h.seeds, h.feeds).Scan(&off); err != nil {
				return err
			}
			if off {
				fmt.Fprintf(os.Stderr, "%s is enabled, but stays switched off until \"indexservice on %[1]s\"\n", name)
			}
		}
		return nil
	}
}

func slow(ctx context.Context, db *database, args []string) error {
	if len(args) != 2 {
		return cli.Usagef("give a host and a gap, as in: slow soup.example 30s")
	}
	gap, err := time.ParseDuration(args[1])
	if err != nil || gap < 0 {
		return cli.Usagef("%q is no gap: write it like 30s or 5m, or 0 for none", args[1])
	}
	return change(ctx, db, args[0], "gap_ms", gap.Milliseconds())
}

func switchCommand(off bool) action {
	return func(ctx context.Context, db *database, args []string) error {
		if len(args) != 1 {
			return cli.Usagef("give one host")
		}
		return change(ctx, db, args[0], "is_off", off)
	}
}

// change sets one column of a host's setting, and waits until a worker has put it in force for all.
func change[T int64 | bool](ctx context.Context, db *database, link, column string, value T) error {
	name, _, err := locate(link)
	if err != nil {
		return err
	}
	if err := db.exec(ctx, `INSERT INTO hosts (site, `+column+`, version) VALUES ($1, $2, 1)
		ON CONFLICT (site) DO UPDATE SET `+column+` = $2, version = hosts.version + 1`, name, value); err != nil {
		return err
	}
	for end := time.Now().Add(15 * settingsEvery); time.Now().Before(end); time.Sleep(settingsEvery / 4) {
		if behind, err := db.hosts(ctx, `site = $1 AND applied <> version`, name); err != nil || len(behind) == 0 {
			return err
		}
	}
	fmt.Fprintln(os.Stderr, "saved, but no worker has answered; each applies it before it starts work")
	return nil
}

// add takes links from anyone. It touches only the table pages, so it can start no discovery.
func add(ctx context.Context, db *database, args []string) error {
	var failed error
	err := cli.URLs(ctx, args, func(link string) {
		name, clean, err := locate(link)
		if err == nil {
			err = db.exec(ctx, `INSERT INTO pages (url, site, due) VALUES ($1, $2, $3)
				ON CONFLICT (url) DO UPDATE SET due = $3, failures = 0 WHERE pages.due IS NULL`, clean, name, time.Now().Unix())
		}
		failed = errors.Join(failed, err)
	})
	return errors.Join(err, failed)
}

func listHosts(ctx context.Context, db *database, stdout io.Writer) error {
	type line struct {
		Site    string   `json:"site"`
		Seeds   []string `json:"seeds,omitempty"`
		Feeds   []string `json:"feeds,omitempty"`
		Gap     string   `json:"gap,omitempty"`
		Off     bool     `json:"off"`
		Recipes int      `json:"recipes"`
	}
	hosts, err := db.hosts(ctx, "TRUE")
	out := cli.NewPrinter[line](stdout)
	for _, h := range hosts {
		l := line{Site: h.site, Seeds: strings.Fields(h.seeds), Feeds: strings.Fields(h.feeds), Off: h.off}
		if h.gapMS > 0 {
			l.Gap = h.setting().Gap.String()
		}
		if err := db.QueryRowContext(ctx, `SELECT COUNT(digest) FROM pages WHERE site = $1`, h.site).Scan(&l.Recipes); err != nil {
			return err
		}
		out.Print(l)
	}
	return errors.Join(err, out.Err())
}

func listRecipes(ctx context.Context, db *database, stdout io.Writer) error {
	out := cli.NewPrinter[page](stdout)
	for after := ""; ; {
		pages, err := db.pages(ctx, `recipe IS NOT NULL AND url > $1 ORDER BY url LIMIT 500`, after)
		if err = errors.Join(err, out.Err()); err != nil || len(pages) == 0 {
			return err
		}
		for _, p := range pages {
			out.Print(p)
			after = p.URL
		}
	}
}
