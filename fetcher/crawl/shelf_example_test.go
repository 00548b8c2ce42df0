package crawl_test

import (
	"context"
	"fmt"
	"iter"
	"log"
	"slices"
	"sync"
	"time"

	"github.com/politefetch/politefetch/extract/feed"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

// A shelf is the least that an index stores.
type shelf struct {
	mu      sync.Mutex             // Known is called while results come in
	entries map[string]crawl.Entry // by URL; one without a Recipe is only known
	homes   map[string]string      // the URL of each Digest
}

func (s *shelf) known(url string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	_, ok := s.entries[url]
	return ok
}

func (s *shelf) store(r crawl.Result) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch old, known := s.entries[r.URL]; r.State {
	case crawl.Found, crawl.Changed, crawl.Unchanged:
		if home := s.homes[r.Digest()]; home != r.URL && s.entries[home].Digest() == r.Digest() {
			r.Entry = crawl.Entry{URL: r.URL} // a copy of a recipe that we have
		} else {
			s.homes[r.Digest()] = r.URL
		}
		s.entries[r.URL] = r.Entry
	case crawl.Skipped:
		s.entries[r.URL] = r.Entry
	case crawl.Gone:
		delete(s.entries, r.URL)
	case crawl.Later:
		if old.Due = r.Due; known {
			s.entries[r.URL] = old
		}
	case crawl.Stopped: // no page is meant
	}
}

func (s *shelf) due(now time.Time) (due []crawl.Entry) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, e := range s.entries {
		if e.Recipe != nil && e.Due.Before(now) {
			due = append(due, e)
		}
	}
	return due
}

// A whole index: discover a site, poll its feed, and refresh what is due.
func ExampleIndex() {
	ctx, client := context.Background(), soupBlog()
	defer client.Close()
	now := time.Now().AddDate(0, 2, 0) // so that all is due

	s := &shelf{entries: map[string]crawl.Entry{}, homes: map[string]string{}}
	index := crawl.Index{Fetcher: client, Hosts: []string{"soup.example"}, Known: s.known}
	take := func(results iter.Seq2[crawl.Result, error]) {
		for r, err := range results {
			if s.store(r); err != nil {
				log.Print(err)
			}
			fmt.Println(r.State)
		}
	}
	take(index.Discover(ctx, slices.Values([]string{"https://soup.example/"})))             // now and then
	take(index.Feed(ctx, slices.Values([]string{"https://soup.example/feed"}), feed.Links)) // hourly
	take(index.Refresh(ctx, slices.Values(s.due(now))))                                     // daily
	// Output:
	// found
	// found
	// skipped
	// unchanged
	// unchanged
}
