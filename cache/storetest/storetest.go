// Package storetest checks that a store keeps the contracts of [cache.Store]
// and [hostlimit.Store]. The stores of this module all pass it.
//
// Each function returns nil, or an error that lists every check that failed. It
// takes a second or two and writes a few megabytes, under keys that no other run uses.
package storetest

import (
	"bytes"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
)

const (
	long    = 10 * time.Minute // outlasts any run
	short   = 100 * time.Millisecond
	slack   = 50 * time.Millisecond // how late a value may end
	workers = 8
)

// TestStore runs [TestCache] and [TestHosts], and checks that the two kinds of data do not touch each other.
func TestStore(ctx context.Context, s fetcher.Store) error {
	return errors.Join(TestCache(ctx, s), TestHosts(ctx, s), run(ctx, s, s, []check{
		{"a page and a record under one key stay apart", func(p *probe) {
			p.swap("k", "", "record", long, true)
			p.wantValue("k", "")
			p.set("k", "page", long)
			p.wantRecord("k", "record")
			p.wantValue("k", "page")
			p.remove("k")
			p.wantRecord("k", "record")
		}},
		{"pages do not evict records", func(p *probe) {
			p.swap("host", "", "cool-down", long, true)
			for i := range 128 {
				_ = s.Set(ctx, p.key(fmt.Sprint(i)), []byte(pattern(i, 128<<10)), 5*time.Second) // a full store may refuse
			}
			p.wantRecord("host", "cool-down")
			p.swap("another", "", "turn", long, true)
		}},
	}))
}

type check struct {
	name string
	run  func(*probe)
}

// A probe is one check's access to the store. It keeps the first thing that went wrong.
// In its methods the empty string stands for no value.
type probe struct {
	ctx    context.Context
	pages  cache.Store
	hosts  hostlimit.Store
	prefix string

	mu  sync.Mutex
	err error
}

func run(ctx context.Context, pages cache.Store, hosts hostlimit.Store, checks []check) error {
	var errs []error
	for _, c := range checks {
		p := &probe{ctx: ctx, pages: pages, hosts: hosts, prefix: "storetest:" + rand.Text() + ":"}
		if c.run(p); p.err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", c.name, p.err))
		}
	}
	return errors.Join(errs...)
}

func (p *probe) key(name string) string { return p.prefix + name }

func (p *probe) failf(format string, args ...any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.err == nil {
		p.err = fmt.Errorf(format, args...)
	}
}

func (p *probe) failed() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err != nil
}

func (p *probe) must(call string, err error) {
	if err != nil {
		p.failf("%s: %w", call, err)
	}
}

func (p *probe) want(call, key string, got []byte, want string) {
	if string(got) != want || want == "" && got != nil {
		p.failf("%s(%.40q) = %.40q (%d bytes, nil: %t), want %.40q (%d bytes)", call, key, got, len(got), got == nil, want, len(want))
	}
}

// together runs work in several goroutines, and waits for them.
func together(work func(worker int)) {
	var wg sync.WaitGroup
	for i := range workers {
		wg.Go(func() { work(i) })
	}
	wg.Wait()
}

// pattern returns size bytes that hold every byte value, in an order that depends on seed.
func pattern(seed, size int) string {
	unit := make([]byte, 257)
	for i := range unit {
		unit[i] = byte(seed + i)
	}
	return string(bytes.Repeat(unit, size/len(unit)+1)[:size])
}

// oddKeys are keys that a careless store would confuse, or take for something else.
func oddKeys() []string {
	return []string{
		"a", "A", "a ", "a/b", "a/../a", "a*", "{a}", "a\x00", "a\r\nb", "münchen.example", "\xff\xfe", "[::1]",
		strings.Repeat("k", 1000) + "1", strings.Repeat("k", 1000) + "2",
	}
}
