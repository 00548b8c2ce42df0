package crawl

import (
	"context"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/politefetch/politefetch/fetcher"
)

// maxWaiting caps the inputs that are taken in but not begun. It lets other
// sites start while a long list of one site's pages waits.
const maxWaiting = 50_000

// A lane is one site's share of a run. Its inputs are worked on one after the
// other: a site takes one request at a time anyway.
type lane[T any] struct {
	site    string
	all     *lanes[T]
	waiting []T
}

type lanes[T any] struct {
	mu      sync.Mutex
	open    map[string]*lane[T]
	closed  bool
	running sync.WaitGroup
	room    chan struct{} // holds one for each waiting input
	slots   chan struct{} // holds one for each lane at work
	results chan outcome
}

type outcome struct {
	Result
	err error
}

// bySite sorts inputs into lanes as they arrive, calls work for each lane until
// it is empty, and yields what the lanes emit. When it returns no work is under
// way, and inputs is stopped at its next value.
func bySite[T any](ctx context.Context, maxSites int, inputs iter.Seq[T], link func(T) string,
	work func(context.Context, *lane[T]), yield func(Result, error) bool,
) {
	ctx, cancel := context.WithCancel(ctx)
	l := &lanes[T]{
		open: map[string]*lane[T]{}, results: make(chan outcome),
		room: make(chan struct{}, maxWaiting), slots: make(chan struct{}, maxSites),
	}
	defer func() {
		cancel()
		for range l.results { // drained, so that the lanes can end
		}
	}()

	fed := make(chan struct{})
	go func() {
		for input := range inputs {
			l.room <- struct{}{}
			if !l.add(siteOf(link(input)), input, func(ln *lane[T]) { work(ctx, ln) }) {
				return
			}
		}
		close(fed)
	}()
	go func() {
		defer close(l.results)
		select {
		case <-fed:
		case <-ctx.Done():
		}
		l.mu.Lock()
		l.closed = true
		l.mu.Unlock()
		l.running.Wait()
	}()

	for r := range l.results {
		if !yield(r.Result, r.err) {
			return
		}
	}
	select {
	case <-fed:
	default:
		yield(Result{State: Stopped}, &fetcher.Error{
			Kind: fetcher.ErrUnavailable, Err: fmt.Errorf("the run ended before its input did: %w", ctx.Err()),
		})
	}
}

func (l *lanes[T]) add(site string, input T, work func(*lane[T])) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return false
	}
	ln := l.open[site]
	if ln == nil {
		ln = &lane[T]{site: site, all: l}
		l.open[site] = ln
		l.running.Go(func() {
			l.slots <- struct{}{}
			for !ln.closeIfEmpty() {
				work(ln)
			}
			<-l.slots
		})
	}
	ln.waiting = append(ln.waiting, input)
	return true
}

func (ln *lane[T]) closeIfEmpty() bool {
	ln.all.mu.Lock()
	defer ln.all.mu.Unlock()
	if len(ln.waiting) == 0 {
		delete(ln.all.open, ln.site)
	}
	return len(ln.waiting) == 0
}

// next removes the first input. work may call it once: its lane is never empty at the start.
func (ln *lane[T]) next() T {
	ln.all.mu.Lock()
	defer ln.all.mu.Unlock()
	input := ln.waiting[0]
	ln.waiting = ln.waiting[1:]
	<-ln.all.room
	return input
}

// take removes the inputs that match.
func (ln *lane[T]) take(match func(T) bool) (taken []T) {
	ln.all.mu.Lock()
	defer ln.all.mu.Unlock()
	ln.waiting = slices.DeleteFunc(ln.waiting, func(input T) bool {
		if !match(input) {
			return false
		}
		taken = append(taken, input)
		<-ln.all.room
		return true
	})
	return taken
}

// emit hands a result to the caller. It always reports true, so that it can serve
// as a yield function: a caller that stops cancels the lanes' context instead.
func (ln *lane[T]) emit(r Result, err error) bool {
	ln.all.results <- outcome{r, err}
	return true
}
