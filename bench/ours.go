package main

import (
	"context"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
)

const botName = "BenchBot"

// newClient returns a client that may talk to loopback addresses.
func newClient(cfg fetcher.Config) (*fetcher.Client, error) {
	cfg.Identity = fetcher.Identity{Name: botName, InfoURL: "https://bench.example/bot"}
	cfg.Policy.AllowPrivate = true
	return fetcher.New(cfg)
}

// hurried is the recipe reader's policy with next to no gap. It keeps every page, so the cache works its hardest.
func hurried() fetcher.Policy {
	p := fetcher.OnDemand()
	p.Gap, p.MaxCrawlDelay = time.Nanosecond, time.Nanosecond
	return p
}

func (s setting) client() (*fetcher.Client, error) {
	return newClient(fetcher.Config{Policy: hurried(), TLS: s.tls, Base: s.base, CacheBytes: s.cacheBytes})
}

func viaFetch(s setting) (reader, error) {
	client, err := s.client()
	return func(url string) (r reading, err error) {
		page, err := client.Get(context.Background(), url)
		if err != nil {
			return r, err
		}
		if r.Size = len(page.Body); s.extract {
			if found, err := recipe.Extract(page.Document()); err == nil {
				r.Recipe = groceries{found.Title, found.Ingredients}
			}
		}
		return r, nil
	}, err
}

func viaTransport(s setting) (reader, error) {
	client, err := s.client()
	if err != nil {
		return nil, err
	}
	return s.readWith(&http.Client{Transport: client.Transport()}), nil
}
