package robots_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/robots"
)

func TestR4_AMissingFileAllows(t *testing.T) {
	for want, answer := range map[string]http.Handler{
		"no robots.txt (404)":                           fetchertest.Respond(404, noStew),
		"no robots.txt (401)":                           fetchertest.Status(401),
		"no robots.txt (403)":                           fetchertest.Status(403),
		"no rule matches":                               fetchertest.HTML("<h1>Welcome</h1>"),
		"no robots.txt (its redirects lead to no file)": fetchertest.Redirect(file),
	} {
		site := fetchertest.NewSite().Handle(file, answer)
		var got string
		rt := newTransport(t, site, robots.Config{OnVerdict: func(_ *http.Request, v robots.Verdict) { got = v.Text }})
		must(t, get(t.Context(), rt, stew))
		must(t, get(t.Context(), rt, stew))
		wantPaths(t, site, file, "/stew", "/stew")
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

var hostFailures = []struct {
	name   string
	answer http.Handler
	status int
}{
	{"500", fetchertest.Status(500), 500},
	{"429", fetchertest.Status(429), 429},
	{"no answer", fetchertest.HangUp(), 0},
	{"cut body", fetchertest.Cut("User-agent: *\n"), 0},
}

func TestV5_UnreachableStopsTheRead(t *testing.T) {
	for _, c := range hostFailures {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				site := fetchertest.NewSite().Handle(file, fetchertest.InTurn(text(""), c.answer, text("")))
				cfg := robots.Config{Store: newStore()}
				rt := newTransport(t, site, cfg)
				must(t, get(t.Context(), rt, soup))
				time.Sleep(24 * time.Hour)
				for _, rt := range []*robots.Transport{rt, rt, newTransport(t, site, cfg)} {
					e := wantUnreachable(t, get(t.Context(), rt, soup))
					if e.Status != c.status || (e.Err == nil) == (c.status == 0) || time.Until(e.RetryAt) != time.Minute || e.Origin != "https://soup.example" {
						t.Errorf("got %+v", e)
					}
				}
				time.Sleep(time.Minute)
				must(t, get(t.Context(), rt, soup))
				wantPaths(t, site, file, "/soup", file, file, "/soup")
			})
		})
	}
}

func TestR5_UnreachableReadsThePageAndRetriesInAnHour(t *testing.T) {
	for _, c := range hostFailures {
		t.Run(c.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				site := fetchertest.NewSite().Handle(file, fetchertest.InTurn(c.answer, text(noStew)))
				rt := newTransport(t, site, robots.Config{AllowUnreachable: true, RetryUnreachable: time.Hour})
				must(t, get(t.Context(), rt, stew))
				time.Sleep(time.Hour - time.Second)
				must(t, get(t.Context(), rt, stew))
				time.Sleep(time.Second)
				wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
				wantPaths(t, site, file, "/stew", "/stew", file)
			})
		})
	}
}

func TestR5_AKnownRuleOutlivesAnOutage(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site := fetchertest.NewSite().Handle(file, fetchertest.InTurn(text(noStew), fetchertest.Status(503)))
		cfg := robots.Config{AllowUnreachable: true, Store: newStore()}
		rt := newTransport(t, site, cfg)
		must(t, get(t.Context(), rt, soup))
		time.Sleep(29 * 24 * time.Hour)
		for _, rt := range []*robots.Transport{rt, newTransport(t, site, cfg)} {
			wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
			must(t, get(t.Context(), rt, soup))
		}
		time.Sleep(24 * time.Hour)
		must(t, get(t.Context(), rt, stew))
		wantLoads(t, site, 3)
	})
}

func TestR10_ABotCheckIsNeverRules(t *testing.T) {
	for _, status := range []int{200, 403, 503} {
		synctest.Test(t, func(t *testing.T) {
			site := fetchertest.NewSite().Handle(file, fetchertest.InTurn(fetchertest.BotCheck(status), text(noStew)))
			cfg := robots.Config{AllowUnreachable: true, RetryUnreachable: time.Hour, Store: newStore()}
			rt := newTransport(t, site, cfg)
			wantIs(t, get(t.Context(), rt, soup), trip.ErrChallenge)
			time.Sleep(10*time.Minute - time.Second)
			wantIs(t, get(trip.With(t.Context(), trip.Info{RobotsSince: time.Now()}), rt, soup), trip.ErrChallenge)
			wantIs(t, get(t.Context(), newTransport(t, site, cfg), soup), trip.ErrChallenge)
			time.Sleep(time.Second)
			wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
			wantPaths(t, site, file, file)
		})
	}
}

