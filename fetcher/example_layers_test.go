package fetcher_test

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/fetcher/backoff"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/robots"
)

// stack is a chain of one's own, without package fetcher.
func stack(base http.RoundTripper, gap time.Duration) (http.RoundTripper, error) {
	gate, err := hostlimit.NewTransport(base, hostlimit.Config{Gap: gap})
	if err != nil {
		return nil, err
	}
	retrying, err := backoff.NewTransport(gate, backoff.Config{Hold: gate.Hold})
	if err != nil {
		return nil, err
	}
	cached, err := cache.NewTransport(retrying, cache.Config{})
	if err != nil {
		return nil, err
	}
	return robots.NewTransport(cached, robots.Config{Token: "PantryBot", Via: retrying, OnCrawlDelay: gate.SetDelay})
}

// The layers also work without a Client, around any http.RoundTripper.
func Example_layers() {
	site := fetchertest.NewSite().Robots("User-agent: *\nCrawl-delay: 0.05\nDisallow: /drafts/").
		Handle("/leek", fetchertest.HTML("Leek soup", "Cache-Control", "max-age=60"))
	chain, err := stack(site, time.Millisecond)
	if err != nil {
		log.Fatal(err)
	}
	hc := &http.Client{Transport: chain}
	for _, path := range []string{"/leek", "/leek", "/drafts/leek"} {
		resp, err := hc.Get("https://soup.example" + path)
		if err != nil {
			fmt.Println("disallowed:", errors.Is(err, robots.ErrDisallowed))
			continue
		}
		text, _ := io.ReadAll(resp.Body)
		resp.Body.Close()
		fmt.Println(string(text))
	}
	fmt.Println(site.Log().Paths(), site.Log().MinGap() >= 50*time.Millisecond)
	// Output:
	// Leek soup
	// Leek soup
	// disallowed: true
	// [/robots.txt /leek] true
}
