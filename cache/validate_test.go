package cache_test

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/internal/trip"
)

func TestRevalidateChecksAFreshCopy(t *testing.T) {
	site := newOrigin(200, "Cache-Control", "max-age=600", "Etag", `"a"`)
	rt := newTransport(t, site, cache.Config{})
	get(rt, page)
	req := request(trip.With(t.Context(), trip.Info{Revalidate: true}), http.MethodGet, page)
	send(rt, req).want(t, 200, "1")
	if got := site.saw(t, 2)[1].Header.Get("If-None-Match"); got != `"a"` || len(req.Header) > 0 {
		t.Errorf("the origin was asked about %q, and the caller's header is now %v", got, req.Header)
	}
	site.answer(200, "Cache-Control", "max-age=600", "Etag", `"b"`)
	send(rt, req).want(t, 200, "3")
	get(rt, page).want(t, 200, "3")
	site.answer(404)
	send(rt, req).want(t, 404, "4")
	get(rt, page).want(t, 404, "5") // the page has gone, and so has its copy
}

func TestCallersOwnValidators(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const modified = "Fri, 31 Dec 1999 00:00:00 GMT"
		site := newOrigin(200, "Cache-Control", "max-age=60", "Etag", `"a"`, "Last-Modified", modified)
		rt := newTransport(t, site, cache.Config{})
		get(rt, page, "If-None-Match", `"a"`).want(t, 304, "")
		get(rt, page, "If-None-Match", `"old"`).want(t, 200, "2")

		get(rt, page, "If-None-Match", `"old", W/"a"`).want(t, 304, "")
		get(rt, page, "If-None-Match", `"old"`, "If-Modified-Since", modified).want(t, 200, "2")
		get(rt, page, "If-Modified-Since", modified).want(t, 304, "")
		get(rt, page, "If-Modified-Since", "Thu, 30 Dec 1999 00:00:00 GMT").want(t, 200, "2")
		site.saw(t, 2)

		time.Sleep(time.Minute)
		get(rt, page, "If-None-Match", `"a"`).want(t, 304, "")
		get(rt, page).want(t, 200, "2") // that 304 has renewed the copy
		site.saw(t, 3)

		time.Sleep(time.Minute)
		site.answer(200, "Cache-Control", "max-age=60", "Etag", `"b"`)
		get(rt, page, "If-None-Match", `"b"`).want(t, 304, "")
		get(rt, page).want(t, 200, "5") // and this one, about another version, has not
	})
}

func TestWhenAStaleCopyStandsIn(t *testing.T) {
	type row struct {
		err     error
		noStale bool
		info    trip.Info
		stale   bool
	}
	cases(t, map[string]row{
		"the host is down":  {err: io.EOF, stale: true},
		"NoStale":           {err: io.EOF, noStale: true},
		"asked to validate": {err: io.EOF, info: trip.Info{Revalidate: true}},
		"our own refusal":   {err: fmt.Errorf("switched off: %w", trip.ErrOurs)},
		"a bot check":       {err: fmt.Errorf("stopped: %w", trip.ErrChallenge)},
	}, func(t *testing.T, c row) {
		site := newOrigin(200, "Cache-Control", "max-age=60, stale-if-error=600", "Etag", `"a"`)
		rt := newTransport(t, site, cache.Config{NoStale: c.noStale})
		get(rt, page)
		time.Sleep(time.Minute)
		site.err = c.err
		if got := getWith(rt, c.info); c.stale {
			got.want(t, 200, "1")
		} else if !errors.Is(got.err, c.err) {
			t.Errorf("got %q, %v; want the error", got.body, got.err)
		}
	})
}

func TestStaleIfErrorHasItsLimits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200, "Cache-Control", "max-age=60, stale-if-error=60")
		rt := newTransport(t, site, cache.Config{})
		get(rt, page)
		time.Sleep(time.Minute)
		site.answer(429)
		get(rt, page).want(t, 429, "2")
		site.answer(503)
		get(rt, page).want(t, 200, "1")
		time.Sleep(time.Minute)
		get(rt, page).want(t, 503, "4")
	})
}

func TestStaleWhileRevalidateSendsOneRequestWhichCloseEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := newOrigin(200, "Cache-Control", "max-age=60, stale-while-revalidate=600").slow()
		rt := newTransport(t, site, cache.Config{})
		get(rt, page)
		time.Sleep(time.Minute)
		for range 5 {
			get(rt, page).want(t, 200, "1")
		}
		time.Sleep(2 * time.Second)
		get(rt, page).want(t, 200, "2")

		time.Sleep(time.Minute)
		get(rt, page).want(t, 200, "2")
		synctest.Wait()
		_ = rt.Close()
		if site.saw(t, 3)[2].Context().Err() == nil {
			t.Error("the revalidation goes on after Close")
		}
	})
}

func TestRequestDirectives(t *testing.T) {
	type row struct {
		after  time.Duration
		status int
		body   string
	}
	rows := map[string]row{
		"no-cache":                  {0, 200, "2"},
		"max-age=0":                 {0, 200, "2"},
		"max-age=30":                {20 * time.Second, 200, "1"},
		"max-age=10":                {20 * time.Second, 200, "2"},
		"min-fresh=50":              {20 * time.Second, 200, "2"},
		"max-stale":                 {time.Hour, 200, "1"},
		"max-stale=60":              {time.Hour, 200, "2"},
		"only-if-cached":            {time.Hour, 504, ""},
		"only-if-cached, max-stale": {time.Hour, 200, "1"},
	}
	for directive, c := range rows {
		synctest.Test(t, func(t *testing.T) {
			rt := newTransport(t, newOrigin(200, "Cache-Control", "max-age=60"), cache.Config{})
			get(rt, page)
			time.Sleep(c.after)
			if got := get(rt, page, "Cache-Control", directive); got.status != c.status || got.body != c.body {
				t.Errorf("%s after %v: got %d %q, want %d %q", directive, c.after, got.status, got.body, c.status, c.body)
			}
		})
	}
}
