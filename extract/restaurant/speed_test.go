//go:build unix

package restaurant_test

import (
	"bytes"
	"runtime"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/politefetch/politefetch/internal/corpus"
)

func extractAll(sites [][]corpus.Page) {
	for _, pages := range sites {
		_, _ = extractSite(pages) // some are no restaurants
	}
}

func parseAll(tb testing.TB, sites [][]corpus.Page) {
	for _, pages := range sites {
		for _, p := range pages {
			if _, err := goquery.NewDocumentFromReader(bytes.NewReader(p.Body)); err != nil {
				tb.Fatal(err)
			}
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	all := sites(b, "restaurants")
	b.Run("extract", func(b *testing.B) {
		for b.Loop() {
			extractAll(all)
		}
	})
	b.Run("goquery", func(b *testing.B) {
		for b.Loop() {
			parseAll(b, all)
		}
	})
}

// A ratio of CPU times, each the least of several, holds on a busy machine too.
func TestCorpusCostsAtMostTwiceAParse(t *testing.T) {
	all := sites(t, "restaurants")
	spent := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			t.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	cost := func(work func()) time.Duration {
		runtime.GC()
		before := spent()
		work()
		return spent() - before
	}
	var ours, theirs []time.Duration
	for range 5 {
		ours, theirs = append(ours, cost(func() { extractAll(all) })), append(theirs, cost(func() { parseAll(t, all) }))
	}
	t.Logf("extraction %v, goquery %v", slices.Min(ours), slices.Min(theirs))
	if slices.Min(ours) > 2*slices.Min(theirs) {
		t.Error("extraction takes more than twice the CPU time of a parse")
	}
}
