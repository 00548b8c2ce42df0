package robots_test

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/robots"
)

const (
	token  = "PantryBot"
	file   = "/robots.txt"
	soup   = "https://soup.example/soup"
	stew   = "https://soup.example/stew"
	noStew = "User-agent: *\nDisallow: /stew\n"
)

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

func newTransport(tb testing.TB, next http.RoundTripper, cfg robots.Config) *robots.Transport {
	tb.Helper()
	if cfg.Token == "" {
		cfg.Token = token
	}
	rt, err := robots.NewTransport(next, cfg)
	must(tb, err)
	return rt
}

func text(body string) http.Handler { return fetchertest.File("text/plain", body) }

func mustParse(link string) *url.URL {
	u, err := url.Parse(link)
	if err != nil {
		panic(err)
	}
	return u
}

func request(ctx context.Context, link string) *http.Request {
	return (&http.Request{Method: http.MethodGet, URL: mustParse(link), Header: http.Header{}}).WithContext(ctx)
}

func get(ctx context.Context, rt http.RoundTripper, link string) error {
	resp, err := rt.RoundTrip(request(ctx, link))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func wantIs(t *testing.T, err, target error) {
	t.Helper()
	if !errors.Is(err, target) {
		t.Fatalf("err = %v, want %v", err, target)
	}
}

func wantUnreachable(t *testing.T, err error) *robots.UnreachableError {
	t.Helper()
	e, ok := errors.AsType[*robots.UnreachableError](err)
	if !ok || errors.Is(err, robots.ErrDisallowed) {
		t.Fatalf("err = %v, want an UnreachableError", err)
	}
	return e
}

func wantPaths(t *testing.T, site *fetchertest.Site, want ...string) {
	t.Helper()
	if got := site.Log().Paths(); !slices.Equal(got, want) {
		t.Fatalf("the site saw %q, want %q", got, want)
	}
}

func wantLoads(t *testing.T, site *fetchertest.Site, want int) {
	t.Helper()
	if got := len(site.Log().Path(file)); got != want {
		t.Fatalf("robots.txt was asked for %d times, want %d:\n%v", got, want, site.Log())
	}
}

// A mapStore is a Store whose values expire.
type mapStore struct {
	mu      sync.Mutex
	values  map[string][]byte
	expires map[string]time.Time
	err     error
}

func newStore() *mapStore {
	return &mapStore{values: map[string][]byte{}, expires: map[string]time.Time{}}
}

func (s *mapStore) Get(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err != nil || !time.Now().Before(s.expires[key]) {
		return nil, s.err
	}
	return s.values[key], nil
}

func (s *mapStore) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.values[key], s.expires[key] = value, time.Now().Add(ttl)
	return s.err
}

// A refusal is an error as the layer that limits a client's scope makes it.
type refusal struct{ error }

func (refusal) Refused() bool   { return true }
func (r refusal) Unwrap() error { return r.error }

// failOn fails the requests to one host, and lets the others through to next.
func failOn(host string, err error, next http.RoundTripper) roundTripFunc {
	return func(req *http.Request) (*http.Response, error) {
		if req.URL.Host == host {
			return nil, err
		}
		return next.RoundTrip(req)
	}
}

// queued returns a Transport whose requests wait, are checked again, and then go to next.
func queued(t *testing.T, wait func(*http.Request) time.Duration, next http.RoundTripper, cfg robots.Config) (rt *robots.Transport) {
	t.Helper()
	return newTransport(t, roundTripFunc(func(req *http.Request) (*http.Response, error) {
		time.Sleep(wait(req))
		if err := rt.Recheck(req); err != nil {
			return nil, err
		}
		return next.RoundTrip(req)
	}), cfg)
}
