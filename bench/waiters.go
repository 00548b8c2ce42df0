package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
)

const (
	defaultMaxConns   = 1024
	defaultMaxWaiting = 250_000
	// longGap keeps everyone waiting once robots.txt is in.
	longGap = time.Hour
)

func waiters(flags *flag.FlagSet) func() error {
	callers := flags.Int("callers", 100_000, "how many callers wait at once")
	hosts := flags.Int("hosts", 2000, "how many hosts they are spread over, after waiting at one")
	return func() error {
		s, err := startServer(*hosts, false)
		if err != nil {
			return err
		}
		defer s.stop()
		var v verdict
		for _, sites := range [][]string{s.Sites[:1], s.Sites} {
			few, err := waitAt(sites, *callers/10)
			if err != nil {
				return err
			}
			many, err := waitAt(sites, *callers)
			if err != nil {
				return err
			}
			seen, err := s.tally()
			if err != nil {
				return err
			}
			fmt.Printf("%d callers at %d hosts, holding %s each:\n", *callers, len(sites), sizeText(many.memory))
			v.check(many.idle < 0.01, "while they wait they use %.3f%% of a core", 100*many.idle)
			v.check(many.cancel < 3*few.cancel, "cancelling one costs %s, and %s among a tenth as many", timeText(many.cancel), timeText(few.cancel))
			v.check(many.sockets <= defaultMaxConns, "at most %d sockets were open", many.sockets)
			v.check(seen.requests() == seen.Robots && seen.Robots == 2*len(sites), "in two runs the sites got %d requests, all for robots.txt", seen.requests())
		}
		if err := overfill(&v); err != nil {
			return err
		}
		return v.err()
	}
}

// A wait is what a crowd of callers cost.
type wait struct {
	idle           float64 // the share of a core
	cancel, memory float64 // for each caller
	sockets        int
}

func waitAt(sites []string, callers int) (w wait, err error) {
	client, err := newClient(fetcher.Config{Policy: fetcher.Policy{Gap: longGap}})
	if err != nil {
		return w, err
	}
	defer client.Close()
	memory, files := liveMemory(), openFiles()
	var all sync.WaitGroup
	cancels, errs := make([]context.CancelFunc, callers), make([]error, callers)
	for i := range callers {
		ctx, cancel := context.WithCancel(context.Background())
		cancels[i] = cancel
		all.Go(func() { _, errs[i] = client.Get(ctx, sites[i%len(sites)]+pathTo("small", i, 0)) })
	}
	err = untilWaiting(callers, func(ctx context.Context) ([]hostlimit.Status, error) {
		w.sockets = max(w.sockets, openFiles()-files)
		return client.Hosts(ctx)
	})
	w.memory = (liveMemory() - memory) / float64(callers)
	time.Sleep(time.Second) // for the collector to finish sweeping
	const watched = 3 * time.Second
	w.idle = float64(cpuOf(func() { time.Sleep(watched) })) / float64(watched)

	w.cancel = float64(cpuOf(func() {
		for _, cancel := range cancels {
			cancel()
		}
		all.Wait()
		err = errors.Join(err, untilWaiting(0, client.Hosts))
	})) / float64(callers)
	for _, e := range errs {
		if err == nil && !errors.Is(e, context.Canceled) {
			err = fmt.Errorf("a caller did not wait until it was cancelled: %w", e)
		}
	}
	return w, err
}

// untilWaiting returns when so many requests are queued and none is in flight.
func untilWaiting(want int, hosts func(context.Context) ([]hostlimit.Status, error)) error {
	waiting := 0
	for began := time.Now(); time.Since(began) < time.Minute; time.Sleep(20 * time.Millisecond) {
		all, err := hosts(context.Background())
		if err != nil {
			return err
		}
		waiting = 0
		inFlight := false
		for _, host := range all {
			waiting, inFlight = waiting+host.Waiting, inFlight || host.InFlight
		}
		if waiting == want && !inFlight {
			return nil
		}
	}
	return fmt.Errorf("after a minute %d callers wait, not %d", waiting, want)
}

// overfill fills the gate's queue to its default limit, and times the refusal of more.
func overfill(v *verdict) error {
	gate, err := hostlimit.NewTransport(&manySites{}, hostlimit.Config{Gap: longGap})
	if err != nil {
		return err
	}
	var all sync.WaitGroup
	defer all.Wait()
	defer gate.Close()
	req, err := http.NewRequest(http.MethodGet, manySitesURL(0), nil)
	if err != nil {
		return err
	}
	if err := gate.Hold(req.Context(), req.URL, longGap); err != nil {
		return err
	}
	for range defaultMaxWaiting {
		all.Go(func() { _, _ = gate.RoundTrip(req) })
	}
	if err := untilWaiting(defaultMaxWaiting, gate.Hosts); err != nil {
		return err
	}
	defer time.AfterFunc(time.Minute, func() { _ = gate.Close() }).Stop() // in case one is queued after all
	const extra = 1000
	refused, began := 0, time.Now()
	for range extra {
		_, err := gate.RoundTrip(req)
		if _, ok := errors.AsType[*hostlimit.WaitError](err); ok {
			refused++
		}
	}
	each := time.Since(began) / extra
	v.check(refused == extra && each < time.Millisecond, "with %d waiting, %d of %d more were refused, in %v each", defaultMaxWaiting, refused, extra, each)
	return nil
}
