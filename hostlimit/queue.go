package hostlimit

import (
	"time"
)

// A gate is the queue for one host in this process. All of it is under Transport.mu.
//
// One waiter is active: it alone watches the store and the clock, and it stays
// active through its turn. The others sleep until they are poked.
type gate struct {
	key           string
	urgent, batch line
	passed        int // turns that went to urgent requests while batch work waited
	active        *waiter
	inFlight      bool
	broken        error // set while the end of the last turn cannot be written

	// What the record said when it was last seen.
	next     time.Time
	gap      time.Duration
	held     instant
	reason   string
	ticketed bool
}

// A waiter is a request in a line.
type waiter struct {
	prev, next *waiter
	line       *line
	batch      bool
	retry      bool          // it has queued once, so it goes to the front
	limit      time.Time     // the latest turn that is of use; zero for any
	wake       chan struct{} // made when it first has to wait
	err        error         // why it was dismissed
}

func (w *waiter) poke() {
	select {
	case w.wake <- struct{}{}:
	default:
	}
}

func (w *waiter) misses(turn time.Time) bool { return !w.limit.IsZero() && turn.After(w.limit) }

// A line is a list of waiters that any of them can leave in constant time.
type line struct {
	first, last *waiter
	length      int
}

func (l *line) push(w *waiter) {
	switch w.line = l; {
	case l.first == nil:
		l.first, l.last = w, w
	case w.retry:
		w.next, l.first.prev, l.first = l.first, w, w
	default:
		w.prev, l.last.next, l.last = l.last, w, w
	}
	l.length++
}

func (l *line) remove(w *waiter) {
	if w.prev != nil {
		w.prev.next = w.next
	} else {
		l.first = w.next
	}
	if w.next != nil {
		w.next.prev = w.prev
	} else {
		l.last = w.prev
	}
	w.prev, w.next, w.line = nil, nil, nil
	l.length--
}

// first returns whose turn is next.
func (g *gate) first() *waiter {
	if g.urgent.first == nil || g.batch.first != nil && g.passed >= mostPassed {
		return g.batch.first
	}
	return g.urgent.first
}

// turnOf estimates the turn of a request with so many before it in its own
// line. It is a lower bound, as it counts no time for the answers.
func (g *gate) turnOf(batch bool, before int, now time.Time) time.Time {
	if batch {
		before += min(g.urgent.length, mostPassed*(before+1)-min(g.passed, mostPassed))
	} else {
		before += min(g.batch.length, (before+g.passed)/mostPassed)
	}
	next := now
	if g.inFlight {
		next = now.Add(g.gap)
	}
	if g.next.After(next) {
		next = g.next
	}
	return next.Add(time.Duration(min(float64(before)*float64(g.gap), float64(longest))))
}

func (g *gate) tooLong(turn time.Time) *WaitError {
	return &WaitError{Host: g.key, RetryAt: turn, Reason: g.reason}
}

// enter puts w in the line for key, unless its wait is sure to be too long.
func (t *Transport) enter(key string, w *waiter, now time.Time) (g *gate, turn time.Time, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return nil, turn, errClosed
	}
	g, busy := t.gates[key]
	if !busy {
		g = &gate{key: key, gap: t.cfg.Gap, reason: reasonPace, active: w}
	}
	l := &g.urgent
	if w.batch {
		l = &g.batch
	}
	before := l.length
	if w.retry {
		before = 0
	}
	turn = g.turnOf(w.batch, before, now)
	switch {
	case g.broken != nil:
		return nil, turn, g.broken
	case t.waiting >= t.cfg.MaxWaiting:
		return nil, turn, &WaitError{Host: key, RetryAt: turn.Add(g.gap), Reason: "cannot be queued for: too many requests are waiting"}
	case !busy:
		t.gates[key] = g
	case w.misses(turn):
		return nil, turn, g.tooLong(turn)
	default:
		w.wake = make(chan struct{}, 1)
	}
	l.push(w)
	t.waiting++
	return g, turn, nil
}

// remove takes w out of its line, if it is in one. The caller holds t.mu.
func (t *Transport) remove(w *waiter) {
	if w.line != nil {
		w.line.remove(w)
		t.waiting--
	}
}

// handOver makes the first waiter the active one, or forgets the gate if there
// is none, which it reports. The caller holds t.mu.
func (t *Transport) handOver(g *gate) (empty bool) {
	if g.active = g.first(); g.active != nil {
		g.active.poke()
		return false
	}
	delete(t.gates, g.key)
	return true
}

// dismiss ends w's wait with err. The caller holds t.mu.
func (t *Transport) dismiss(w *waiter, err error) {
	t.remove(w)
	w.err = err
	w.poke()
}

func (t *Transport) dismissAll(g *gate, err error) {
	for w := g.first(); w != nil; w = g.first() {
		t.dismiss(w, err)
	}
}

// learn notes what the record says, and dismisses those whose turn can no
// longer come in time. The caller holds t.mu.
func (t *Transport) learn(g *gate, v *view) {
	gap := v.gap(&t.cfg, v.now)
	slipped := gap > g.gap || v.held > max(g.held, v.now)
	g.next, g.gap, g.held = v.local(v.nextTurn(&t.cfg, v.now)), gap, v.held
	g.reason, g.ticketed = v.reason(&t.cfg, v.now), v.ticketOf(t.id) >= 0
	if v.setting.Off {
		t.dismissAll(g, offError(g.key))
	}
	if !slipped {
		return // the usual case, which must not cost a walk along the line
	}
	for _, l := range [...]*line{&g.urgent, &g.batch} {
		before := 0
		for w := l.first; w != nil; {
			behind := w.next
			if turn := g.turnOf(w.batch, before, v.asked); w.misses(turn) {
				t.dismiss(w, g.tooLong(turn))
			} else {
				before++
			}
			w = behind
		}
	}
}
