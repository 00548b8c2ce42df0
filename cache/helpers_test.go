package cache_test

import (
	"context"
	"io"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/trip"
)

func newTransport(tb testing.TB, next http.RoundTripper, c cache.Config) *cache.Transport {
	tb.Helper()
	rt, err := cache.NewTransport(next, c)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = rt.Close() })
	return rt
}

// header makes a header of names and values in turn.
func header(pairs ...string) http.Header {
	h := http.Header{}
	for i := 0; i < len(pairs); i += 2 {
		h.Add(pairs[i], pairs[i+1])
	}
	return h
}

func request(ctx context.Context, method, url string, pairs ...string) *http.Request {
	req, err := http.NewRequestWithContext(ctx, method, url, nil)
	if err != nil {
		panic(err)
	}
	req.Header = header(pairs...)
	return req
}

// A result is all that a caller got.
type result struct {
	status int
	header http.Header
	body   string
	err    error
}

func send(rt http.RoundTripper, req *http.Request) result {
	resp, err := rt.RoundTrip(req)
	if err != nil {
		return result{err: err}
	}
	defer resp.Body.Close()
	data, err := io.ReadAll(resp.Body)
	return result{resp.StatusCode, resp.Header, string(data), err}
}

const page = "https://soup.example/leek"

func get(rt http.RoundTripper, url string, pairs ...string) result {
	return send(rt, request(context.Background(), http.MethodGet, url, pairs...))
}

func getWith(rt http.RoundTripper, info trip.Info, pairs ...string) result {
	return send(rt, request(trip.With(context.Background(), info), http.MethodGet, page, pairs...))
}

// start makes a request in the background, and lets it get as far as it can.
func start(ctx context.Context, rt http.RoundTripper, pairs ...string) <-chan result {
	done := make(chan result, 1)
	go func() { done <- send(rt, request(ctx, http.MethodGet, page, pairs...)) }()
	synctest.Wait()
	return done
}

func (r result) want(tb testing.TB, status int, body string) result {
	tb.Helper()
	if r.err != nil || r.status != status || r.body != body {
		tb.Fatalf("got %d %.60q, error %v; want %d %.60q", r.status, r.body, r.err, status, body)
	}
	return r
}

type roundTripFunc func(*http.Request) (*http.Response, error)

func (f roundTripFunc) RoundTrip(req *http.Request) (*http.Response, error) { return f(req) }

// An origin answers its nth request with the body "n", or with a 304 if the request has its ETag.
type origin struct {
	mu     sync.Mutex
	status int
	header http.Header
	err    error
	delay  time.Duration
	seen   []*http.Request
}

func newOrigin(status int, pairs ...string) *origin { return new(origin).answer(status, pairs...) }

func (o *origin) answer(status int, pairs ...string) *origin {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.status, o.header = status, header(pairs...)
	return o
}

func (o *origin) slow() *origin {
	o.delay = time.Second
	return o
}

func (o *origin) RoundTrip(req *http.Request) (*http.Response, error) {
	o.mu.Lock()
	o.seen = append(o.seen, req)
	status, h, text, err := o.status, o.header.Clone(), strconv.Itoa(len(o.seen)), o.err
	o.mu.Unlock()
	select {
	case <-time.After(o.delay):
	case <-req.Context().Done():
		err = req.Context().Err()
	}
	if err != nil {
		return nil, err
	}
	if tag := h.Get("Etag"); tag != "" && tag == req.Header.Get("If-None-Match") {
		status, text = http.StatusNotModified, ""
	}
	return &http.Response{StatusCode: status, Header: h, Body: io.NopCloser(strings.NewReader(text))}, nil
}

func (o *origin) saw(tb testing.TB, n int) []*http.Request {
	tb.Helper()
	o.mu.Lock()
	defer o.mu.Unlock()
	if len(o.seen) != n {
		tb.Fatalf("the origin saw %d requests, want %d", len(o.seen), n)
	}
	return o.seen
}

// A spyStore keeps everything for ever, and shows what it was given.
type spyStore struct {
	mu     sync.Mutex
	values map[string][]byte
	ttls   []time.Duration
	gets   int
	err    error
}

func newSpyStore() *spyStore { return &spyStore{values: map[string][]byte{}} }

func (s *spyStore) Get(_ context.Context, key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.gets++
	return s.values[key], s.err
}

func (s *spyStore) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.err == nil {
		s.values[key], s.ttls = value, append(s.ttls, ttl)
	}
	return s.err
}

func (s *spyStore) Delete(_ context.Context, key string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.values, key)
	return s.err
}

// only returns the one thing in the store.
func (s *spyStore) only(tb testing.TB) (key string, value []byte) {
	tb.Helper()
	if len(s.values) != 1 {
		tb.Fatalf("the store holds %d values, want 1", len(s.values))
	}
	key = slices.Collect(maps.Keys(s.values))[0]
	return key, s.values[key]
}

// uses is an observer that lists the cache's parts.
type uses struct {
	mu   sync.Mutex
	list []string
}

func (u *uses) Cache(use trip.CacheUse) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.list = append(u.list, string(use))
}

func (*uses) Sent(*http.Request, time.Duration, time.Duration, int, error) {}

// cases runs a test for each named case, in fake time.
func cases[C any](t *testing.T, all map[string]C, test func(*testing.T, C)) {
	for name, c := range all {
		t.Run(name, func(t *testing.T) { synctest.Test(t, func(t *testing.T) { test(t, c) }) })
	}
}
