package cache

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// refreshTimeout bounds a revalidation that nobody waits for.
const refreshTimeout = time.Minute

// hasStale reports whether the store had a copy that may stand in for the origin's answer.
func (d *download) hasStale(now time.Time) bool {
	f := &d.held.facts
	return d.held.found && d.t.mayGoStale(f) && d.t.alive(f, now) && !d.refuses(f, now)
}

// staleOnError reports whether err means that the host cannot be reached, and
// a stale copy may be used for that (RFC 9111 section 4.2.4).
func (d *download) staleOnError(err error) bool {
	return d.hasStale(time.Now()) && d.Err() == nil &&
		!errors.Is(err, trip.ErrOurs) && !errors.Is(err, trip.ErrNoTurn) && !errors.Is(err, trip.ErrChallenge)
}

// staleOnStatus applies stale-if-error (RFC 5861 section 4).
func (d *download) staleOnStatus(status int) bool {
	switch status {
	case http.StatusInternalServerError, http.StatusBadGateway, http.StatusServiceUnavailable, http.StatusGatewayTimeout:
		now := time.Now()
		return d.hasStale(now) && d.held.staleBy(now) < max(d.held.staleIfError, d.wants.staleIfError.Duration)
	}
	return false
}

// refreshLater revalidates the stored copy in the background (RFC 5861 section 3).
func (d *download) refreshLater() {
	t, key := d.t, d.held.key
	if _, busy := t.refreshing.LoadOrStore(key, true); busy {
		return
	}
	info := trip.Info{Batch: true, Types: trip.From(d.Context).Types}
	ctx, cancel := context.WithTimeout(trip.With(t.open, info), refreshTimeout)
	q := query{req: d.req.Clone(ctx), key: d.key, wants: directives{noCache: true}}
	delete(q.req.Header, "If-None-Match")
	delete(q.req.Header, "If-Modified-Since")
	go func() {
		defer t.refreshing.Delete(key)
		defer cancel()
		// After a failure the copy stays as it is, and its next use tries again.
		refresh, _ := t.newDownload(q).run(ctx)
		refresh.discard()
	}()
}
