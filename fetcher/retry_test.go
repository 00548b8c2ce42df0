package fetcher_test

// Retries, shared downloads and broken answers, where they meet.

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

// brokenBody sends the head of an answer, and then stalls or hangs up.
func brokenBody(stall bool, status int, headers ...string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ft.Respond(status, "<p>", append(headers, "Content-Length", "999")...).ServeHTTP(w, r)
		_ = http.NewResponseController(w).Flush()
		if stall {
			<-r.Context().Done()
		}
		panic(http.ErrAbortHandler)
	})
}

func TestHeadCountsThoughTheBodyFails(t *testing.T) {
	for _, stall := range []bool{false, true} {
		for name, c := range map[string]struct {
			answer   http.Handler
			kind     fetcher.Kind // empty if a page is read in the end
			requests int
		}{
			"bot check": {brokenBody(stall, 429, "Cf-Mitigated", "challenge"), fetcher.ErrChallenge, 1},
			"401":       {brokenBody(stall, 401), fetcher.ErrLogin, 1},
			"404":       {brokenBody(stall, 404), fetcher.ErrHTTP, 1},
			"long wait": {brokenBody(stall, 429, "Retry-After", "3600"), fetcher.ErrRateLimited, 1},
			"503":       {brokenBody(stall, 503), "", 2},
			"redirect":  {brokenBody(stall, 302, "Location", "/bean"), "", 1},
		} {
			t.Run(fmt.Sprint(name, stall), func(t *testing.T) {
				inWorld(t, fetcher.OnDemand(), func(w world) {
					w.Handle("/leek", ft.InTurn(c.answer, ft.Recipe("Leek soup")))
					if c.kind == "" {
						w.reads(soup)
					} else if e := w.fails(soup, c.kind); c.kind == fetcher.ErrRateLimited && time.Until(e.RetryAt) != time.Hour {
						w.Errorf("the host is held for %v", time.Until(e.RetryAt))
					}
					if n := len(w.Log().Path("/leek")); n != c.requests {
						w.Errorf("%d requests, want %d", n, c.requests)
					}
				})
			})
		}
	}
}

func TestR5_SilentRobotsIsLearnedFromImpatientCallers(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/robots.txt", ft.Slow(time.Hour, ft.Status(200)))
		get := func() error {
			ctx, cancel := context.WithTimeout(w.Context(), 10*time.Second)
			defer cancel()
			_, err := w.client.Get(ctx, soup)
			return err
		}
		_ = wantKind(w.T, get(), fetcher.ErrNetwork)
		if err := get(); err != nil {
			w.Fatal(err)
		}
		w.saw("/robots.txt", "/leek")
	})
}

// unresolved is a site in which one name does not resolve.
type unresolved struct{ *ft.Site }

func (s unresolved) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host == "gone.example" {
		return nil, &net.DNSError{Name: req.URL.Host, Err: "no such host", IsNotFound: true}
	}
	return s.Site.RoundTrip(req)
}

func TestOddRedirectsOfRobots(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.client = newClient(w.T, fetcher.Config{Policy: fetcher.OnDemand(), Base: unresolved{w.Site}})
		w.Handle("soup.example/robots.txt", ft.Redirect("https://gone.example/robots.txt"))
		w.Handle("tart.example/robots.txt", ft.Redirect("/100%/rules")).Handle("/100%/rules", ft.File("text/plain", "User-agent: *\nDisallow: /"))
		w.reads(soup)
		w.fails(tart, fetcher.ErrDisallowed)
		w.fails("gone.example/leek", fetcher.ErrNetwork)
	})
}

func TestR7_RetryKeepsItsPlace(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.reads(stew)
		w.Handle("/leek", ft.InTurn(ft.Status(503, "Retry-After", "1"), ft.Recipe("Leek soup")))
		w.readsAll(soup, soup+"1", soup+"2")
		w.saw("/robots.txt", "/bean", "/leek", "/leek", "/leek1", "/leek2")
	})
}

func TestR7_WaitsOfRetriesCountTogether(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.Status(503, "Retry-After", "55"))
		w.takes(57*time.Second, func() { w.fails(soup, fetcher.ErrRateLimited) })
	})
}

func TestRetryIsOnTheTermsOfWhoJoined(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.reads(stew)
		w.Handle("/leek", ft.InTurn(ft.Slow(time.Second, ft.Status(503, "Retry-After", "10")), ft.Recipe("Leek soup")))
		ctx, cancel := context.WithTimeout(w.Context(), 5*time.Second)
		defer cancel()
		batch := w.start(ctx, fetcher.Request{URL: soup, Batch: true})
		time.Sleep(2500 * time.Millisecond)
		other := w.start(w.Context(), fetcher.Request{URL: soup + "1"})
		w.reads(soup)
		if _ = wantKind(w.T, batch(), fetcher.ErrRateLimited); other() != nil {
			w.Error("the other caller failed")
		}
		w.saw("/robots.txt", "/bean", "/leek", "/leek", "/leek1")
	})
}

func TestOutageIsNotCached(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		w.Handle("/leek", ft.InTurn(ft.Status(500, "Cache-Control", "max-age=3600"), ft.Recipe("Leek soup")))
		w.fails(soup, fetcher.ErrHTTP)
		w.reads(soup)
	})
}

func TestStray429sDoNotSlowASiteOutOfReach(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		for i := range 30 {
			w.Handle("/*", ft.InTurn(ft.Status(429, "Retry-After", "1"), ft.Recipe("Soup")))
			w.reads(fmt.Sprint(soup, i))
			time.Sleep(10 * time.Second)
		}
	})
}

func TestR8_RunEndsLongAfterItsCoolDown(t *testing.T) {
	inWorld(t, fetcher.OnDemand(), func(w world) {
		busy := ft.Status(429)
		w.Handle("/leek", ft.InTurn(busy, busy, busy, busy, busy, ft.Recipe("Leek soup")))
		time.Sleep(time.Until(w.fails(soup, fetcher.ErrRateLimited).RetryAt))
		if e := w.fails(soup, fetcher.ErrRateLimited); time.Until(e.RetryAt) != 15*time.Minute {
			w.Errorf("a fourth 429 in a row brought %v of silence", time.Until(e.RetryAt))
		}
		time.Sleep(time.Hour)
		w.reads(soup)
	})
}
