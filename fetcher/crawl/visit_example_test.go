package crawl_test

import (
	"context"
	"fmt"

	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func ExampleVisit() {
	site := fetchertest.NewSite().Page("/", `<title>The Blue Heron</title><h1>The Blue Heron</h1>
		<p>A seafood restaurant at 9 Pier Rd, Portland, ME 04101. Call (207) 772-0142.</p>
		<a href="/contact">Contact</a>`)
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "ListingBot", Version: "0.1", InfoURL: "https://listings.example/bot"},
		Policy:   fetcher.SiteVisit(),
		Base:     site, // leave this out to use the network
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	defer client.Close()

	listing := restaurant.Listing{URL: "heron.example", Name: "Blue Heron", Street: "9 Pier Road", Phone: "207-772-0199"}
	v, err := crawl.Visit(context.Background(), client, listing.URL)
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, d := range restaurant.Compare(listing, v.Restaurant).Differences() {
		fmt.Printf("%s: listed %s, found %s\n", d.Field, d.Listed, d.Found)
	}
	for _, problem := range v.Problems() {
		fmt.Println(problem)
	}
	// Output:
	// phone: listed 207-772-0199, found +12077720142
	// https://heron.example/contact: the site answered 404 Not Found
}
