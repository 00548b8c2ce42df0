package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"sync/atomic"
	"time"

	"github.com/politefetch/politefetch/fetcher"
)

const mostMemory = 256 * megabyte

// million reads a page of one host after another, with every size at its default.
// The sites are in memory: a million would use up the machine's ports.
func million(flags *flag.FlagSet) func() error {
	hosts := flags.Int("hosts", 1_000_000, "how many hosts; at least 10,000")
	profile := flags.String("profile", "", "write a CPU profile to this `file`")
	return func() error {
		if *hosts < 10_000 {
			return errors.New("-hosts is too small to show a trend")
		}
		files, remove, err := robotsFilesOnDisk()
		if err != nil {
			return err
		}
		defer remove()
		sites := &withCreditor{files: files}
		client, err := newClient(fetcher.Config{Policy: hurried(), Base: sites})
		if err != nil {
			return err
		}
		defer client.Close()
		ctx := context.Background()
		_, _ = client.Get(ctx, creditorURL+"first")
		asked := sites.asked.Load()

		// Each stretch is a whole number of rounds of the files, so that all do the same work.
		var costs []float64
		var failed error
		err = profiled(*profile, func() {
			for from, to := 0, len(sites.files); from < *hosts && failed == nil; from, to = to, min(4*to, *hosts) {
				cpu := cpuOf(func() { failed = readEach(client, from, to) })
				costs = append(costs, float64(cpu)/float64(to-from))
				fmt.Printf("up to %7d hosts: %s of CPU a host, %.0f MB at the peak\n", to, timeText(costs[len(costs)-1]), peakMemory()/megabyte)
			}
		})
		if err = errors.Join(err, failed); err != nil {
			return err
		}

		var v verdict
		v.check(peakMemory() < mostMemory, "the process peaked at %.0f MB, and holds %.0f MB of heap", peakMemory()/megabyte, liveHeap()/megabyte)
		growth := costs[len(costs)-1] / costs[0]
		v.check(growth < 1.5, "the last hosts cost %.2f times as much CPU as the first", growth)
		loads := sites.loads.Load()
		err = readEach(client, 0, 1)
		v.check(err == nil && sites.loads.Load() == loads+1, "the first host's robots.txt was evicted, and fetched again")
		_, err = client.Get(ctx, creditorURL+"second")
		v.check(errors.Is(err, fetcher.ErrRateLimited) && sites.asked.Load() == asked, "a host that asked for an hour's pause at the start has heard nothing since")
		return v.err()
	}
}

// robotsFilesOnDisk keeps the sites' own files out of the memory that is measured.
func robotsFilesOnDisk() (files []*io.SectionReader, remove func(), err error) {
	all, err := robotsFiles()
	if err != nil {
		return nil, nil, err
	}
	f, err := os.CreateTemp("", "bench")
	if err != nil {
		return nil, nil, err
	}
	remove = func() { _, _ = f.Close(), os.Remove(f.Name()) }
	var at int64
	for _, file := range readable(all) {
		if _, err := f.Write(file); err != nil {
			remove()
			return nil, nil, err
		}
		files = append(files, io.NewSectionReader(f, at, int64(len(file))))
		at += int64(len(file))
	}
	return files, remove, nil
}

func readEach(client *fetcher.Client, from, to int) error {
	for n := from; n < to; n++ {
		if _, err := client.Get(context.Background(), manySitesURL(n)); err != nil && !disallowed(err) {
			return err
		}
	}
	return nil
}

const (
	creditor    = "creditor.example"
	creditorURL = "https://" + creditor + "/"
)

// withCreditor adds a site that answers everything with 429 and a long Retry-After.
type withCreditor struct {
	manySites
	asked atomic.Int64
}

func (s *withCreditor) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Host != creditor {
		return s.manySites.RoundTrip(req)
	}
	s.asked.Add(1)
	resp := answer(req, http.StatusTooManyRequests, htmlType, section(nil))
	resp.Header.Set("Retry-After", fmt.Sprint(time.Hour.Seconds()))
	return resp, nil
}
