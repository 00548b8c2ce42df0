// Package cache is a private HTTP cache (RFC 9111) that also lets many callers
// share one download. It works around any [http.RoundTripper].
//
// A request with Authorization, Cookie or Range passes through: it is neither
// cached nor shared. Set-Cookie is never stored.
package cache

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/flight"
	"github.com/politefetch/politefetch/internal/trip"
)

const defaultMaxBodyBytes = 16 << 20

// variantRounds is how many downloads of other variants a caller sits out. One
// at a time, the variants of a URL never compete for their places in the store.
const variantRounds = 8

// Config sets up a [Transport]. The zero value is a cache in memory that follows RFC 9111.
type Config struct {
	// Store holds the responses. The default is a [Memory] of 64 MiB.
	Store Store

	// Namespace keeps apart caches that share a Store. Requests with different
	// User-Agents are always kept apart.
	Namespace string

	// KeepFor, if set, is how long a 200 or a redirect is reused whatever the
	// headers of the response or of a request say, no-store and "Vary: *"
	// included. That departs from RFC 9111, to spare the site. A response whose
	// own headers allow longer is kept that long, unless Forget is set.
	KeepFor time.Duration

	// Forget makes KeepFor an upper limit too: nothing is stored for longer.
	Forget bool

	// NoStale rules out stale responses, so that a failure is reported as one,
	// and stores no 5xx, so that a recovery is too.
	// By default a stale copy stands in for a host that cannot be reached, and
	// stale-while-revalidate, stale-if-error and max-stale are honoured.
	NoStale bool

	// MaxBodyBytes is the size of the largest body that is stored or shared. A
	// larger one is streamed to its caller. The default is 16 MiB.
	MaxBodyBytes int64

	// OnError, if not nil, hears of each failure of the Store and each unreadable
	// value in it. To a request these are only misses. It may be called from any goroutine.
	OnError func(error)
}

// A Transport answers requests from its store where it can, and lets those that
// ask for the same thing at the same time share one download.
// It is safe for concurrent use.
type Transport struct {
	next            http.RoundTripper
	store           Store
	namespace       string
	lifetime        time.Duration
	forget, noStale bool
	maxBody         int64
	onError         func(error)

	// inMemory says that a lookup is too cheap to be worth sharing, and that no body can be damaged in the store.
	inMemory   bool
	ownStore   *Memory // nil if the store is the user's
	dates      dateMemo
	flights    flight.Group[*download]
	refreshing sync.Map // the keys being revalidated in the background
	open       context.Context
	shut       context.CancelFunc
}

// NewTransport returns a cache in front of next. A nil next means [http.DefaultTransport].
func NewTransport(next http.RoundTripper, c Config) (*Transport, error) {
	switch {
	case c.KeepFor < 0:
		return nil, errors.New("cache: KeepFor is negative")
	case c.Forget && c.KeepFor == 0:
		return nil, errors.New("cache: Forget needs a KeepFor, after which to forget")
	case c.MaxBodyBytes < 0:
		return nil, errors.New("cache: MaxBodyBytes is negative")
	}
	if next == nil {
		next = http.DefaultTransport
	}
	t := &Transport{
		next:      next,
		store:     c.Store,
		namespace: c.Namespace,
		lifetime:  min(c.KeepFor, maxDelta),
		forget:    c.Forget,
		noStale:   c.NoStale,
		maxBody:   min(cmp.Or(c.MaxBodyBytes, defaultMaxBodyBytes), 1<<62), // room to count one byte more
		onError:   c.OnError,
	}
	if t.store == nil {
		t.ownStore = NewMemory(0)
		t.store = t.ownStore
	}
	_, t.inMemory = t.store.(*Memory)
	t.flights.Discard = (*download).discard
	t.open, t.shut = context.WithCancel(context.Background())
	return t, nil
}

// Close stops revalidations in the background and empties the default store.
// It leaves a [Config.Store] open. It never fails.
func (t *Transport) Close() error {
	t.shut()
	if t.ownStore != nil {
		return t.ownStore.Close()
	}
	return nil
}

// RoundTrip implements [http.RoundTripper]. Unless the request passes through,
// it returns once it has the whole body, or more than [Config.MaxBodyBytes] of
// it, so a body that is cut short is an error. A response that comes from the
// store has an Age header.
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	info := trip.From(req.Context())
	resp, use, err := t.roundTrip(req, &info)
	if info.Observer != nil {
		info.Observer.Cache(use)
	}
	return resp, err
}

func (t *Transport) roundTrip(req *http.Request, info *trip.Info) (*http.Response, trip.CacheUse, error) {
	if !cacheable(req) {
		return t.passThrough(req)
	}
	ctx := req.Context()
	if err := ctx.Err(); err != nil {
		return nil, trip.CacheMiss, err
	}
	q := t.newQuery(req, info)
	if t.inMemory {
		now := time.Now()
		if s := t.lookup(ctx, &q, now); s.found && t.judge(&s.facts, &q, now) == useFresh {
			return s.storedResponse(req, now), trip.CacheHit, nil
		}
	}

	key := q.flightKey(info.Types)
	for range variantRounds {
		d, joined, err := t.flights.Do(ctx, key, t.newDownload(q).run)
		switch {
		case err != nil && joined:
			return nil, trip.CacheJoined, err
		case err != nil:
			return nil, trip.CacheMiss, err
		}
		if resp, use := d.responseFor(req, joined); resp != nil {
			return resp, use, nil
		}
		if d.answer.selects(req) {
			break // it is too large to share, or varies on "*"
		}
	}
	return t.alone(q)
}

// alone answers a query for which the answers of others are of no use.
func (t *Transport) alone(q query) (*http.Response, trip.CacheUse, error) {
	d, err := t.newDownload(q).run(q.req.Context())
	if err != nil {
		return nil, trip.CacheMiss, err
	}
	resp, use := d.responseFor(q.req, false)
	return resp, use, nil
}

func (t *Transport) passThrough(req *http.Request) (*http.Response, trip.CacheUse, error) {
	resp, err := t.next.RoundTrip(req)
	if err == nil && resp.StatusCode < 400 {
		t.invalidate(req, resp)
	}
	return resp, trip.CacheBypass, err
}

// storedResponse answers req from a stored entry, with a 304 if the caller has it already.
func (e *entry) storedResponse(req *http.Request, now time.Time) *http.Response {
	resp := e.response(req)
	resp.Header["Age"] = []string{strconv.FormatInt(int64(min(e.ageAt(now), maxDelta)/time.Second), 10)}
	if e.status == http.StatusOK && conditional(req) && unchanged(req, resp.Header) {
		resp.StatusCode, resp.Status = http.StatusNotModified, "304 Not Modified"
		resp.Body, resp.ContentLength = body.New(nil), 0
		delete(resp.Header, "Content-Length")
	}
	return resp
}