func TestFailuresThatAreNotTheHostsPassUp(t *testing.T) {
	noTurn := fmt.Errorf("%w: %w", trip.ErrOurs, trip.ErrNoTurn)
	for _, c := range []struct {
		host string
		err  error
	}{
		{"soup.example", refusal{trip.ErrOurs}},
		{"soup.example", noTurn},
		{"soup.example", &net.DNSError{Err: "no such host"}},
		{"soup.example", context.Canceled},
		{"cdn.example", noTurn},
		{"cdn.example", trip.ErrOurs},
	} {
		site := fetchertest.NewSite().Robots(noStew).Handle("soup.example"+file, fetchertest.Redirect("//cdn.example"+file))
		var via http.RoundTripper = failOn(c.host, c.err, site)
		rt := newTransport(t, site, robots.Config{AllowUnreachable: true, Via: roundTripFunc(func(req *http.Request) (*http.Response, error) {
			return via.RoundTrip(req)
		})})
		wantIs(t, get(t.Context(), rt, stew), c.err)
		via = site
		wantIs(t, get(t.Context(), rt, stew), robots.ErrDisallowed)
	}
}

func TestI11_ARefusedRedirectIsUnreachable(t *testing.T) {
	site := fetchertest.NewSite().Handle("soup.example"+file, fetchertest.Redirect("//cdn.example"+file))
	cfg := robots.Config{Store: newStore()}
	other := newTransport(t, site, cfg)
	cfg.Via = failOn("cdn.example", refusal{trip.ErrOurs}, site)
	for _, rt := range []*robots.Transport{newTransport(t, site, cfg), other} {
		var r interface{ Refused() bool }
		if e := wantUnreachable(t, get(t.Context(), rt, soup)); !errors.As(e, &r) || !r.Refused() {
			t.Errorf("the cause is lost: %v", e)
		}
	}
	wantPaths(t, site, file)
	must(t, get(t.Context(), other, "https://cdn.example/a"))
}

func TestFiveRedirects(t *testing.T) {
	for hops, want := range map[int]error{5: robots.ErrDisallowed, 6: nil} {
		site, from := fetchertest.NewSite(), file
		for i := range hops {
			site.Handle(from, fetchertest.Redirect(fmt.Sprint("/", i)))
			from = fmt.Sprint("/", i)
		}
		site.Handle(from, text(noStew))
		wantIs(t, get(t.Context(), newTransport(t, site, robots.Config{}), stew), want)
	}
}

// canonical redirects http to https, and then the bare name to www.
func canonical() *fetchertest.Site {
	return fetchertest.NewSite().Robots(noStew).Handle("soup.example"+file, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		to := "https://www.soup.example"
		if r.TLS == nil && r.URL.Scheme != "https" {
			to = "https://soup.example"
		}
		http.Redirect(w, r, to+file, http.StatusMovedPermanently)
	}))
}

func TestOriginsThatShareAFileLoadItOnce(t *testing.T) {
	links := []string{"http://soup.example/stew", stew, "https://www.soup.example/stew"}
	for _, order := range [][]int{{0, 1, 2}, {2, 1, 0}, {1, 0, 2}} {
		for _, store := range []robots.Store{nil, newStore()} {
			site := canonical()
			rt := newTransport(t, site, robots.Config{Store: store})
			for range 2 {
				for _, i := range order {
					wantIs(t, get(t.Context(), rt, links[i]), robots.ErrDisallowed)
				}
				if store != nil {
					rt = newTransport(t, site, robots.Config{Store: store})
				}
			}
			wantLoads(t, site, 3)
		}
	}
}

func TestAnEndlessFileIsCut(t *testing.T) {
	server := fetchertest.NewSite().Handle(file, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		for _, err := w.Write([]byte(oversized())); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	})).Serve()
	defer server.Close()
	rt := newTransport(t, server.Client().Transport, robots.Config{})
	must(t, get(t.Context(), rt, server.URL+"/soup"))
	wantIs(t, get(t.Context(), rt, server.URL+"/stew"), robots.ErrDisallowed)
}

func TestV5_RetryAtHonoursRetryAfter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		site, cfg := fetchertest.NewSite().Handle(file, fetchertest.Status(429, "Retry-After", "3600")), robots.Config{Store: newStore()}
		want := time.Now().Add(time.Hour)
		for range 2 {
			if e := wantUnreachable(t, get(t.Context(), newTransport(t, site, cfg), soup)); !e.RetryAt.Equal(want) {
				t.Errorf("RetryAt = %v, want %v", e.RetryAt, want)
			}
			time.Sleep(59 * time.Minute)
		}
		wantLoads(t, site, 1)
	})
}

func TestOnlyAFilesBodyMustBeWhole(t *testing.T) {
	site := fetchertest.NewSite()
	cutAfter := func(status int) *robots.Transport {
		err := &trip.BodyError{Response: &http.Response{StatusCode: status}, Err: io.ErrUnexpectedEOF}
		return newTransport(t, site, robots.Config{Via: failOn("soup.example", err, site)})
	}
	must(t, get(t.Context(), cutAfter(404), soup))
	wantIs(t, wantUnreachable(t, get(t.Context(), cutAfter(200), soup)), io.ErrUnexpectedEOF)
}
