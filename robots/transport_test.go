package robots_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/robots"
)

func TestR4_KeptForADay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Robots(noStew)
		rt := newTransport(t, site, robots.Config{})
		must(t, get(t.Context(), rt, soup))
		site.Robots("")
		time.Sleep(24*time.Hour - time.Second)
		wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
		time.Sleep(time.Second)
		must(t, get(t.Context(), rt, stew))
		wantPaths(t, site, file, "/soup", file, "/stew")
	})
}

func TestV5_OneLoadForAllCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle(file, fetchertest.Slow(time.Minute, text(noStew)))
		rt := newTransport(t, site, robots.Config{})
		impatient, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var wg sync.WaitGroup
		expect := func(ctx context.Context, link string, want error) {
			wg.Go(func() {
				if err := get(ctx, rt, link); !errors.Is(err, want) {
					t.Errorf("%s: err = %v, want %v", link, err, want)
				}
			})
			synctest.Wait()
		}
		expect(impatient, soup, context.DeadlineExceeded)
		for range 20 {
			expect(t.Context(), stew, robots.ErrDisallowed)
		}
		expect(t.Context(), soup, nil)
		wg.Wait()
		wantPaths(t, site, file, "/soup")
	})
}

func TestOneFileForEachOrigin(t *testing.T) {
	site := fetchertest.NewSite()
	rt := newTransport(t, site, robots.Config{})
	for _, link := range []string{soup, "https://SOUP.example:443/a", "https://soup.example./b"} {
		must(t, get(t.Context(), rt, link))
	}
	wantLoads(t, site, 1)
	for _, link := range []string{"http://soup.example/", "https://soup.example:8443/", "https://www.soup.example/"} {
		must(t, get(t.Context(), rt, link))
	}
	wantLoads(t, site, 4)
	wantIs(t, get(t.Context(), rt, "ftp://soup.example/"), trip.ErrOurs)
}

func TestOwnRequestCarriesOnlyTheUserAgent(t *testing.T) {
	site := fetchertest.NewSite().Handle(file, fetchertest.Redirect("https://me:secret@cdn.example/rules#top"))
	var own []*http.Request
	rt := newTransport(t, site, robots.Config{Via: roundTripFunc(func(req *http.Request) (*http.Response, error) {
		own = append(own, req)
		return site.RoundTrip(req)
	})})
	req := request(trip.With(t.Context(), trip.Info{Types: "text/html", Revalidate: true, CrawlDelay: time.Hour, Batch: true}), "https://me:secret@soup.example/soup")
	req.Method, req.Header = http.MethodHead, http.Header{"User-Agent": {"PantryBot/1.0"}, "Cookie": {"a=b"}, "Range": {"bytes=0-1"}}
	_, err := rt.RoundTrip(req)
	must(t, err)

	var got []string
	for _, r := range own {
		got = append(got, fmt.Sprint(r.Method, " ", r.URL, " ", r.Header))
		if info := trip.From(r.Context()); !info.RobotsFile || !info.Batch || info.Types != "" || info.Revalidate || info.CrawlDelay != 0 {
			t.Errorf("%s carried %+v", r.URL, info)
		}
	}
	want := []string{
		"GET https://soup.example/robots.txt map[User-Agent:[PantryBot/1.0]]",
		"GET https://cdn.example/rules map[User-Agent:[PantryBot/1.0]]",
	}
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if own[1].Response.Request.URL.Host != "soup.example" {
		t.Errorf("the hop does not lead back to the first request")
	}
}

type closeSpy struct {
	io.Reader
	closed bool
}

func (c *closeSpy) Close() error { c.closed = true; return nil }

func TestDisallowedError(t *testing.T) {
	var heard []robots.Verdict
	rt := newTransport(t, fetchertest.NewSite().Robots(noStew), robots.Config{
		OnVerdict: func(_ *http.Request, v robots.Verdict) { heard = append(heard, v) },
	})
	req, spy := request(t.Context(), "https://me:secret@soup.example/stew?key=secret"), &closeSpy{}
	req.Body = spy
	_, err := rt.RoundTrip(req)
	wantIs(t, err, trip.ErrOurs)
	want := robots.DisallowedError{URL: stew + "?key=secret", Verdict: robots.Verdict{Line: 2, Text: "Disallow: /stew"}}
	if e, ok := errors.AsType[*robots.DisallowedError](err); !ok || *e != want || !slices.Equal(heard, []robots.Verdict{want.Verdict}) {
		t.Errorf("err = %#v, heard %+v, want %+v", err, heard, want)
	}
	if !spy.closed || strings.Contains(err.Error(), "secret") {
		t.Errorf("body closed: %v; message: %v", spy.closed, err)
	}
}

func TestThePathSentIsThePathChecked(t *testing.T) {
	site := fetchertest.NewSite().Robots(noStew)
	rt := newTransport(t, site, robots.Config{})
	req := request(t.Context(), "https://soup.example/stew/%2e%2e/a%2Fb//./c/..?x=/../y")
	_, err := rt.RoundTrip(req)
	must(t, err)
	wantIs(t, get(t.Context(), rt, "https://soup.example/soup/../stew"), robots.ErrDisallowed)
	opaque := request(t.Context(), soup)
	opaque.URL.Opaque = "//soup.example/stew"
	_, err = rt.RoundTrip(opaque)
	wantIs(t, err, robots.ErrDisallowed)
	if got := site.Log()[1].URL.RequestURI(); got != "/a%2Fb//?x=/../y" || !strings.HasPrefix(req.URL.Path, "/stew/") {
		t.Errorf("sent %s; the caller's request is now %s", got, req.URL)
	}
}

