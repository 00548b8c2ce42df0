package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"time"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
)

// A habit is how some of the soak's sites behave, and how a fetch from them must end.
type habit struct {
	kind  string
	sites int
	want  error
}

var (
	habits = []habit{
		{"recipe", 300, nil}, {"small", 300, nil}, {"moved", 100, nil}, {"slow", 100, nil},
		{"stalled", 20, fetcher.ErrNetwork}, {"cut", 20, fetcher.ErrNetwork}, {"garbled", 20, fetcher.ErrNetwork},
		{"hangup", 20, fetcher.ErrNetwork}, {"loop", 20, fetcher.ErrNetwork},
		{"failing", 20, fetcher.ErrHTTP}, {"busy", 20, fetcher.ErrRateLimited},
		{"endless", 4, fetcher.ErrRefused}, {"endless-gzip", 4, fetcher.ErrRefused}, {"endless-zstd", 4, fetcher.ErrRefused},
	}
	// The flood is 512 endless bodies at once, as many as may be in flight.
	flood = []habit{
		{"endless", 256, fetcher.ErrRefused}, {"endless-gzip", 128, fetcher.ErrRefused}, {"endless-zstd", 128, fetcher.ErrRefused},
	}
)

const (
	floodEvery  = time.Minute
	visitEvery  = 4 * time.Second
	sampleEvery = 2 * time.Second
)

// soak runs the recipe reader's policy, unchanged, against good and bad sites.
func soak(flags *flag.FlagSet) func() error {
	length := flags.Duration("for", 10*time.Minute, "how long to run")
	limit := flags.Float64("cap", 384, "the memory cap in `MB`; the runtime's soft limit is set to three quarters of it")
	return func() error {
		if *length < 10*sampleEvery {
			return errors.New("-for is too short to show a trend")
		}
		debug.SetMemoryLimit(int64(*limit * megabyte * 3 / 4))
		steady, sudden := expand(habits), expand(flood)
		s, err := startServer(len(steady)+len(sudden), false)
		if err != nil {
			return err
		}
		defer s.stop()
		before := takeGauges()
		client, err := newClient(fetcher.Config{Policy: fetcher.OnDemand()})
		if err != nil {
			return err
		}
		defer client.Close()

		ctx, stop := context.WithCancel(context.Background())
		defer time.AfterFunc(*length, stop).Stop()
		k := soaker{client: client, wrong: map[string]int{}}
		var all sync.WaitGroup
		for i, h := range steady {
			all.Go(func() {
				k.visit(ctx, s.Sites[i], h, visitEvery*time.Duration(i)/time.Duration(len(steady)), visitEvery)
			})
		}
		for i, h := range sudden {
			all.Go(func() { k.visit(ctx, s.Sites[len(steady)+i], h, visitEvery, floodEvery) })
		}
		var samples []gauges
		for pause(ctx, sampleEvery) {
			samples = append(samples, takeGauges())
		}
		all.Wait()
		_ = client.Close()
		time.Sleep(time.Second)
		after := takeGauges()
		seen, err := s.tally()
		if err != nil {
			return err
		}

		var v verdict
		v.check(len(k.wrong) == 0, "%d fetches made %d requests; wrong outcomes: %d", k.fetches, seen.requests(), len(k.wrong))
		for _, what := range slices.Sorted(maps.Keys(k.wrong)) {
			fmt.Printf("      %d times %s\n", k.wrong[what], what)
		}
		v.check(seen.ShortestGap >= client.Policy().Gap, "the shortest gap was %v", seen.ShortestGap)
		v.check(peakMemory() < *limit*megabyte, "the process peaked at %.0f MB, under a cap of %.0f", peakMemory()/megabyte, *limit)
		judgeTrend(&v, samples, before, after)
		return v.err()
	}
}

// expand returns one habit for each site.
func expand(habits []habit) (each []habit) {
	for _, h := range habits {
		each = append(each, slices.Repeat([]habit{h}, h.sites)...)
	}
	return each
}

type soaker struct {
	client *fetcher.Client

	mu      sync.Mutex
	fetches int
	wrong   map[string]int
}

// visit reads one site again and again, until ctx ends.
func (k *soaker) visit(ctx context.Context, site string, h habit, first, every time.Duration) {
	for wait := first; pause(ctx, wait); {
		k.mu.Lock()
		k.fetches++
		n := k.fetches
		k.mu.Unlock()
		began := time.Now()
		page, err := k.client.Get(ctx, site+pathTo(h.kind, n, 0))
		if err == nil {
			_, _ = recipe.Extract(page.Document()) // for its load; not every page has a recipe
		}
		if !errors.Is(err, h.want) && ctx.Err() == nil {
			k.mu.Lock()
			k.wrong[fmt.Sprintf("%s: %v", h.kind, errors.Unwrap(err))]++
			k.mu.Unlock()
		}
		wait = every - time.Since(began)
	}
}

// pause reports whether ctx is still alive after d.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	}
	return ctx.Err() == nil
}

// gauges has a value for each of gaugeNames.
type gauges [3]float64

var gaugeNames = [...]string{"MB of live heap", "goroutines", "open files"}

func takeGauges() gauges {
	return gauges{liveHeap() / megabyte, float64(runtime.NumGoroutine()), float64(openFiles())}
}

// mostLeft is what may remain after Close. The runtime never frees its records of goroutines.
var mostLeft = gauges{10, 5, 5}

// judgeTrend compares the second fifth of the run, when the cache has filled, with the last.
// It takes the lowest reading of each, which is what a leak raises: the others also
// count the bodies of the moment, and all that was allocated while the collector ran.
func judgeTrend(v *verdict, samples []gauges, before, after gauges) {
	fifth := len(samples) / 5
	for i, name := range gaugeNames {
		var values []float64
		for _, g := range samples {
			values = append(values, g[i])
		}
		early, late := slices.Min(values[fifth:2*fifth]), slices.Min(values[len(values)-fifth:])
		v.check(late <= 1.1*early && after[i] <= before[i]+mostLeft[i], "%s: at least %.0f early and %.0f late, %.0f at most; %.0f before the run, %.0f after Close",
			name, early, late, slices.Max(values), before[i], after[i])
	}
}
