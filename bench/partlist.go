package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/gzip"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/backoff"
	"github.com/politefetch/politefetch/fetcher/crawl"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/redistest"
	"github.com/politefetch/politefetch/robots"
)

var parts = []part{
	{"cache hit, memory", "a page of 40 KB", hit(func(*testing.B) (fetcher.Store, error) { return nil, nil }, 0)},
	{"cache hit, memory, first in a minute", "the same", hit(func(*testing.B) (fetcher.Store, error) { return nil, nil }, 1<<18)},
	{"cache hit, disk", "the same", hit(func(b *testing.B) (fetcher.Store, error) { return diskstore.Open(b.TempDir(), diskstore.Config{}) }, 0)},
	{"cache hit, Redis", "the same", hit(func(b *testing.B) (fetcher.Store, error) {
		return redisstore.Open(redistest.Start(b).URL(), redisstore.Config{})
	}, 0)},
	{"a request with no layer", "1,000 hosts in turn", layer(func(next http.RoundTripper) (http.RoundTripper, error) { return next, nil })},
	{"through `robots`", "the same", layer(func(next http.RoundTripper) (http.RoundTripper, error) {
		return robots.NewTransport(next, robots.Config{Token: botName})
	})},
	{"through `hostlimit`", "the same", layer(func(next http.RoundTripper) (http.RoundTripper, error) {
		return hostlimit.NewTransport(next, hostlimit.Config{Gap: time.Nanosecond})
	})},
	{"through `backoff`", "the same", layer(func(next http.RoundTripper) (http.RoundTripper, error) {
		return backoff.NewTransport(next, backoff.Config{})
	})},
	{"through `cache`, a miss", "the same", layer(func(next http.RoundTripper) (http.RoundTripper, error) {
		return cache.NewTransport(next, cache.Config{})
	})},
	{"restaurant extraction", "5 locations, 100 dishes", extractRestaurant},
	{"render, the browser's CPU aside", "a script that writes 200 paragraphs", renderPage},
	{"discovery", "a site of 50 recipes", discover},
	{"`New`, a first fetch, `Close`", "a robots.txt of 20 rules", startUp},
	{"starting `recipereader`, its CPU aside", "1 link that is refused", startReader},
}

const partURL = "https://parts.example/"

// numbered repeats a format n times, with its number for each %[1]d.
func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1)
	}
	return text.String()
}

func clientFor(b *testing.B, cfg fetcher.Config) (*fetcher.Client, error) {
	client, err := newClient(cfg)
	if err == nil {
		b.Cleanup(func() { _ = client.Close() })
	}
	return client, err
}

// hit reads a page that came gzipped. A cache of 256 KiB has no room for it plain.
func hit(open func(*testing.B) (fetcher.Store, error), cacheBytes int64) func(*testing.B, int) (func() error, error) {
	return func(b *testing.B, scale int) (func() error, error) {
		store, err := open(b)
		if err != nil {
			return nil, err
		}
		if closer, ok := store.(io.Closer); ok {
			b.Cleanup(func() { _ = closer.Close() })
		}
		var page bytes.Buffer
		z := gzip.NewWriter(&page)
		_, _ = io.WriteString(z, numbered(800*scale, "<p id=step-%[1]d>Fold in egg %[1]d, and whisk.</p>\n"))
		_ = z.Close()
		site := fetchertest.NewSite().Handle("/", http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { send(w, "gzip", page.Bytes()) }))
		client, err := clientFor(b, fetcher.Config{Policy: hurried(), Base: site, Store: store, CacheBytes: cacheBytes})
		if err != nil {
			return nil, err
		}
		_, err = client.Get(context.Background(), partURL)
		return func() error {
			page, err := client.Get(context.Background(), partURL)
			if err == nil && page.Hops[0].Cache != "hit" {
				err = errors.New("it was no hit")
			}
			return err
		}, err
	}
}

