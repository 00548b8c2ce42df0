package hostlimit_test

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

	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
)

const (
	soup = "https://soup.example/"
	sec  = time.Second
)

// A rig is a gate in front of a site in memory, on a fake clock.
type rig struct {
	*testing.T
	*ft.Site
	gate *hostlimit.Transport
	busy *sync.WaitGroup
}

func run(t *testing.T, cfg hostlimit.Config, play func(rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		r := rig{T: t, Site: ft.NewSite().Page("/*", "<p>Soup"), busy: new(sync.WaitGroup)}
		play(r.another(cfg))
	})
}

// another returns a second gate in front of the same site, as another process would have.
func (r rig) another(cfg hostlimit.Config) rig {
	r.Helper()
	gate, err := hostlimit.NewTransport(r.Site, cfg)
	r.must(err)
	r.Cleanup(func() { _ = gate.Close() })
	r.gate = gate
	return r
}

func (r rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r rig) open(ctx context.Context, link string) (*http.Response, error) {
	req, _ := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	return r.gate.RoundTrip(req)
}

func (r rig) get(ctx context.Context, link string) error {
	resp, err := r.open(ctx, link)
	if err == nil {
		defer resp.Body.Close()
		_, err = io.ReadAll(resp.Body)
	}
	return err
}

// queue starts a request that must end with want, and lets it get as far as it can.
func (r rig) queue(ctx context.Context, link string, want error) {
	r.busy.Go(func() {
		if err := r.get(ctx, link); !errors.Is(err, want) {
			r.Errorf("%s: err = %v, want %v", link, err, want)
		}
	})
	synctest.Wait()
}

// saw waits for the queued requests, and checks the log against entries of the form path@time.
func (r rig) saw(want string) {
	r.Helper()
	r.busy.Wait()
	var got []string
	for i, at := range r.Log().Arrivals() {
		got = append(got, fmt.Sprint(r.Log()[i].URL.Path[1:], "@", at))
	}
	if !slices.Equal(got, strings.Fields(want)) {
		r.Errorf("the site saw %s\nwant         %s", strings.Join(got, " "), want)
	}
}

func origin(link string) *url.URL {
	u, _ := url.Parse(link)
	return u
}

func TestFirstComeFirstServedAndHostsApart(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		for _, link := range []string{soup + "a", "http://www.soup.example:81/b", "https://tart.example/c", "https://SOUP.example/d"} {
			r.queue(r.Context(), link, nil)
		}
		r.saw("a@0s c@0s b@1s d@2s")
	})
}

func TestKeyCanBeReplaced(t *testing.T) {
	run(t, hostlimit.Config{Key: func(*url.URL) string { return "all" }}, func(r rig) {
		r.queue(r.Context(), soup+"a", nil)
		r.queue(r.Context(), "https://tart.example/b", nil)
		r.saw("a@0s b@1s")
	})
}

func TestBatchYieldsButDoesNotStarve(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		for i := range 4 {
			r.queue(hostlimit.AsBatch(r.Context()), fmt.Sprint(soup, "b", i), nil)
		}
		for i := range 7 {
			r.queue(r.Context(), fmt.Sprint(soup, "p", i), nil)
		}
		r.saw("b0@0s p0@1s p1@2s p2@3s b1@4s p3@5s p4@6s p5@7s b2@8s p6@9s b3@10s")
	})
}

func TestHowATurnEnds(t *testing.T) {
	for name, c := range map[string]struct {
		end  func(resp *http.Response, cancel func())
		want string
	}{
		"read":      {func(resp *http.Response, _ func()) { _, _ = io.ReadAll(resp.Body) }, "a@0s b@4s"},
		"closed":    {func(resp *http.Response, _ func()) { _ = resp.Body.Close() }, "a@0s b@4s"},
		"cancelled": {func(_ *http.Response, cancel func()) { cancel() }, "a@0s b@4s"},
		"forgotten": {func(*http.Response, func()) {}, "a@0s b@31s"},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, hostlimit.Config{}, func(r rig) {
				ctx, cancel := context.WithCancel(r.Context())
				defer cancel()
				resp, err := r.open(ctx, soup+"a")
				r.must(err)
				r.queue(r.Context(), soup+"b", nil)
				time.Sleep(3 * sec)
				c.end(resp, cancel)
				r.saw(c.want)
			})
		})
	}
}

func TestTimeLimitStartsAtTheTurn(t *testing.T) {
	run(t, hostlimit.Config{Gap: time.Minute, Timeout: 5 * sec}, func(r rig) {
		r.Handle("/b", ft.Slow(4*sec, ft.Status(200))).Handle("/c", ft.Slow(6*sec, ft.Status(200)))
		r.queue(r.Context(), soup+"a", nil)
		r.queue(r.Context(), soup+"b", nil)
		r.queue(r.Context(), soup+"c", context.DeadlineExceeded)
		r.saw("a@0s b@1m0s c@2m4s")
	})
}

