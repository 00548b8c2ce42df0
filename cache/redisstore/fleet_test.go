package redisstore_test

// Several Clients on one Redis, in one process.

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/redistest"
)

var pantryBot = fetcher.Identity{Name: "PantryBot", InfoURL: "https://pantry.example/bot"}

const soup = "https://soup.example/leek"

func newBot(tb testing.TB, client *redis.Client, site http.RoundTripper, id fetcher.Identity, gap time.Duration) *fetcher.Client {
	bot, err := fetcher.New(fetcher.Config{
		Identity: id, Policy: fetcher.Policy{Gap: gap, KeepFor: time.Hour}, Base: site,
		Store: newStore(tb, client, redisstore.Config{}),
	})
	must(tb, err)
	tb.Cleanup(func() { _ = bot.Close() })
	return bot
}

func soupSite() *fetchertest.Site {
	return fetchertest.NewSite().Page("/*", "<title>Leek soup</title>")
}

func fetch(ctx context.Context, bot *fetcher.Client, url string) error {
	_, err := bot.Get(ctx, url)
	return err
}

func TestI13_SetHostHoldsInEveryProcess(t *testing.T) {
	t.Parallel()
	server, site := redistest.Start(t), soupSite()
	operator, worker := newBot(t, connect(t, server), site, pantryBot, time.Millisecond), newBot(t, connect(t, server), site, pantryBot, time.Millisecond)
	must(t, fetch(t.Context(), worker, soup))

	wait := func(path string) <-chan error {
		must(t, operator.SetHost(t.Context(), "soup.example", hostlimit.Setting{Gap: time.Hour}))
		done := make(chan error, 1)
		go func() { done <- fetch(t.Context(), worker, soup+path) }()
		eventually(t, func() error {
			if status, err := worker.Host(t.Context(), soup); status.Waiting != 1 {
				return fmt.Errorf("%+v, %w", status, err)
			}
			return nil
		})
		return done
	}
	waiting := wait("/slowed")
	must(t, operator.SetHost(t.Context(), "soup.example", hostlimit.Setting{}))
	must(t, <-waiting)

	waiting = wait("/off")
	must(t, operator.SetHost(t.Context(), "www.soup.example", hostlimit.Setting{Off: true}))
	for what, err := range map[string]error{"a waiting request": <-waiting, "a cached page": fetch(t.Context(), worker, soup)} {
		if !errors.Is(err, fetcher.ErrRefused) {
			t.Errorf("%s: err = %v", what, err)
		}
	}
	if got := site.Log().Paths(); !slices.Equal(got, []string{"/robots.txt", "/leek", "/leek/slowed"}) {
		t.Errorf("the site saw %v", got)
	}
}

func TestBotsWithDifferentNamesShareNothing(t *testing.T) {
	t.Parallel()
	client := connect(t, redistest.Start(t))
	named := func(format string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			name, _, _ := strings.Cut(r.UserAgent(), "/")
			fmt.Fprintf(w, format, name)
		}
	}
	site := fetchertest.NewSite().Handle("/robots.txt", named("User-agent: *\nDisallow: /%s")).Handle("/*", named("<html>for %s"))
	for _, name := range []string{"PantryBot", "LarderBot"} {
		bot := newBot(t, client, site, fetcher.Identity{Name: name, InfoURL: pantryBot.InfoURL}, time.Millisecond)
		page, err := bot.Get(t.Context(), soup)
		must(t, err)
		if err := fetch(t.Context(), bot, "https://soup.example/"+name); !errors.Is(err, fetcher.ErrDisallowed) || !strings.HasSuffix(string(page.Body), name) {
			t.Errorf("%s got the page %q, and where its own rules forbid: %v", name, page.Body, err)
		}
		must(t, bot.SetHost(t.Context(), soup, hostlimit.Setting{Off: true}))
	}
}

func TestANameInAnotherCaseIsTheSameBot(t *testing.T) {
	t.Parallel()
	client, site := connect(t, redistest.Start(t)), soupSite()
	must(t, newBot(t, client, site, pantryBot, time.Millisecond).SetHost(t.Context(), soup, hostlimit.Setting{Off: true}))
	other := newBot(t, client, site, fetcher.Identity{Name: "PANTRYbot", InfoURL: pantryBot.InfoURL}, time.Millisecond)
	if err := fetch(t.Context(), other, soup); !errors.Is(err, fetcher.ErrRefused) {
		t.Errorf("err = %v, and the site saw\n%v", err, site.Log())
	}
}

func TestGateIsShutWhileRedisIsDownAndOpensByItself(t *testing.T) {
	t.Parallel()
	server, site := redistest.Start(t), soupSite()
	bot := newBot(t, connect(t, server), site, pantryBot, time.Millisecond)
	must(t, fetch(t.Context(), bot, soup))
	server.Kill()
	for _, url := range []string{soup, "https://stew.example/bean"} {
		if err := fetch(t.Context(), bot, url); !errors.Is(err, fetcher.ErrUnavailable) || !strings.Contains(err.Error(), server.Addr) {
			t.Errorf("%s: err = %v", url, err)
		}
	}
	if log := site.Log(); len(log) != 2 {
		t.Errorf("the site saw\n%v", log)
	}
	server.Restart()
	eventually(t, func() error { return fetch(t.Context(), bot, "https://stew.example/bean") })
}

