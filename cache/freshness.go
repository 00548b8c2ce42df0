package cache

import (
	"net/http"
	"time"
)

const (
	// maxGuess caps a lifetime that is guessed from Last-Modified.
	maxGuess = 24 * time.Hour
	// staleKeep is how long a stale entry is kept, to be revalidated or to stand in for a host that is down.
	staleKeep = 24 * time.Hour
)

// factsOf reads a response's age and lifetime (RFC 9111 section 4.2), and whether it may be stored (section 3).
func (t *Transport) factsOf(resp *http.Response, sent, received time.Time) facts {
	h, cc := resp.Header, parseDirectives(resp.Header)
	f := facts{
		received:             received,
		status:               resp.StatusCode,
		staleWhileRevalidate: cc.staleWhileRevalidate.Duration,
		staleIfError:         cc.staleIfError.Duration,
	}
	date, ok := t.dates.parse(first(h, "Date"))
	if !ok {
		date = received
	}
	age, _ := cutMember(first(h, "Age"))
	f.age = max(span(date, received), deltaSeconds(age)+span(sent, received))

	allowed := true
	switch {
	case cc.maxAge.given:
		f.lifetime = cc.maxAge.Duration
	case len(h["Expires"]) > 0:
		if expires, ok := parseDate(h["Expires"][0]); ok {
			f.lifetime = span(date, expires)
		}
	case cc.public || cc.private || guessable(f.status):
		if modified, ok := parseDate(first(h, "Last-Modified")); ok {
			f.lifetime = min(span(modified, date)/10, maxGuess)
		}
	default:
		allowed = false
	}
	forbidden := cc.noStore
	if cc.mustUnderstand { // section 5.2.2.3
		forbidden = http.StatusText(f.status) == ""
	}
	// A caller that comes back when it was told to must reach the site, whatever max-age a CDN has added.
	passing := f.status >= 400 && len(h["Retry-After"]) > 0
	f.mark(flagForcedOnly, !allowed || forbidden || passing || neverStored(f.status))
	f.mark(flagNoCache, cc.noCache)
	f.mark(flagMustRevalidate, cc.mustRevalidate)
	f.mark(flagValidator, first(h, "Etag") != "" || first(h, "Last-Modified") != "")
	return f
}

// span is the time from one moment to another, kept within what an age or a lifetime can be.
func span(from, to time.Time) time.Duration { return min(max(to.Sub(from), 0), maxDelta) }

// guessable lists the statuses that are heuristically cacheable (RFC 9110 section 15.1).
func guessable(status int) bool {
	switch status {
	case 200, 203, 204, 300, 301, 308, 404, 405, 410, 414, 501:
		return true
	}
	return false
}

// neverStored lists the statuses that are no whole answer, and those of RFC 6585.
func neverStored(status int) bool {
	switch status {
	case 206, 304, 412, 416, 428, 429, 431, 511:
		return true
	}
	return status < 200
}

// forcible lists the statuses that a forced lifetime covers.
func forcible(status int) bool {
	switch status {
	case 200, 301, 302, 303, 307, 308:
		return true
	}
	return false
}

func (f *facts) ageAt(now time.Time) time.Duration { return f.age + span(f.received, now) }

// staleBy is how long ago the entry went stale. It is negative for a fresh one.
func (f *facts) staleBy(now time.Time) time.Duration { return f.ageAt(now) - f.lifetime }

// forced reports whether the forced lifetime covers an entry.
func (t *Transport) forced(f *facts, now time.Time) bool {
	return forcible(f.status) && span(f.received, now) < t.lifetime
}

// mayGoStale reports whether there is any case in which an entry is used stale (section 4.2.4).
func (t *Transport) mayGoStale(f *facts) bool {
	return !t.noStale && !f.has(flagNoCache|flagMustRevalidate|flagForcedOnly)
}

// keepFor returns how long a new entry is of use. If that is not positive, it is not stored.
func (t *Transport) keepFor(f *facts, q *query) (keep time.Duration) {
	if outage := t.noStale && f.status >= 500; !outage && !f.has(flagForcedOnly) && !q.wants.noStore {
		if !f.has(flagNoCache) {
			keep = f.lifetime - f.age
		}
		permitted := max(f.staleWhileRevalidate, f.staleIfError)
		if t.mayGoStale(f) && f.lifetime+permitted > 0 {
			keep = max(keep, 0) + max(permitted, staleKeep)
		} else if f.has(flagValidator) {
			keep = max(keep, 0) + staleKeep
		}
	}
	if forcible(f.status) {
		keep = max(keep, t.lifetime)
	}
	if t.forget {
		keep = min(keep, t.lifetime)
	}
	return keep
}

// alive reports whether a stored entry still exists for this Transport. The
// store may be late in dropping it, and its writer may have had other settings.
func (t *Transport) alive(f *facts, now time.Time) bool {
	held := span(f.received, now)
	return held < f.keep && (!t.forget || held < t.lifetime) && (!f.has(flagForcedOnly) || t.forced(f, now))
}

// A verdict says what a stored entry is good for.
type verdict int

const (
	askOrigin verdict = iota
	useFresh
	useStale
	useStaleAndRefresh
)

// judge decides whether an entry answers q without the origin (section 4).
func (t *Transport) judge(f *facts, q *query, now time.Time) verdict {
	staleBy := f.staleBy(now)
	switch {
	case t.forced(f, now):
		return useFresh
	case f.has(flagNoCache | flagForcedOnly), q.refuses(f, now):
		return askOrigin
	case staleBy < 0:
		return useFresh
	case !t.mayGoStale(f):
		return askOrigin
	case staleBy < q.wants.maxStale.Duration:
		return useStale
	case staleBy < f.staleWhileRevalidate && !q.wants.onlyIfCached:
		return useStaleAndRefresh
	}
	return askOrigin
}
