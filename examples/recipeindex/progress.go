package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/crawl"
)

// progress writes to standard error. On a terminal it keeps one line up to date
// below all other output; anywhere else it prints only notes and the last count.
type progress struct {
	w     io.Writer
	width func() int // nil if there is no line to keep up
	began time.Time

	mu       sync.Mutex
	requests int
	states   map[crawl.State]int
	latest   string
	shown    int // characters on the screen
}

func newProgress(w io.Writer, live bool) *progress {
	p := &progress{w: w, began: time.Now(), states: map[crawl.State]int{}}
	if f, ok := w.(*os.File); ok && live && term.IsTerminal(int(f.Fd())) {
		p.width = func() int {
			if width, _, err := term.GetSize(int(f.Fd())); err == nil && width > 0 {
				return width
			}
			return 80
		}
	}
	return p
}

// start keeps the line moving until stop, which prints the last count.
func (p *progress) start() (stop func()) {
	done := make(chan struct{})
	var ticking sync.WaitGroup
	ticking.Go(func() {
		for tick := time.Tick(200 * time.Millisecond); p.width != nil; {
			select {
			case <-tick:
				p.above(func() {})
			case <-done:
				return
			}
		}
	})
	return func() {
		close(done)
		ticking.Wait()
		p.above(func() {
			fmt.Fprintln(p.w, p.count())
			p.width = nil
		})
	}
}

func (p *progress) event(_ context.Context, e fetcher.Event) {
	if e.Type == fetcher.EventRequest {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.requests++
		p.latest = e.URL
	}
}

// result counts a result, and lets its line be written where it cannot be overdrawn.
func (p *progress) result(state crawl.State, write func()) {
	p.above(func() {
		p.states[state]++
		write()
	})
}

func (p *progress) note(text string) { p.above(func() { fmt.Fprintln(p.w, text) }) }

// above clears the line, calls write and draws the line again. It uses no escape
// codes, so it works on any terminal.
func (p *progress) above(write func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown > 0 {
		fmt.Fprintf(p.w, "\r%*s\r", p.shown, "")
		p.shown = 0
	}
	write()
	if p.width != nil {
		text := p.count() + "  " + p.latest
		// The cursor rests at the start, so that the output of a program after us in a pipe covers the line.
		p.shown = min(len(text), p.width()-1)
		fmt.Fprint(p.w, text[:p.shown], "\r")
	}
}

func (p *progress) count() string {
	var counts []string
	for _, state := range []crawl.State{crawl.Found, crawl.Changed, crawl.Unchanged, crawl.Gone, crawl.Later, crawl.Skipped} {
		if n := p.states[state]; n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", state))
		}
	}
	if counts == nil {
		counts = []string{"no recipes"}
	}
	return fmt.Sprintf("%s; requests: %d; time: %v", strings.Join(counts, ", "), p.requests, time.Since(p.began).Round(time.Second))
}
