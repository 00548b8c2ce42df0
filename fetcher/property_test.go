package fetcher_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

// chaos is a set of sites that answer at random, and remember how long each answer asked for silence.
type chaos struct {
	calm bool // no answer asks for more than the usual gap

	mu    sync.Mutex
	rng   *rand.Rand
	asked map[string]time.Time // by host
	runs  map[string]int       // of 429s
	early []string
}

var chaosHosts = map[string]time.Duration{"a.example": 2 * time.Second, "b.example": 5 * time.Second, "c.example": 2 * time.Second}

func (c *chaos) link() string {
	return fmt.Sprintf("https://%c.example/%d", 'a'+c.rng.IntN(len(chaosHosts)), c.rng.IntN(40))
}

func (c *chaos) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	if time.Now().Before(c.asked[r.Host]) {
		c.early = append(c.early, r.Host+r.URL.Path)
	}
	status, took := 0, time.Duration(c.rng.IntN(3000))*time.Millisecond
	answer := ft.Recipe("Soup")
	switch n := c.rng.IntN(16); {
	case n < 3:
		answer = ft.Redirect(c.link())
	case n == 3:
		answer = ft.HangUp()
	case n == 4:
		answer = ft.Cut("<p>Soup")
	case n == 5:
		answer = ft.BotCheck(403)
	case n == 6:
		answer = ft.Status(500)
	case n == 7:
		took = time.Hour
	case n < 12 && !c.calm:
		wait := c.rng.IntN(4) * 9
		status, took = []int{429, 429, 503}[c.rng.IntN(3)], 0
		answer = ft.Status(status, "Retry-After", strconv.Itoa(wait))
		c.asked[r.Host] = time.Now().Add(time.Duration(wait) * time.Second)
	}
	if c.runs[r.Host]++; status != 429 {
		c.runs[r.Host] = 0
	} else if c.runs[r.Host] >= 3 {
		c.asked[r.Host] = time.Now().Add(15 * time.Minute)
	}
	c.mu.Unlock()
	ft.Slow(took, answer).ServeHTTP(w, r)
}

// drive sends random callers through both interfaces, some of which give up.
func (c *chaos) drive(w world, callers int, over time.Duration) {
	w.Handle("/*", c).Handle("b.example/robots.txt", ft.File("text/plain", "User-agent: *\nCrawl-delay: 5\nDisallow: /7"))
	hc := &http.Client{Transport: w.client.Transport()}
	var all sync.WaitGroup
	c.mu.Lock()
	for range callers {
		// The odd nanoseconds keep a caller from leaving at the very instant of an answer.
		start, patience := time.Duration(c.rng.Int64N(int64(over))), time.Duration(c.rng.Int64N(int64(40*time.Second)))
		link, manner, batch := c.link(), c.rng.IntN(5), c.rng.IntN(3) == 0
		all.Go(func() {
			time.Sleep(start)
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			switch manner {
			case 0:
				defer time.AfterFunc(patience, cancel).Stop()
			case 1:
				ctx, cancel = context.WithTimeout(ctx, patience)
				defer cancel()
			case 2:
				ctx = context.Background()
			case 3:
				req, _ := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
				if resp, err := hc.Do(req); err == nil {
					_, _ = io.CopyN(io.Discard, resp.Body, 3) // and never closed
				}
				return
			}
			page, err := w.client.Fetch(ctx, fetcher.Request{URL: link, Batch: batch})
			if _, ours := errors.AsType[*fetcher.Error](err); ours == (page != nil) {
				w.Errorf("%s: page %v, err %v", link, page != nil, err)
			}
		})
	}
	c.mu.Unlock()
	all.Wait()
	synctest.Wait()
}

func newChaos(seed uint64, calm bool) *chaos {
	return &chaos{calm: calm, rng: rand.New(rand.NewPCG(seed, 1)), asked: map[string]time.Time{}, runs: map[string]int{}}
}

