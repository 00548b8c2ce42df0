package trip

import (
	"sync/atomic"
	"time"
)

// Progress tells those who share a download whether it is still queued, and
// tells the gate what the most demanding of them needs.
type Progress struct {
	turn     atomic.Pointer[time.Time]
	started  atomic.Int64 // Unix nanoseconds
	deadline atomic.Pointer[time.Time]
	urgent   atomic.Bool
}

// Queued records when the request expects its turn. It does nothing on a nil Progress.
func (p *Progress) Queued(turn time.Time) {
	if p != nil {
		p.turn.Store(&turn)
	}
}

// Started records when the wait ended. It does nothing on a nil Progress.
func (p *Progress) Started(at time.Time) {
	if p != nil {
		p.turn.Store(nil)
		p.started.Store(at.UnixNano())
	}
}

// StartedAt returns when the latest wait ended, or the zero time if none has.
func (p *Progress) StartedAt() time.Time {
	if n := p.started.Load(); n != 0 {
		return time.Unix(0, n)
	}
	return time.Time{}
}

// Turn returns when the request expects its turn, if it is queued.
func (p *Progress) Turn() (turn time.Time, queued bool) {
	if t := p.turn.Load(); t != nil {
		return *t, true
	}
	return time.Time{}, false
}

// Extend replaces the download's deadline, for a caller that can wait longer. The zero time is none.
func (p *Progress) Extend(deadline time.Time) { p.deadline.Store(&deadline) }

// Deadline returns the extended deadline, or else original.
func (p *Progress) Deadline(original time.Time) time.Time {
	if p != nil {
		if extended := p.deadline.Load(); extended != nil {
			return *extended
		}
	}
	return original
}

// Hurry records that a person now waits for what began as batch work.
func (p *Progress) Hurry() { p.urgent.Store(true) }

// Hurried reports whether Hurry was called. It is false for a nil Progress.
func (p *Progress) Hurried() bool { return p != nil && p.urgent.Load() }