func TestI4_RobotsSince(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Robots("")
		cfg := robots.Config{Store: newStore()}
		first, second := newTransport(t, site, cfg), newTransport(t, site, cfg)
		must(t, get(t.Context(), first, stew))
		must(t, get(t.Context(), second, stew))

		time.Sleep(time.Minute)
		site.Handle(file, fetchertest.Slow(time.Second, text(noStew)))
		run := trip.With(t.Context(), trip.Info{RobotsSince: time.Now()})
		var wg sync.WaitGroup
		for range 5 {
			wg.Go(func() {
				if err := get(run, first, stew); !errors.Is(err, robots.ErrDisallowed) {
					t.Errorf("err = %v, want the new rule to hold", err)
				}
			})
		}
		wg.Wait()
		wantIs(t, get(run, second, stew), robots.ErrDisallowed)
		wantLoads(t, site, 2)
	})
}

func TestI4_JoiningALookUpIsNotEnough(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site, store := fetchertest.NewSite().Robots("User-agent: *\nCrawl-delay: 1"), newStore()
		must(t, get(t.Context(), newTransport(t, site, robots.Config{Store: store}), soup))
		time.Sleep(time.Minute)
		site.Robots(noStew)
		rt := newTransport(t, site, robots.Config{Store: store, OnCrawlDelay: func(context.Context, *url.URL, time.Duration, time.Time) error {
			time.Sleep(time.Second)
			return nil
		}})
		go func() { _ = get(t.Context(), rt, soup) }()
		synctest.Wait()
		wantIs(t, get(trip.With(t.Context(), trip.Info{RobotsSince: time.Now()}), rt, stew), robots.ErrDisallowed)
	})
}

func TestI10_CrawlDelayIsToldFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		site := fetchertest.NewSite().Robots("User-agent: *\nCrawl-delay: 13")
		var story []string
		var failure error
		rt := newTransport(t, roundTripFunc(func(req *http.Request) (*http.Response, error) {
			story = append(story, fmt.Sprint("page ", trip.From(req.Context()).CrawlDelay))
			return site.RoundTrip(req)
		}), robots.Config{Via: site, OnCrawlDelay: func(_ context.Context, origin *url.URL, delay time.Duration, until time.Time) error {
			story = append(story, fmt.Sprint(origin, " ", delay, " ", until.Sub(start)))
			return failure
		}})

		failure = errors.New("the store is down")
		wantIs(t, get(t.Context(), rt, soup), failure)
		failure = nil
		must(t, get(t.Context(), rt, soup))
		must(t, get(t.Context(), rt, soup))
		wantLoads(t, site, 1)
		site.Robots("")
		for range 2 {
			time.Sleep(24 * time.Hour)
			must(t, get(t.Context(), rt, soup))
		}
		want := []string{
			"https://soup.example 13s 24h0m0s", "https://soup.example 13s 24h0m0s", "page 13s", "page 13s",
			"https://soup.example 0s 48h0m0s", "page 0s", "page 0s",
		}
		if !slices.Equal(story, want) {
			t.Errorf("got  %q\nwant %q", story, want)
		}
	})
}

func TestI10_NoLatecomerPassesTheNews(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Robots("User-agent: *\nCrawl-delay: 13")
		rt := newTransport(t, site, robots.Config{OnCrawlDelay: func(context.Context, *url.URL, time.Duration, time.Time) error {
			time.Sleep(time.Second)
			return nil
		}})
		go func() { _ = get(t.Context(), rt, soup) }()
		synctest.Wait()
		must(t, get(t.Context(), rt, stew))
		synctest.Wait()
		if got := site.Log().Arrivals(); !slices.Equal(got, []time.Duration{0, time.Second, time.Second}) {
			t.Errorf("arrivals: %v", got)
		}
	})
}

func TestRecheckSeesANewRule(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite()
		rt := queued(t, func(req *http.Request) time.Duration {
			return map[string]time.Duration{"/stew": time.Hour}[req.URL.Path]
		}, site, robots.Config{TTL: time.Minute})
		waiting := make(chan error)
		go func() { waiting <- get(t.Context(), rt, stew) }()
		time.Sleep(2 * time.Minute)
		site.Robots(noStew)
		must(t, get(t.Context(), rt, soup))
		wantIs(t, <-waiting, robots.ErrDisallowed)
		wantPaths(t, site, file, file, "/soup")
	})
}

func TestMemoryIsBounded(t *testing.T) {
	site := fetchertest.NewSite().Robots(noStew + "Disallow: /" + strings.Repeat("a", 3000))
	rt := newTransport(t, site, robots.Config{MaxBytes: 7000})
	for _, host := range []string{"a", "b", "a", "c", "a", "b"} { // there is room for two
		wantIs(t, get(t.Context(), rt, "https://"+host+".example/stew"), robots.ErrDisallowed)
	}
	wantLoads(t, site, 4)
}

func TestAKnownOriginCostsNoAllocation(t *testing.T) {
	rt := newTransport(t, serveFiles(func(string) []byte { return []byte(noStew) }), robots.Config{})
	req := request(t.Context(), soup)
	if n := testing.AllocsPerRun(10, func() { _, _ = rt.RoundTrip(req) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

func TestBadConfig(t *testing.T) {
	for want, cfg := range map[string]robots.Config{
		"Token is empty":   {},
		`"PantryBot/1.0"`:  {Token: "PantryBot/1.0"},
		"TTL":              {Token: token, TTL: -1},
		"RetryUnreachable": {Token: token, RetryUnreachable: -1},
		"MaxBytes":         {Token: token, MaxBytes: -1},
	} {
		if _, err := robots.NewTransport(nil, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want it to name %s", err, want)
		}
	}
}