func layer(wrap func(next http.RoundTripper) (http.RoundTripper, error)) func(*testing.B, int) (func() error, error) {
	return func(_ *testing.B, scale int) (func() error, error) {
		rt, err := wrap(sitesWith([]byte(robotsTxt)))
		requests := make([]*http.Request, 1000*scale)
		for i := 0; i < len(requests) && err == nil; i++ {
			requests[i], err = http.NewRequest(http.MethodGet, manySitesURL(i), nil)
		}
		n := 0
		return func() error {
			n++
			resp, err := rt.RoundTrip(requests[n%len(requests)])
			if err != nil {
				return err
			}
			return resp.Body.Close()
		}, err
	}
}

func extractRestaurant(_ *testing.B, scale int) (func() error, error) {
	page := []byte("<title>The Copper Ladle</title><h1>The Copper Ladle</h1>" +
		numbered(100*scale, "<p>Dish %[1]d: braised greens with brown butter, $14</p>") +
		numbered(5*scale, "<section><h2>Branch %[1]d</h2><p>%[1]d1 Orchard St, Austin, TX 78701</p><p>Mon-Fri 11am-9pm</p></section>"))
	return func() error {
		r, err := restaurant.Extract(extract.NewDocument(page, htmlType, partURL))
		if err == nil && len(r.Locations) != 5*scale {
			err = fmt.Errorf("%d locations were found", len(r.Locations))
		}
		return err
	}, nil
}

func renderPage(b *testing.B, scale int) (func() error, error) {
	site := fetchertest.NewSite().Page("/", `<div id="root"></div><script>document.getElementById("root").innerHTML = "`+
		numbered(200*scale, "<p>Dish %[1]d is braised slowly.</p>")+`"</script>`)
	client, err := clientFor(b, fetcher.Config{Policy: hurried(), Base: site})
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(client, render.Config{})
	if err != nil {
		return nil, err
	}
	b.Cleanup(func() { _ = renderer.Close() })
	return func() error {
		page, err := renderer.Fetch(context.Background(), fetcher.Request{URL: partURL})
		if err == nil && (!page.Rendered || page.Incomplete != nil) {
			err = errors.New("the page was not rendered whole")
		}
		return err
	}, nil
}

func discover(b *testing.B, scale int) (func() error, error) {
	recipes, policy := 50*scale, fetcher.Indexing()
	policy.Gap = time.Nanosecond
	site := fetchertest.NewSite().Page("/", numbered(recipes, `<a href="/recipes/bean-stew-no%[1]d/">Bean stew no%[1]d</a>`))
	for i := range recipes {
		site.Handle(fmt.Sprintf("/recipes/bean-stew-no%d/", i+1), fetchertest.Recipe(fmt.Sprint("Bean stew no", i+1)))
	}
	client, err := clientFor(b, fetcher.Config{Policy: policy, Base: site})
	return func() error {
		found := 0
		for _, err := range (crawl.Index{Fetcher: client, Hosts: []string{"parts.example"}}).Discover(context.Background(), slices.Values([]string{partURL})) {
			if found++; err != nil {
				return err
			}
		}
		if found != recipes {
			return fmt.Errorf("%d recipes of %d were found", found, recipes)
		}
		return nil
	}, err
}

func startUp(_ *testing.B, scale int) (func() error, error) {
	sites := sitesWith([]byte("User-agent: *\n" + numbered(20*scale, "Disallow: /archive/%[1]d/\n")))
	return func() error {
		client, err := newClient(fetcher.Config{Policy: hurried(), Base: sites})
		if err != nil {
			return err
		}
		_, err = client.Get(context.Background(), partURL)
		return errors.Join(err, client.Close())
	}, nil
}

func startReader(b *testing.B, scale int) (func() error, error) {
	path, err := buildReader(b.TempDir())
	return func() error { return exec.Command(path, slices.Repeat([]string{"mailto:cook"}, scale)...).Run() }, err
}
