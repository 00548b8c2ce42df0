package hostlimit

import (
	"cmp"
	"net/http"
	"slices"
	"time"
)

// A 429 makes the gap half as long again. Only trying can tell when the site's
// limit has lifted, so the slower pace holds for slowFor and then eases off over
// easeFor. A 429 on the way down, or within slowMemory after, restores the pace
// that worked. A site that keeps its limit thus sees one 429 in about nine minutes.
const (
	leastSlow  = time.Second
	mostSlow   = 5 * time.Minute
	slowFor    = 8 * time.Minute
	easeFor    = time.Minute
	slowMemory = 30 * time.Minute
)

const (
	// strikeMemory is how long a run of 429s is remembered when no other answer ends it.
	strikeMemory = 24 * time.Hour
	// linger keeps a record a little longer than it is owed, so that the
	// Crawl-delay in the answer that has just ended still finds it.
	linger = 2 * time.Second
	// longest bounds every duration in a record, far from overflow.
	longest = 365 * 24 * time.Hour
	// mostDelays bounds a record, whatever the number of ports that a host answers on.
	mostDelays = 8
)

// usualGap is the gap that the policy, robots.txt and the operator ask for.
func (r *record) usualGap(cfg *Config) time.Duration {
	var asked time.Duration
	for _, d := range r.delays {
		asked = max(asked, d.length)
	}
	if cfg.MaxCrawlDelay > 0 {
		asked = min(asked, cfg.MaxCrawlDelay)
	}
	if cfg.AddCrawlDelay {
		asked += cfg.Gap
	}
	return max(cfg.Gap, asked, r.setting.Gap)
}

// gap is the gap in force, with any slowing after a 429.
func (r *record) gap(cfg *Config, now instant) time.Duration {
	usual := r.usualGap(cfg)
	eased := now.sub(r.slowed) - slowFor
	switch {
	case r.slow <= usual || eased >= easeFor:
		return usual
	case eased <= 0:
		return r.slow
	}
	return r.slow - time.Duration(float64(r.slow-usual)*float64(eased)/float64(easeFor))
}

// nextTurn is the earliest time for the next request. While one is in flight it is a lower bound.
func (r *record) nextTurn(cfg *Config, now instant) instant {
	ended := r.ended
	if r.lease != 0 {
		ended = max(ended, now)
	}
	return max(ended.add(r.gap(cfg, now)), r.held)
}

// age drops what has lapsed.
func (r *record) age(now instant) {
	if r.lease != 0 && r.lease <= now {
		r.ended, r.lease = max(r.ended, r.lease), 0 // its owner has died or hangs: the gap starts then
	}
	// A delay still spaces the request after the last one that it covered.
	r.delays = slices.DeleteFunc(r.delays, func(d delay) bool { return d.until < min(r.ended, now) })
	r.tickets = slices.DeleteFunc(r.tickets, func(t ticket) bool { return t.until < now })
	if r.slow > 0 && now.sub(r.slowed) > slowFor+easeFor+slowMemory {
		r.slow = 0
	}
}

// answered notes the status of an answer, and the wait that it asked for.
func (r *record) answered(cfg *Config, now instant, status int, wait time.Duration) {
	if wait > 0 {
		r.held = max(r.held, now.add(wait))
	}
	if status != http.StatusTooManyRequests {
		r.strikes = 0
		return
	}
	if r.strikes >= cfg.CoolDownAfter && now.sub(r.slowed) > cfg.CoolDown {
		r.strikes = 0 // that run was paid for long ago
	}
	if r.strikes++; r.strikes >= cfg.CoolDownAfter {
		r.held = max(r.held, now.add(cfg.CoolDown))
	}
	// Only the first of a run tells of our pace. The others are retries, which holds space out.
	if gap := r.gap(cfg, now); r.strikes == 1 && gap >= r.slow {
		most := mostSlow
		if cfg.MaxWait > 0 {
			most = min(most, cfg.MaxWait/2) // or no caller could wait for the next turn
		}
		r.slow = min(max(gap+gap/2, leastSlow), most)
	}
	r.slowed = max(now, r.held)
}

// setDelay replaces the Crawl-delay of an origin.
func (r *record) setDelay(d delay) {
	r.delays = slices.DeleteFunc(r.delays, func(old delay) bool { return old.origin == d.origin })
	if d.length > 0 {
		d.length = min(d.length, longest)
		r.delays = append(r.delays, d)
	}
	if len(r.delays) > mostDelays {
		slices.SortFunc(r.delays, func(a, b delay) int { return cmp.Compare(b.length, a.length) })
		r.delays = r.delays[:mostDelays]
	}
}

// covers reports whether the record has this origin's delay, or one as long.
func (r *record) covers(d delay) bool {
	return slices.ContainsFunc(r.delays, func(old delay) bool { return old.origin == d.origin || old.length >= d.length })
}

// lifetime is how long the host is owed something, or zero for ever.
func (r *record) lifetime(cfg *Config, now instant) time.Duration {
	if r.setting != (Setting{}) {
		return 0
	}
	gap := r.gap(cfg, now)
	end := max(now, max(r.ended, r.lease).add(gap), r.held)
	if r.slow > 0 {
		end = max(end, r.slowed.add(slowFor+easeFor+slowMemory))
	}
	if r.strikes > 0 {
		end = max(end, r.slowed.add(strikeMemory))
	}
	for _, d := range r.delays {
		end = max(end, d.until)
	}
	for _, t := range r.tickets {
		end = max(end, t.until)
	}
	return end.sub(now) + linger
}

// reason says, for a person, why the next turn is not now.
func (r *record) reason(cfg *Config, now instant) string {
	switch {
	case r.held > now && r.strikes >= cfg.CoolDownAfter:
		return "is being left alone after too many 429 answers in a row"
	case r.held > now:
		return "is busy and needs a pause"
	}
	return reasonPace
}

const reasonPace = "has no turn free in time at the pace that we keep"
