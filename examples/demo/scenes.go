package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

// A scene is one bot's work on one site. It returns lines for a person.
type scene struct {
	title, host string
	policy      fetcher.Policy
	play        func(context.Context, *fetcher.Client) []string
}

var scenes = []scene{
	{"A recipe, pasted by two people, and a page that robots.txt closes", "soup.example", fetcher.OnDemand(),
		paste("http://soup.example/leek-soup", "http://Soup.example/leek-soup?utm_source=chat", "http://soup.example/drafts/secret-sauce")},
	{"A busy site says 429 and asks for 5 seconds", "busy.example", fetcher.OnDemand(), paste("http://busy.example/plum-tart")},
	{"A bot check: we stop, and do not try again", "guarded.example", fetcher.OnDemand(), paste("http://guarded.example/honey-cake")},
	{"A restaurant visit: the contact page, but not the menu or the ordering site", "bistro.example", fetcher.SiteVisit(), visit},
	{"An index finds recipes, and walks into no tag page or cart", "blog.example", fetcher.Indexing(), discover},
}

func paste(links ...string) func(context.Context, *fetcher.Client) []string {
	return func(ctx context.Context, client *fetcher.Client) (lines []string) {
		for _, link := range links {
			lines = append(lines, link)
			lines = append(lines, read(ctx, client, link)...)
		}
		return lines
	}
}

func read(ctx context.Context, client *fetcher.Client, link string) []string {
	page, err := client.Get(ctx, link)
	if failure, ok := errors.AsType[*fetcher.Error](err); ok && errors.Is(err, fetcher.ErrBlocked) {
		return []string{fmt.Sprintf("  %s: please copy the ingredients by hand", string(failure.Kind))}
	} else if err != nil {
		return failed(err)
	}
	r, err := recipe.Extract(page.Document())
	if err != nil {
		return failed(err)
	}
	if page.Hops[0].Cache == "hit" {
		return []string{"  " + r.Title + ", from the cache"}
	}
	lines := []string{"  " + r.Title}
	for _, ingredient := range r.Ingredients {
		lines = append(lines, "  - "+ingredient)
	}
	return lines
}

func visit(ctx context.Context, client *fetcher.Client) []string {
	v, err := crawl.Visit(ctx, client, "http://bistro.example/")
	if err != nil {
		return failed(err)
	}
	lines := []string{v.Restaurant.Name}
	for _, l := range v.Restaurant.Locations {
		lines = append(lines, fmt.Sprintf("  %s, %s, %s %s", l.Street, l.City, l.Region, l.PostalCode), "  "+l.Phone)
		lines = append(lines, "  "+strings.Join(l.Hours.OpeningHours(), "; "))
	}
	for _, link := range v.Restaurant.Links.Ordering {
		lines = append(lines, "  order at "+link)
	}
	return lines
}

func discover(ctx context.Context, client *fetcher.Client) (lines []string) {
	index := crawl.Index{Fetcher: client, Hosts: []string{"blog.example"}}
	for found, err := range index.Discover(ctx, slices.Values([]string{"http://blog.example/"})) {
		if err != nil {
			return append(lines, failed(err)...)
		}
		lines = append(lines, fmt.Sprintf("%s, %d ingredients", found.Recipe.Title, len(found.Recipe.Ingredients)))
	}
	return lines
}

func failed(err error) []string { return []string{"  failed: " + err.Error()} }