// synctest fails the test if any goroutine is left at the end.
func TestPropertyNoPromiseBreaksUnderRandomLoad(t *testing.T) {
	for seed := range uint64(40) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inWorld(t, fetcher.OnDemand(), func(w world) {
				sites := newChaos(seed, false)
				sites.drive(w, 150, 10*time.Minute)
				for host, gap := range chaosHosts {
					if log := w.Log().Host(host); len(log) < 3 || log.MinGap() < gap {
						w.Errorf("%s: %d requests, shortest gap %v, want %v", host, len(log), log.MinGap(), gap)
					}
				}
				if len(sites.early) > 0 || len(w.Log().Host("b.example").Path("/7")) > 0 {
					w.Errorf("requests against Retry-After, a cool-down or robots.txt: %q", sites.early)
				}
				hosts, _ := w.client.Hosts(w.Context())
				for _, h := range hosts {
					if h.InFlight || h.Waiting > 0 {
						w.Errorf("all callers have gone, yet %+v", h)
					}
				}
			})
		})
	}
}

// With callers always waiting, any turn that is lost shows as a gap longer than the pace.
func TestPropertyNoTurnIsLost(t *testing.T) {
	policy := fetcher.OnDemand()
	policy.MaxWait = 0
	for seed := range uint64(20) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			inWorld(t, policy, func(w world) {
				ctx, stop := context.WithCancel(w.Context())
				var steady sync.WaitGroup
				for host := range chaosHosts {
					steady.Go(func() {
						time.Sleep(time.Nanosecond) // drive sets up the routes
						for i := 0; ctx.Err() == nil; i++ {
							stay := fetcher.Request{URL: fmt.Sprintf("https://%s/steady/%d", host, i), Batch: true}
							_, _ = w.client.Fetch(ctx, stay)
						}
					})
					w.Handle(host+"/steady/*", ft.Recipe("Soup"))
				}
				newChaos(seed, true).drive(w, 150, 3*time.Minute)
				stop()
				steady.Wait()
				for host, gap := range chaosHosts {
					log := w.Log().Host(host)
					for i := 1; i < len(log); i++ {
						if got := log[i].Start.Sub(log[i-1].End); got != gap {
							w.Fatalf("%v came %v after %v, want exactly %v", log[i].URL, got, log[i-1].URL, gap)
						}
					}
				}
			})
		})
	}
}

// limited allows one request in five seconds until lifted.
type limited struct {
	mu           sync.Mutex
	last, lifted time.Time
	countsAll    bool // a refused request also starts the five seconds anew
	retryAfter   bool
}

func (l *limited) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	refuse := l.lifted.IsZero() && time.Since(l.last) < 5*time.Second
	if !refuse || l.countsAll {
		l.last = time.Now()
	}
	if !refuse {
		ft.Recipe("Soup").ServeHTTP(w, r)
		return
	}
	if l.retryAfter {
		w.Header().Set("Retry-After", strconv.Itoa(int(5-time.Since(l.last)/time.Second)))
	}
	w.WriteHeader(http.StatusTooManyRequests)
}

func TestPaceAdaptsToASitesLimitAndRecovers(t *testing.T) {
	for name, policy := range map[string]fetcher.Policy{"OnDemand": fetcher.OnDemand(), "Indexing": fetcher.Indexing()} {
		for kind := range 4 {
			t.Run(fmt.Sprint(name, kind), func(t *testing.T) {
				inWorld(t, policy, func(w world) {
					site, n := &limited{countsAll: kind&1 != 0, retryAfter: kind&2 != 0}, 0
					w.Handle("/*", site)
					next := func() { n++; w.reads(fmt.Sprint(soup, n)) }
					refusals := func() (count int) {
						for _, hit := range w.Log() {
							if hit.Status == http.StatusTooManyRequests {
								count++
							}
						}
						return count
					}
					for n < 200 {
						next()
					}
					w.Logf("%d of %d requests got a 429", refusals(), len(w.Log()))
					if refusals() > 12 {
						w.Error("want 12 at most")
					}
					for before := refusals(); refusals() == before; { // the worst moment to lift it
						next()
					}
					site.lifted = time.Now()
					for time.Since(site.lifted) < 10*time.Minute-5*time.Second {
						next()
					}
					w.takes(policy.Gap, next)
				})
			})
		}
	}
}
