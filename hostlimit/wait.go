package hostlimit

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

const (
	// A shared store sends no word of changes, so the active waiter looks again this often.
	slowestPoll = time.Second
	fastestPoll = 2 * time.Millisecond
	// leaseSlack lets a turn that runs into its time limit end before its lease does.
	leaseSlack = time.Second
)

// A turn is one request's way through a gate.
type turn struct {
	waiter
	t       *Transport
	g       *gate
	req     *http.Request
	ctx     trip.Context // of the request as it is sent; until then only its Info is set
	view    view
	arrived time.Time
	waited  bool
	slot    bool // it holds one of Transport.slots
}

// acquire returns when it is req's turn.
func (t *Transport) acquire(req *http.Request) (*turn, error) {
	ctx := req.Context()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	u := &turn{t: t, req: req, ctx: trip.Context{Info: trip.From(ctx)}, arrived: time.Now()}
	u.batch, u.retry = u.ctx.Info.Batch && !u.ctx.Info.Progress.Hurried(), !u.ctx.Info.FirstTry.IsZero()
	u.limit, u.view.key = trip.Deadline(ctx), t.cfg.Key(req.URL)
	if most := cmp.Or(u.ctx.Info.FirstTry, u.arrived).Add(t.cfg.MaxWait); t.cfg.MaxWait > 0 && !u.misses(most) {
		u.limit = most
	}
	g, expected, err := t.enter(u.view.key, &u.waiter, u.arrived)
	if err != nil {
		return nil, err
	}
	u.g = g
	taken := false
	defer func() {
		if !taken {
			u.leave()
		}
	}()
	for !taken && err == nil {
		var active bool
		if active, err = u.isActive(); active {
			taken, err = u.try(ctx)
		} else if err == nil {
			u.ctx.Info.Progress.Queued(expected)
			err = u.sleep(ctx, u.limit, nil)
		}
	}
	if err != nil {
		return nil, u.explain(ctx, err)
	}
	u.ctx.Info.Progress.Started(u.view.asked)
	return u, nil
}

var errOutOfTime = errors.New("out of time")

// isActive reports whether u is the one to watch the store. It steps back for
// a more urgent request that has come meanwhile.
func (u *turn) isActive() (bool, error) {
	u.t.mu.Lock()
	defer u.t.mu.Unlock()
	if u.err != nil {
		return false, u.err
	}
	if u.g.active == &u.waiter {
		if u.g.first() == &u.waiter {
			return true, nil
		}
		u.t.handOver(u.g)
	}
	if !u.limit.IsZero() && !time.Now().Before(u.limit) {
		return false, errOutOfTime
	}
	return false, nil
}

// try takes the turn if it is due, and otherwise waits until it may be.
func (u *turn) try(ctx context.Context) (taken bool, err error) {
	t, v := u.t, &u.view
	if err := t.load(ctx, v); err != nil {
		return false, err
	}
	if v.lease != 0 && v.owner == t.id {
		// Ours, yet nothing of ours is in flight: a write whose answer was lost.
		v.ended, v.lease, v.dirty = v.now, 0, true
	}
	if u.ctx.Info.CrawlDelay > 0 {
		if d := v.delayOf(u.req.URL, u.ctx.Info.CrawlDelay, u.ctx.Info.CrawlDelayUntil); d.until > v.now && !v.covers(d) {
			v.setDelay(d)
			v.dirty = true
		}
	}
	next := max(v.now, v.nextTurn(&t.cfg, v.now))
	if next == v.now && !v.setting.Off && v.isFirst(t.id) {
		return u.start(ctx)
	}

	u.dropSlot()
	late := u.misses(v.local(next))
	if v.dirty || !late && !v.setting.Off && v.queue(t.id, u.batch, next) {
		if saved, err := t.save(ctx, v); !saved {
			return false, err
		}
	}
	t.mu.Lock()
	t.learn(u.g, v)
	err = u.err
	t.mu.Unlock()
	switch {
	case err != nil:
		return false, err
	case late:
		return false, errOutOfTime
	case next == v.now && v.isFirst(t.id):
		return false, nil
	}
	pause := next.sub(v.now)
	if t.cfg.Store != nil {
		// A gap follows another process's turn, so looking half a gap into it loses no time.
		if half := max(v.gap(&t.cfg, v.now)/2, fastestPoll); v.lease != 0 {
			pause = half
		} else if !v.isFirst(t.id) {
			pause += half
		}
		pause = min(pause, slowestPoll)
	}
	u.ctx.Info.Progress.Queued(v.local(next))
	return false, u.sleep(ctx, v.asked.Add(pause), nil)
}

