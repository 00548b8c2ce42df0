package hostlimit

import (
	"slices"
	"time"
)

// Processes that share a store queue in the record. Racing for the turn
// instead would starve the one that is furthest from the store.

const (
	// ticketGrace is how long a ticket outlives the turn that it waits for,
	// and so the longest that a dead process's ticket holds up the others.
	ticketGrace = 3 * time.Second
	// mostPassed is how many turns go to others while batch work is next in line.
	mostPassed = 3
)

func (r *record) ticketOf(owner uint64) int {
	return slices.IndexFunc(r.tickets, func(t ticket) bool { return t.owner == owner })
}

// isFirst reports whether the next turn is owner's to take.
func (r *record) isFirst(owner uint64) bool {
	if len(r.tickets) == 0 {
		return true
	}
	first := r.tickets[0]
	if first.batch && first.passed < mostPassed {
		if i := slices.IndexFunc(r.tickets, func(t ticket) bool { return !t.batch }); i >= 0 {
			first = r.tickets[i]
		}
	}
	return first.owner == owner
}

// queue takes or renews owner's ticket for a turn expected at next, and reports
// whether the record has changed. A process that has the host to itself takes none.
func (r *record) queue(owner uint64, batch bool, next instant) bool {
	i := r.ticketOf(owner)
	if i < 0 {
		if len(r.tickets) == 0 && (r.owner == owner || r.owner == 0) {
			return false
		}
		r.tickets = append(r.tickets, ticket{owner: owner, batch: batch, until: next.add(ticketGrace)})
		return true
	}
	t := &r.tickets[i]
	if left := t.until.sub(next); t.batch == batch && left > ticketGrace/2 && left <= 2*ticketGrace {
		return false
	}
	t.batch, t.until = batch, next.add(ticketGrace)
	return true
}

// unqueue gives up owner's ticket, and returns the place that it had, or -1.
func (r *record) unqueue(owner uint64) int {
	i := r.ticketOf(owner)
	if i >= 0 {
		r.tickets = slices.Delete(r.tickets, i, i+1)
	}
	return i
}

// take starts owner's turn.
func (r *record) take(owner uint64, lease instant) {
	for i := range max(r.unqueue(owner), 0) {
		r.tickets[i].passed++
	}
	r.owner, r.lease = owner, lease
}
