package storetest

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/politefetch/politefetch/hostlimit"
)

// TestHosts checks a store of hosts' records. Its clock may be set to any time, but must run at the true rate.
func TestHosts(ctx context.Context, s hostlimit.Store) error {
	return run(ctx, nil, s, []check{
		{"a swap succeeds only from the current record", func(p *probe) {
			p.wantRecord("k", "")
			p.swap("k", "never there", "one", long, false)
			p.wantRecord("k", "")
			p.swap("k", "", "one", long, true)
			for _, wrong := range []string{"", "on", "one ", "ONE", "two"} {
				p.swap("k", wrong, "two", long, false)
			}
			p.wantRecord("k", "one")
			p.swap("k", "one", "two", long, true)
			p.swap("k", "one", "two", long, false) // even though it would change nothing
			p.swap("k", "two", "two", long, true)
			p.wantRecord("k", "two")
		}},
		{"records are any bytes", func(p *probe) {
			prev := ""
			for _, size := range []int{1, 300, 20_000} {
				p.swap("k", prev, pattern(0, size), long, true)
				prev = pattern(0, size)
				p.wantRecord("k", prev)
			}
		}},
		{"keys are any bytes", func(p *probe) {
			for _, key := range oddKeys() {
				p.swap(key, "", "for "+key, long, true)
			}
			for _, key := range oddKeys() {
				p.wantRecord(key, "for "+key)
			}
		}},
		{"a record that was returned does not change", func(p *probe) {
			p.swap("k", "", pattern(0, 100), long, true)
			got, _ := p.load("k")
			for i := range 8 {
				p.swap("k", pattern(i, 100), pattern(i+1, 100), long, true)
			}
			p.want("an earlier Load", "k", got, pattern(0, 100))
		}},
		{"the clock runs true", clockRuns},
		{"a record lasts for its latest ttl", recordsLast},
		{"no record is evicted", func(p *probe) {
			const each = 128
			together(func(worker int) {
				for i := range each {
					p.swap(fmt.Sprint(worker*each+i), "", "held", time.Minute, true)
				}
			})
			for i := range workers * each {
				p.wantRecord(fmt.Sprint(i), "held")
			}
		}},
		{"concurrent swaps lose no update", concurrentSwaps},
	})
}

func clockRuns(p *probe) {
	const resolution = 2 * time.Millisecond
	start := time.Now()
	_, before := p.load("k")
	time.Sleep(short)
	_, after := p.load("k")
	if ran, most := after.Sub(before), time.Since(start); ran < short-resolution || ran > most+resolution {
		p.failf("it moved by %v in a time between %v and %v", ran, short, most)
	}
}

func recordsLast(p *probe) {
	const odd = 1999 * time.Millisecond // a store that counts whole seconds must round up
	start := time.Now()
	p.swap("odd", "", "v", odd, true)
	for key, ttl := range map[string]time.Duration{"for ever": 0, "extended": long, "longest": math.MaxInt64} {
		p.swap(key, "", "first", time.Second, true)
		if !p.trySwap(key, "first", "second", ttl) { // on a very slow machine it has ended already
			p.swap(key, "", "second", ttl, true)
		}
	}
	p.swap("ended", "", "v", time.Nanosecond, true)
	time.Sleep(time.Second + slack)

	if got, _ := p.load("odd"); got == nil && time.Since(start) < odd {
		p.failf("a record was dropped before its ttl of %v", odd)
	}
	for _, key := range []string{"for ever", "extended", "longest"} {
		p.wantRecord(key, "second")
		p.swap(key, "second", "done", short, true)
	}
	// The store may still have it, but Load and CompareAndSwap must agree on that.
	if got, _ := p.load("ended"); !p.trySwap("ended", string(got), "again", short) {
		p.swap("ended", "", "again", short, true)
	}
}

func concurrentSwaps(p *probe) {
	const each = 10
	together(func(int) {
		for done, tries := 0, 0; done < each && !p.failed(); tries++ {
			if tries > workers*each { // each failure is another's success
				p.failf("swaps keep failing")
			}
			record, _ := p.load("counter")
			n, _ := strconv.Atoi(string(record))
			if p.trySwap("counter", string(record), strconv.Itoa(n+1), long) {
				done++
			}
		}
	})
	p.wantRecord("counter", strconv.Itoa(workers*each))
}

func (p *probe) load(key string) ([]byte, time.Time) {
	record, now, err := p.hosts.Load(p.ctx, p.key(key))
	p.must("Load", err)
	return record, now
}

func (p *probe) wantRecord(key, want string) {
	got, _ := p.load(key)
	p.want("Load", key, got, want)
}

func (p *probe) trySwap(key, prev, next string, ttl time.Duration) bool {
	var old []byte
	if prev != "" {
		old = []byte(prev)
	}
	swapped, err := p.hosts.CompareAndSwap(p.ctx, p.key(key), old, []byte(next), ttl)
	p.must("CompareAndSwap", err)
	return swapped
}

func (p *probe) swap(key, prev, next string, ttl time.Duration, want bool) {
	if got := p.trySwap(key, prev, next, ttl); got != want {
		p.failf("CompareAndSwap(%.40q, %.40q, %.40q) = %t, want %t", key, prev, next, got, want)
	}
}