// start takes a turn that is due, unless the request is no longer wanted.
func (u *turn) start(ctx context.Context) (taken bool, err error) {
	t, v := u.t, &u.view
	if !u.slot {
		select {
		case t.slots <- struct{}{}:
			u.slot = true
		default:
			if u.misses(v.asked.Add(1)) {
				return false, errOutOfTime
			}
			u.ctx.Info.Progress.Queued(v.asked)
			return false, u.sleep(ctx, u.limit, t.slots)
		}
	}
	if u.waited && t.cfg.Recheck != nil {
		if err := t.cfg.Recheck(u.req); err != nil {
			return false, err
		}
		v.advance()
	}
	if err := ctx.Err(); err != nil {
		return false, err
	}
	v.take(t.id, v.now.add(t.cfg.Timeout+leaseSlack))
	if saved, err := t.save(ctx, v); !saved {
		return false, err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.remove(&u.waiter)
	if u.batch || u.g.batch.length == 0 {
		u.g.passed = 0
	} else {
		u.g.passed++
	}
	u.g.inFlight = true
	t.learn(u.g, v)
	return true, nil
}

// sleep waits for a poke, for until if that is not zero, or for one of slots if that is not nil.
func (u *turn) sleep(ctx context.Context, until time.Time, slots chan<- struct{}) error {
	u.waited = true
	if u.wake == nil {
		u.t.mu.Lock()
		u.wake = make(chan struct{}, 1)
		u.t.mu.Unlock()
		return nil // a poke may have been missed, so look again first
	}
	if slots == nil {
		u.dropSlot()
	}
	var timeUp <-chan time.Time
	if !until.IsZero() {
		timer := time.NewTimer(time.Until(until))
		defer timer.Stop()
		timeUp = timer.C
	}
	select {
	case <-u.wake:
	case <-timeUp:
	case slots <- struct{}{}:
		u.slot = true
	case <-ctx.Done():
		return ctx.Err()
	}
	return nil
}

func (u *turn) dropSlot() {
	if u.slot {
		u.slot = false
		<-u.t.slots
	}
}

// explain turns the end of a wait into the caller's error.
func (u *turn) explain(ctx context.Context, err error) error {
	u.t.mu.Lock()
	defer u.t.mu.Unlock()
	switch {
	case errors.Is(err, ErrUnavailable):
		u.t.dismissAll(u.g, err) // each would find out the same, one time-out after another
	case errors.Is(err, errOutOfTime), errors.Is(err, context.DeadlineExceeded) && ctx.Err() != nil:
		tooLong := u.g.tooLong(u.g.turnOf(false, 0, time.Now()))
		tooLong.cause = ctx.Err()
		return tooLong
	}
	return err
}

// leave takes u out of the queue without a turn.
func (u *turn) leave() {
	t := u.t
	u.dropSlot()
	t.mu.Lock()
	t.remove(&u.waiter)
	unqueue := u.g.active == &u.waiter && t.handOver(u.g) && u.g.ticketed && !errors.Is(u.err, ErrUnavailable)
	t.mu.Unlock()
	if unqueue {
		// If this fails the ticket lapses by itself.
		_ = t.update(context.WithoutCancel(u.req.Context()), u.g.key, func(v *view) { v.unqueue(t.id) })
	}
}