func TestSpoiltRecordNeverMeansGoNow(t *testing.T) {
	t.Parallel()
	client, site := connect(t, redistest.Start(t)), soupSite()
	bot := newBot(t, client, site, pantryBot, time.Millisecond)
	must(t, fetch(t.Context(), bot, soup))
	for _, value := range []string{"", "12345678 and the rest is noise"} {
		must(t, client.Set(t.Context(), "politefetch:h1:host:pantrybot:soup.example", value, 0).Err())
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		if err := fetch(ctx, bot, soup+"/new"); !errors.Is(err, fetcher.ErrRateLimited) || len(site.Log()) != 2 {
			t.Errorf("with %q: err = %v, and the site saw\n%v", value, err, site.Log())
		}
		cancel()
	}
}

// roundTrips is a hook that counts a client's round trips.
type roundTrips struct{ atomic.Int64 }

func (*roundTrips) DialHook(next redis.DialHook) redis.DialHook { return next }

func (n *roundTrips) ProcessHook(next redis.ProcessHook) redis.ProcessHook {
	return func(ctx context.Context, cmd redis.Cmder) error {
		n.Add(1)
		return next(ctx, cmd)
	}
}

func (n *roundTrips) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		n.Add(1)
		return next(ctx, cmds)
	}
}

func countedClient(tb testing.TB) (*redis.Client, *roundTrips) {
	client, trips := connect(tb, redistest.Start(tb)), new(roundTrips)
	client.AddHook(trips)
	return client, trips
}

func newGate(tb testing.TB, client *redis.Client, gap time.Duration) *hostlimit.Transport {
	gate, err := hostlimit.NewTransport(soupSite(), hostlimit.Config{Gap: gap, Store: newStore(tb, client, redisstore.Config{})})
	must(tb, err)
	return gate
}

func pass(ctx context.Context, gate http.RoundTripper, url string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	resp, err := gate.RoundTrip(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func TestUncontendedTurnCostsThreeRoundTrips(t *testing.T) {
	t.Parallel()
	client, trips := countedClient(t)
	gate := newGate(t, client, time.Millisecond)
	must(t, pass(t.Context(), gate, soup)) // connects, and loads the scripts
	for _, url := range []string{soup, "https://stew.example/"} {
		status, err := gate.Host(t.Context(), url)
		must(t, err)
		time.Sleep(time.Until(status.NextTurn) + 10*time.Millisecond)
		trips.Store(0)
		if must(t, pass(t.Context(), gate, url)); trips.Load() > 3 {
			t.Errorf("%s took %d round trips", url, trips.Load())
		}
	}
}

// trafficWhileWaiting lets requests wait for one host for a while, and returns the round trips that this cost.
func trafficWhileWaiting(tb testing.TB, waiters int, while func()) int64 {
	client, trips := countedClient(tb)
	gate := newGate(tb, client, time.Hour)
	must(tb, pass(tb.Context(), gate, soup))
	trips.Store(0)
	var all sync.WaitGroup
	for range waiters {
		all.Go(func() { _ = pass(tb.Context(), gate, soup) })
	}
	while()
	must(tb, gate.Close())
	all.Wait()
	return trips.Load()
}

func TestThousandWaitersCostOneLookASecond(t *testing.T) {
	t.Parallel()
	began := time.Now()
	trips := trafficWhileWaiting(t, 1000, func() { time.Sleep(2 * time.Second) })
	if took := time.Since(began); trips == 0 || float64(trips) > 2+took.Seconds() {
		t.Errorf("%d round trips in %v", trips, took)
	}
}

func BenchmarkWaiters(b *testing.B) {
	for _, waiters := range []int{1, 1000} {
		b.Run(strconv.Itoa(waiters), func(b *testing.B) {
			trips := trafficWhileWaiting(b, waiters, func() {
				for b.Loop() {
					time.Sleep(4500 * time.Millisecond)
				}
			})
			b.ReportMetric(float64(trips)/float64(b.N), "trips/op")
		})
	}
}

// BenchmarkServerCost reports what one fetch costs Redis: its CPU time, and round trips.
func BenchmarkServerCost(b *testing.B) {
	for _, size := range []int{2 << 10, 400 << 10} {
		for _, path := range []string{"download", "hit"} {
			b.Run(fmt.Sprintf("%s/%dKB", path, size>>10), func(b *testing.B) {
				client, trips := countedClient(b)
				must(b, client.ConfigSet(b.Context(), "maxmemory", "512mb").Err())
				site := fetchertest.NewSite().Page("/*", "<html>"+strings.Repeat("leek ", size/5))
				bot := newBot(b, client, site, pantryBot, time.Nanosecond)
				must(b, fetch(b.Context(), bot, soup))
				before := serverCPU(b, client)
				trips.Store(0)
				for i := 0; b.Loop(); i++ {
					url := soup
					if path == "download" {
						url += strconv.Itoa(i)
					}
					must(b, fetch(b.Context(), bot, url))
				}
				b.ReportMetric(float64(trips.Load())/float64(b.N), "trips/op")
				b.ReportMetric((serverCPU(b, client)-before)*1e6/float64(b.N), "redis-µs/op")
			})
		}
	}
}

// serverCPU returns the seconds of CPU that the server has used.
func serverCPU(b *testing.B, client *redis.Client) (seconds float64) {
	info, err := client.InfoMap(b.Context(), "cpu").Result()
	must(b, err)
	for _, name := range []string{"used_cpu_sys", "used_cpu_user"} {
		part, err := strconv.ParseFloat(info["CPU"][name], 64)
		must(b, err)
		seconds += part
	}
	return seconds
}