func TestGivingUpCostsNobodyATurn(t *testing.T) {
	refused := errors.New("no longer wanted")
	recheck := func(req *http.Request) error {
		if req.URL.Path == "/stale" {
			return refused
		}
		return nil
	}
	run(t, hostlimit.Config{Recheck: recheck}, func(r rig) {
		ctx, cancel := context.WithCancel(r.Context())
		r.queue(r.Context(), soup+"a", nil)
		r.queue(ctx, soup+"first", context.Canceled)
		r.queue(r.Context(), soup+"stale", refused)
		r.queue(ctx, soup+"behind", context.Canceled)
		r.queue(r.Context(), soup+"b", nil)
		time.AfterFunc(sec/2, cancel)
		r.saw("a@0s b@1s")
	})
}

func TestWaitThatCannotEndInTimeFailsAtOnce(t *testing.T) {
	run(t, hostlimit.Config{MaxWait: 2 * sec}, func(r rig) {
		for _, path := range []string{"a", "b", "c"} {
			r.queue(r.Context(), soup+path, nil)
		}
		began := time.Now()
		wait, ok := errors.AsType[*hostlimit.WaitError](r.get(r.Context(), soup+"d"))
		if !ok || time.Since(began) > 0 || time.Until(wait.RetryAt) != 3*sec {
			r.Errorf("after %v: %+v", time.Since(began), wait)
		}
		r.saw("a@0s b@1s c@2s")
	})
}

func TestSlowAnswersUseUpTheWait(t *testing.T) {
	run(t, hostlimit.Config{MaxWait: 5 * sec}, func(r rig) {
		r.Handle("/a", ft.Slow(20*sec, ft.Status(200)))
		r.queue(r.Context(), soup+"a", nil)
		ctx, cancel := context.WithTimeout(r.Context(), 3*sec)
		defer cancel()
		r.queue(ctx, soup+"b", hostlimit.ErrWait)
		began := time.Now()
		if err := r.get(r.Context(), soup+"c"); !errors.Is(err, hostlimit.ErrWait) || time.Since(began) != 5*sec {
			r.Errorf("after %v: %v", time.Since(began), err)
		}
		r.saw("a@0s")
	})
}

func TestLimitsOverAllHosts(t *testing.T) {
	run(t, hostlimit.Config{MaxInFlight: 2, MaxWaiting: 1}, func(r rig) {
		r.Handle("/*", ft.Slow(5*sec, ft.Status(200)))
		for _, host := range []string{"a", "b", "c"} {
			r.queue(r.Context(), "https://"+host+".example/"+host, nil)
		}
		r.queue(r.Context(), "https://d.example/d", hostlimit.ErrWait)
		r.saw("a@0s b@0s c@5s")
	})
}

func TestCrawlDelay(t *testing.T) {
	for want, cfg := range map[string]hostlimit.Config{
		"a@0s b@9s":  {},
		"a@0s b@10s": {AddCrawlDelay: true},
		"a@0s b@4s":  {MaxCrawlDelay: 4 * sec},
		"a@0s b@12s": {Gap: 12 * sec},
	} {
		run(t, cfg, func(r rig) {
			r.queue(r.Context(), soup+"a", nil)
			r.queue(r.Context(), soup+"b", nil)
			for port := range 20 { // the largest among a host's origins holds, also for a request that waits
				u := origin(fmt.Sprint("http://soup.example:", 8000+port))
				r.must(r.gate.SetDelay(r.Context(), u, time.Duration(9-port%5)*sec, time.Now().Add(time.Hour)))
			}
			r.saw(want)
		})
	}
}

func TestCrawlDelayIsWithdrawnOrLapses(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		r.queue(r.Context(), soup+"a", nil)
		r.must(r.gate.SetDelay(r.Context(), origin(soup), time.Hour, time.Now().Add(time.Hour)))
		r.must(r.gate.SetDelay(r.Context(), origin(soup), 0, time.Time{}))
		r.must(r.gate.SetDelay(r.Context(), origin("http://soup.example"), 10*sec, time.Now().Add(15*sec)))
		for _, path := range []string{"b", "c", "d"} {
			r.queue(r.Context(), soup+path, nil)
		}
		r.saw("a@0s b@10s c@20s d@21s")
	})
}

func TestUsedUpQuotaHoldsTheHost(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		r.Handle("/a", ft.Status(200, "RateLimit", `"day";r=0;t=30`))
		r.queue(r.Context(), soup+"a", nil)
		r.queue(r.Context(), soup+"b", nil)
		r.saw("a@0s b@30s")
	})
}

func TestHoldIsNeverShortened(t *testing.T) {
	run(t, hostlimit.Config{}, func(r rig) {
		r.queue(r.Context(), soup+"a", nil)
		r.must(r.gate.Hold(r.Context(), origin(soup), time.Hour))
		r.must(r.gate.Hold(r.Context(), origin(soup), sec))
		r.queue(r.Context(), soup+"b", nil)
		r.saw("a@0s b@1h0m1s")
	})
}

func TestBadSettingsAreRefused(t *testing.T) {
	if _, err := hostlimit.NewTransport(nil, hostlimit.Config{Gap: -1}); err == nil {
		t.Error("a negative gap was taken")
	}
	run(t, hostlimit.Config{}, func(r rig) {
		if r.gate.SetHost(r.Context(), " ", hostlimit.Setting{Off: true}) == nil || r.gate.SetHost(r.Context(), soup, hostlimit.Setting{Gap: -1}) == nil {
			r.Error("a bad host or gap was taken")
		}
	})
}
