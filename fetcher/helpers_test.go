package fetcher_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

const (
	soup = "https://soup.example/leek"
	stew = "https://soup.example/bean"
	tart = "https://tart.example/plum"

	userAgent = "PantryBot/1.0 (+https://pantry.example/bot)"
)

var pantryBot = fetcher.Identity{Name: "PantryBot", Version: "1.0", InfoURL: "https://pantry.example/bot"}

func newClient(tb testing.TB, cfg fetcher.Config) *fetcher.Client {
	tb.Helper()
	cfg.Identity = pantryBot
	c, err := fetcher.New(cfg)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = c.Close() })
	return c
}

// A world is a client and a site in memory, on a fake clock. Every path but
// robots.txt starts as a recipe.
type world struct {
	*testing.T
	*fetchertest.Site
	client *fetcher.Client
}

func inWorld(t *testing.T, policy fetcher.Policy, play func(world)) {
	t.Helper()
	inWorldWith(t, fetcher.Config{Policy: policy}, play)
}

func inWorldWith(t *testing.T, cfg fetcher.Config, play func(world)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle("/*", fetchertest.Recipe("Leek soup"))
		cfg.Base = site
		defer func() {
			if log := site.Log(); t.Failed() {
				t.Logf("access log:\n%v", log[:min(len(log), 60)])
			}
		}()
		play(world{t, site, newClient(t, cfg)})
	})
}

func (w world) reads(link string) *fetcher.Page {
	w.Helper()
	page, err := w.client.Get(w.Context(), link)
	if err != nil {
		w.Fatalf("Get(%q): %v", link, err)
	}
	return page
}

// readsAll reads the links at the same time, queued in their order.
func (w world) readsAll(links ...string) {
	w.Helper()
	var all sync.WaitGroup
	for _, link := range links {
		all.Go(func() {
			if _, err := w.client.Get(w.Context(), link); err != nil {
				w.Errorf("Get(%q): %v", link, err)
			}
		})
		synctest.Wait()
	}
	all.Wait()
}

// start begins a fetch, lets it get as far as it can, and returns a func that waits for its error.
func (w world) start(ctx context.Context, req fetcher.Request) func() error {
	done := make(chan error, 1)
	go func() {
		_, err := w.client.Fetch(ctx, req)
		done <- err
	}()
	synctest.Wait()
	return func() error { return <-done }
}

func (w world) fails(link string, kind fetcher.Kind) fetcher.Error {
	w.Helper()
	page, err := w.client.Get(w.Context(), link)
	if page != nil {
		w.Fatalf("Get(%q) gave a page, want %s", link, kind)
	}
	return *wantKind(w.T, err, kind)
}

func wantKind(t *testing.T, err error, kind fetcher.Kind) *fetcher.Error {
	t.Helper()
	e, ok := errors.AsType[*fetcher.Error](err)
	if !ok || e.Kind != kind || !errors.Is(err, kind) {
		t.Fatalf("err = %v (%+v), want kind %s", err, e, kind)
	}
	return e
}

func (w world) saw(paths ...string) {
	w.Helper()
	if got := w.Log().Paths(); !slices.Equal(got, paths) {
		w.Fatalf("the site saw %q, want %q", got, paths)
	}
}

// sawAt checks when the requests arrived, in seconds from the first.
func (w world) sawAt(seconds ...int) {
	w.Helper()
	var want []time.Duration
	for _, s := range seconds {
		want = append(want, time.Duration(s)*time.Second)
	}
	if got := w.Log().Arrivals(); !slices.Equal(got, want) {
		w.Fatalf("requests arrived at %v, want %v", got, want)
	}
}

// takes checks how long f takes on the fake clock.
func (w world) takes(want time.Duration, f func()) {
	w.Helper()
	began := time.Now()
	f()
	if got := time.Since(began); got != want {
		w.Fatalf("took %v, want %v", got, want)
	}
}
