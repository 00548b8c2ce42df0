package cache_test

import (
	"context"
	"io"
	"net/http"
	"testing"

	"github.com/politefetch/politefetch/cache"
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
