package main

import (
	"context"
	"flag"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/politefetch/politefetch/fetcher"
)

// busy keeps a queue at every host, under the default policy, and lets the server judge the pace.
func busy(flags *flag.FlagSet) func() error {
	hosts := flags.Int("hosts", 1000, "how many hosts")
	length := flags.Duration("for", 30*time.Second, "how long to run")
	return func() error {
		const callersPerHost = 3
		s, err := startServer(*hosts, false)
		if err != nil {
			return err
		}
		defer s.stop()
		client, err := newClient(fetcher.Config{})
		if err != nil {
			return err
		}
		defer client.Close()

		ctx, stop := context.WithCancel(context.Background())
		defer time.AfterFunc(*length, stop).Stop()
		var failures atomic.Int64
		callers := callersPerHost * *hosts
		cpu := cpuOf(func() {
			inParallel(callers, callers, func(caller int) {
				kind := "small"
				if caller < *hosts {
					kind = "moved"
				}
				for visit := 0; ctx.Err() == nil; visit++ {
					if _, err := client.Get(ctx, s.Sites[caller%*hosts]+pathTo(kind, caller, visit)); err != nil && ctx.Err() == nil {
						failures.Add(1)
					}
				}
			})
		})
		seen, err := s.tally()
		if err != nil {
			return err
		}

		gap := client.Policy().Gap
		fmt.Printf("%d requests (%d for robots.txt, %d redirected), %s of CPU each\n",
			seen.requests(), seen.Robots, seen.Hops, timeText(float64(cpu)/float64(seen.requests())))
		rate := 100 * float64(seen.requests()-seen.Sites) * float64(gap) / float64(seen.Span)
		var v verdict
		v.check(seen.Sites == *hosts && failures.Load() == 0, "%d hosts were read, and %d fetches failed", seen.Sites, failures.Load())
		v.check(seen.Span >= time.Duration(*hosts)*(*length-3*gap), "the mean host was busy for %v", (seen.Span / time.Duration(*hosts)).Round(time.Millisecond))
		v.check(rate >= 97, "%.1f%% of the permitted rate", rate)
		v.check(seen.ShortestGap >= gap, "the shortest gap was %v, where %v is promised", seen.ShortestGap, gap)
		return v.err()
	}
}
