// Package flight lets many callers share one download.
//
// It differs from x/sync/singleflight in what a paced request needs: the
// download has a context of its own, which ends when its last waiter leaves,
// and no waiter inherits another's deadline or low priority.
package flight

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"sync"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// A Group holds the downloads under way. The zero value is ready to use.
type Group[T any] struct {
	// Discard, if not nil, gets a result that every waiter left too early to take.
	Discard func(T)
	// Finish lets a request that a gate has sent run to the gate's time limit when
	// the last waiter's deadline passes. Otherwise callers that are less patient
	// than that limit would never learn that the host does not answer.
	Finish bool

	mu      sync.Mutex
	flights map[string]*flight[T]
}

type flight[T any] struct {
	ctx      downloadContext
	progress trip.Progress
	waiters  int  // under Group.mu
	orphaned bool // under Group.mu: the caller that started it has left
	done     chan struct{}
	crash    error // a panic, for the caller that started it
	result   T
	err      error
}

type downloadContext struct {
	trip.Context
	cancel context.CancelFunc
}

// Abort ends the context that [Group.Do] gave to a download. It is for a result
// that is still being read, such as a streamed body, whose reader has given up.
func Abort(ctx context.Context) {
	if c, ok := ctx.(*downloadContext); ok {
		c.cancel()
	}
}

// Do returns the result of download, or of the one already under way for key,
// in which case joined is true. The download's context keeps the values of the
// context that started it, and stays alive after download has returned.
func (g *Group[T]) Do(ctx context.Context, key string, download func(context.Context) (T, error)) (result T, joined bool, err error) {
	info := trip.From(ctx)
	info.Deadline = trip.Deadline(ctx)
	for {
		if err := ctx.Err(); err != nil {
			return result, false, err
		}
		f, joined := g.board(ctx, key, info)
		switch {
		case joined:
		case ctx.Done() == nil:
			g.run(key, f, download) // this caller cannot leave, so it needs no second goroutine
		default:
			go g.runApart(key, f, download)
		}
		select {
		case <-f.done:
		case <-ctx.Done():
			if g.leave(key, f, joined, ctx.Err()) {
				return result, joined, f.gaveUp(ctx)
			}
		}
		if !joined && f.crash != nil {
			panic(f.crash)
		}
		if joined && errors.Is(f.err, trip.ErrNoTurn) && outlasts(info.Deadline, f.ctx.Info.Deadline) {
			continue // the wait was too long for the caller that started it, but may not be for this one
		}
		return f.result, joined, f.err
	}
}

// board joins the flight for key, or makes a new one for the caller to run.
func (g *Group[T]) board(ctx context.Context, key string, info trip.Info) (f *flight[T], joined bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	listed := true
	if f = g.flights[key]; f != nil {
		turn, queued := f.progress.Turn()
		switch {
		case queued && f.ctx.Info.Batch && !info.Batch && !f.progress.Hurried():
			// A person goes ahead. At its own turn the batch finds the answer in the store.
		case queued && outlasts(turn, info.Deadline):
			listed = false // let the gate tell this caller when to come back
		default:
			// Any retry is made on the terms of the most demanding waiter.
			if !info.Batch {
				f.progress.Hurry()
			}
			if outlasts(info.Deadline, f.progress.Deadline(f.ctx.Info.Deadline)) {
				f.progress.Extend(info.Deadline)
			}
			f.waiters++
			return f, true
		}
	}
	f = &flight[T]{waiters: 1, done: make(chan struct{}), err: errAborted}
	f.ctx.Context.Context, f.ctx.cancel = ctx, keepGoing
	if ctx.Done() != nil {
		f.ctx.Context.Context, f.ctx.cancel = context.WithCancel(context.WithoutCancel(ctx))
	}
	info.Progress = &f.progress
	f.ctx.Info = info
	if listed {
		if g.flights == nil {
			g.flights = map[string]*flight[T]{}
		}
		g.flights[key] = f
	}
	return f, false
}

// keepGoing is the cancel of a download whose first caller cannot leave. A literal would be allocated.
func keepGoing() {}

func (g *Group[T]) run(key string, f *flight[T], download func(context.Context) (T, error)) {
	defer g.land(key, f)
	f.result, f.err = download(&f.ctx)
}

// runApart is run in a goroutine of its own. It hands a panic to the caller that
// started the download, which may be able to recover, as an HTTP handler is.
func (g *Group[T]) runApart(key string, f *flight[T], download func(context.Context) (T, error)) {
	defer func() {
		if p := recover(); p != nil {
			f.crash = fmt.Errorf("%v\n\n%s", p, debug.Stack())
		}
		if orphaned := g.land(key, f); orphaned && f.crash != nil {
			panic(f.crash)
		}
	}()
	f.result, f.err = download(&f.ctx)
}

// land hands f's result to its waiters.
func (g *Group[T]) land(key string, f *flight[T]) (orphaned bool) {
	g.mu.Lock()
	g.unlist(key, f)
	abandoned, orphaned := f.waiters == 0, f.orphaned
	close(f.done)
	g.mu.Unlock()
	if abandoned && f.err == nil && g.Discard != nil {
		g.Discard(f.result)
	}
	return orphaned
}

// errAborted is what the waiters get if a download never returns.
var errAborted = errors.New("the shared download was aborted")

// leave takes a waiter off f. It reports false if f has ended, and its result is there to take.
func (g *Group[T]) leave(key string, f *flight[T], joined bool, why error) bool {
	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case <-f.done:
		return false
	default:
	}
	f.orphaned = f.orphaned || !joined
	_, queued := f.progress.Turn()
	finish := g.Finish && errors.Is(why, context.DeadlineExceeded) && !queued && !f.progress.StartedAt().IsZero()
	if f.waiters--; f.waiters == 0 && !finish {
		g.unlist(key, f)
		f.ctx.cancel()
	}
	return true
}

func (g *Group[T]) unlist(key string, f *flight[T]) {
	if g.flights[key] == f {
		delete(g.flights, key)
	}
}

// gaveUp tells a deadline that passed in the queue from one that passed on the wire.
func (f *flight[T]) gaveUp(ctx context.Context) error {
	err := ctx.Err()
	if _, queued := f.progress.Turn(); queued && errors.Is(err, context.DeadlineExceeded) {
		return queuedError{err}
	}
	return err
}

type queuedError struct{ error }

func (queuedError) Error() string     { return "the deadline passed before the host's next turn" }
func (e queuedError) Unwrap() []error { return []error{e.error, trip.ErrNoTurn, trip.ErrOurs} }

// outlasts reports whether a is later than b, the zero time being later than any.
func outlasts(a, b time.Time) bool { return !b.IsZero() && (a.IsZero() || a.After(b)) }
