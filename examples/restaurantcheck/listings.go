package main

import (
	"context"
	"fmt"
	"os"

	"github.com/politefetch/politefetch/examples/internal/cli"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
)

// checkListings prints a line for each row of a CSV file. Rows that share a
// site, as a chain's do, share one visit.
func checkListings(ctx context.Context, f fetcher.Fetcher, path string, emit func(line)) error {
	file, err := os.Open(path)
	if err != nil {
		return cli.Usagef("%w", err)
	}
	defer file.Close()
	listings, bad, err := restaurant.ReadListings(file)
	if err != nil {
		return cli.Usagef("%s: %w", path, err)
	}
	badCells := map[int][]*restaurant.RowError{}
	for _, row := range bad {
		fmt.Fprintf(os.Stderr, "%s: %v\n", path, row)
		if row.Column != "" {
			badCells[row.Line] = append(badCells[row.Line], row)
			continue
		}
		emit(line{Outcome: string(fetcher.ErrRefused), Message: row.Error(), Row: row.Line, ID: row.ID})
	}

	var urls []string
	rows := map[string][]restaurant.Listing{}
	for _, listing := range listings {
		if rows[listing.URL] == nil {
			urls = append(urls, listing.URL)
		}
		rows[listing.URL] = append(rows[listing.URL], listing)
	}
	if len(urls) == 0 {
		fmt.Fprintf(os.Stderr, "%s has no listing to check\n", path)
		return nil
	}
	return cli.Each(ctx, urls, func(url string) {
		visited := visit(ctx, f, url)
		for _, listing := range rows[url] {
			l := compare(listing, visited)
			for _, cell := range badCells[listing.Line] {
				l.say(fmt.Sprintf("column %q was not compared: %s", cell.Column, cell.Problem))
			}
			emit(l)
		}
	})
}

// compare adds to a visit's line what it says about one listing.
func compare(listing restaurant.Listing, l line) line {
	l.Row, l.ID = listing.Line, listing.ID
	if l.Restaurant == nil {
		return l
	}
	c := restaurant.Compare(listing, l.Restaurant)
	l.Differences = append([]restaurant.Finding{}, c.Differences()...)
	for _, d := range l.Differences {
		l.say(fmt.Sprintf("%s: listed as %q, but the site says %q", d.Field, d.Listed, d.Found))
	}
	l.Verdicts = map[string]restaurant.Verdict{}
	for _, finding := range c.Findings {
		l.Verdicts[finding.Field] = finding.Verdict
	}
	return l
}
