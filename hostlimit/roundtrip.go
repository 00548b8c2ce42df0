package hostlimit

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/politefetch/politefetch/internal/askedwait"
	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

// rewriteEvery is how often the end of a turn is offered again to a store that failed.
const rewriteEvery = 250 * time.Millisecond

// RoundTrip waits for the host's turn and sends req. It sends nothing, and
// returns a [*WaitError], if the turn would come too late for the caller.
func (t *Transport) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	u, err := t.acquire(req)
	if err != nil {
		return trip.Refuse(req, err)
	}
	// The limit counts from the moment that the lease does.
	ctx, cancel := context.WithDeadlineCause(req.Context(), u.view.asked.Add(t.cfg.Timeout), t.errTimeout)
	var result outcome
	streaming := false
	defer func() {
		if !streaming {
			cancel()
			u.end(result)
		}
	}()

	u.ctx.Context, u.ctx.Info.Abort = ctx, cancel
	resp, err = t.next.RoundTrip(req.WithContext(&u.ctx))
	if err != nil {
		result.err = t.blame(ctx, err)
		return nil, result.err
	}
	resp.Request = req
	result = outcome{status: resp.StatusCode, wait: askedwait.Of(resp)}
	if _, whole := body.Bytes(resp.Body); !whole && resp.Body != nil && resp.Body != http.NoBody {
		streaming = true
		resp.Body = u.watch(ctx, cancel, resp.Body, result)
	}
	return resp, nil
}

// blame names our own time limit when that is what caused err.
func (t *Transport) blame(ctx context.Context, err error) error {
	if ctx.Err() == nil || !errors.Is(context.Cause(ctx), t.errTimeout) {
		return err
	}
	if stalled, ok := errors.AsType[*trip.BodyError](err); ok {
		return &trip.BodyError{Response: stalled.Response, Err: t.errTimeout}
	}
	return t.errTimeout
}

// watch returns a body that ends the turn when it, or ctx, ends.
func (u *turn) watch(ctx context.Context, cancel func(), r io.ReadCloser, result outcome) io.ReadCloser {
	var ended atomic.Bool
	end := func() {
		if ended.CompareAndSwap(false, true) {
			cancel()
			u.end(result)
		}
	}
	context.AfterFunc(ctx, end)
	return &stream{ReadCloser: r, end: end, blame: func(err error) error { return u.t.blame(ctx, err) }}
}

type stream struct {
	io.ReadCloser
	end   func()
	blame func(error) error
}

func (s *stream) Read(p []byte) (int, error) {
	n, err := s.ReadCloser.Read(p)
	if err != nil {
		if !errors.Is(err, io.EOF) {
			err = s.blame(err)
		}
		s.end()
	}
	return n, err
}

func (s *stream) Close() error {
	defer s.end()
	return s.ReadCloser.Close()
}

// An outcome is how a turn went.
type outcome struct {
	status int // zero if there was no answer
	wait   time.Duration
	err    error
}

// end finishes the turn.
func (u *turn) end(o outcome) {
	u.dropSlot()
	started := u.view.asked
	u.view.advance()
	ended := u.view.asked
	if o.status == 0 {
		// An answer that was refused for its body has still been given.
		if refused, ok := errors.AsType[*trip.BodyError](o.err); ok {
			o.status, o.wait = refused.Response.StatusCode, askedwait.Of(refused.Response)
		}
	}
	u.settle(o, ended, false)
	if u.ctx.Info.Observer != nil && !errors.Is(o.err, trip.ErrOurs) {
		u.ctx.Info.Observer.Sent(u.req, started.Sub(u.arrived), ended.Sub(started), o.status, o.err)
	}
}

// settle writes the end of the turn and lets the next waiter in. If the store
// fails, the gate stays shut and the write is tried again, so that no debt is lost.
func (u *turn) settle(o outcome, ended time.Time, reload bool) {
	t := u.t
	err := u.write(o, ended, reload)
	t.mu.Lock()
	defer t.mu.Unlock()
	u.g.inFlight, u.g.broken = false, nil
	if err == nil {
		t.learn(u.g, &u.view)
	} else {
		t.dismissAll(u.g, err)
		if owed := max(o.wait, t.cfg.CoolDown, u.g.gap); !t.closed && time.Since(ended) < owed {
			u.g.broken = err
			time.AfterFunc(rewriteEvery, func() { u.settle(o, ended, true) })
			return
		}
	}
	t.handOver(u.g)
}

func (u *turn) write(o outcome, ended time.Time, reload bool) error {
	t, v := u.t, &u.view
	ctx := u.req.Context()
	for ; ; reload = true {
		if reload {
			if err := t.load(context.WithoutCancel(ctx), v); err != nil {
				return err
			}
		}
		at := v.remote(ended)
		if v.owner == t.id {
			v.lease = 0 // any other lease was taken after ours had lapsed
		}
		if !errors.Is(o.err, trip.ErrOurs) {
			v.ended = max(v.ended, at)
		}
		if o.status != 0 {
			v.answered(&t.cfg, at, o.status, o.wait)
		}
		if saved, err := t.save(ctx, v); saved || err != nil {
			return err
		}
	}
}
