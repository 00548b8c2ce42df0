package robots

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/politefetch/politefetch/internal/flight"
	"github.com/politefetch/politefetch/internal/trip"
)

// Transport is an [http.RoundTripper] that sends only what robots.txt allows.
// It is safe for concurrent use, and runs no goroutine while idle.
type Transport struct {
	next    http.RoundTripper
	cfg     Config
	memory  *memory
	flights flight.Group[entry]
}

// NewTransport returns a Transport that sends allowed requests through next,
// or through [http.DefaultTransport] if next is nil.
func NewTransport(next http.RoundTripper, cfg Config) (*Transport, error) {
	if err := cfg.validate(); err != nil {
		return nil, err
	}
	if next == nil {
		next = http.DefaultTransport
	}
	if cfg.Via == nil {
		cfg.Via = next
	}
	cfg.TTL = cmp.Or(cfg.TTL, defaultTTL)
	cfg.RetryUnreachable = cmp.Or(cfg.RetryUnreachable, defaultRetryUnreachable)
	t := &Transport{next: next, cfg: cfg, memory: newMemory(cmp.Or(cfg.MaxBytes, defaultMaxBytes))}
	t.flights.Finish = true
	return t, nil
}

var errNotHTTP = fmt.Errorf("%w: robots.txt governs only http and https URLs that name a host", trip.ErrOurs)

// RoundTrip first loads the origin's robots.txt if it has no fresh copy, with
// the User-Agent of req and none of its other headers. It then sends req, with
// any "." and ".." in its path resolved, or returns a [*DisallowedError] or an
// [*UnreachableError].
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	o, ok := originOf(req.URL)
	if !ok {
		return trip.Refuse(req, errNotHTTP)
	}
	ctx := req.Context()
	info := trip.From(ctx)
	s, err := t.standing(req, o, info.RobotsSince)
	if err != nil {
		return trip.Refuse(req, err)
	}
	v := s.verdict(targetOf(req.URL))
	if err := t.report(req, v); err != nil {
		return trip.Refuse(req, err)
	}

	u, delay := withoutDotSegments(req.URL), s.rules.delay()
	if delay > 0 {
		info.CrawlDelay, info.CrawlDelayUntil = delay, s.until
		ctx = trip.With(ctx, info)
	}
	if delay > 0 || u != req.URL {
		req = req.WithContext(ctx)
		req.URL = u
	}
	return t.next.RoundTrip(req)
}

// Recheck is for a layer below that has kept req waiting, to call just before
// it sends it. If Recheck returns an error, that layer should return it and send
// nothing: the rules have changed and now disallow req, or req asks for a
// robots.txt that has been loaded meanwhile. Recheck makes no request.
func (t *Transport) Recheck(req *http.Request) error {
	if d, ok := req.Context().Value(downloadKey{t}).(*download); ok {
		if d.findAnswer() {
			return errAnswered
		}
		return nil
	}
	o, _ := originOf(req.URL)
	e, to := t.memory.get(o), targetOf(req.URL)
	if e.rules.allows(to) || t.forgotten(e, time.Now()) {
		return nil
	}
	return t.report(req, e.rules.verdict(to))
}

// Size returns how many bytes of rules are in memory: [Config.MaxBytes] at most.
func (t *Transport) Size() int64 {
	t.memory.mu.Lock()
	defer t.memory.mu.Unlock()
	return t.memory.size
}

// report tells OnVerdict, and returns the error that goes with v.
func (t *Transport) report(req *http.Request, v Verdict) error {
	if t.cfg.OnVerdict != nil {
		t.cfg.OnVerdict(req, v)
	}
	if v.Allowed {
		return nil
	}
	u := *req.URL
	u.User = nil
	return &DisallowedError{URL: u.String(), Verdict: v}
}

// standing returns what holds for an origin, loading its file if need be.
func (t *Transport) standing(req *http.Request, o origin, since time.Time) (standing, error) {
	now := time.Now()
	if since.After(now) {
		since = now
	}
	e := t.memory.get(o)
	if t.answers(e, since, now) && !t.mustTell(e) {
		return t.judge(o, e, since, now)
	}
	return t.await(req, o, since, now)
}

// await starts or joins the one load of an origin's file.
func (t *Transport) await(req *http.Request, o origin, since, now time.Time) (standing, error) {
	userAgent := slices.Clone(req.Header["User-Agent"]) // the download may outlive this caller
	for {
		e, joined, err := t.flights.Do(req.Context(), o.String(), func(ctx context.Context) (entry, error) {
			return t.load(ctx, o, since, userAgent)
		})
		if err != nil {
			return standing{}, err
		}
		// Whoever began the flight may have been content with an older copy.
		if !joined || t.answers(e, since, now) {
			return t.judge(o, e, since, now)
		}
	}
}

// load returns an entry that answers, and sees that OnCrawlDelay has heard of it.
func (t *Transport) load(ctx context.Context, o origin, since time.Time, userAgent []string) (entry, error) {
	now := time.Now()
	e, ok := t.lookUp(ctx, o, since)
	if !ok {
		var err error
		if e, err = t.download(ctx, o, since, userAgent); err != nil {
			return entry{}, err
		}
	}
	if !t.mustTell(e) {
		return e, nil
	}
	// If nothing may be read, there is nothing to pace.
	if s, stop := t.judge(o, e, since, now); stop == nil {
		if err := t.cfg.OnCrawlDelay(ctx, o.url(""), s.rules.delay(), s.until); err != nil {
			return entry{}, &delayError{o, err}
		}
		t.memory.markTold(o, e)
	}
	return e, nil
}

// remember merges news into memory, and returns the origin's entry. The
// Crawl-delay of a file that is dropped for good ends now, as if its TTL had: the
// gap that is owed still holds, and the gate need not keep a record for a day.
func (t *Transport) remember(ctx context.Context, o origin, news entry) entry {
	e, lapsed := t.memory.add(o, news)
	if t.cfg.Store == nil && t.cfg.OnCrawlDelay != nil {
		for dropped, delay := range lapsed {
			_ = t.cfg.OnCrawlDelay(ctx, dropped.url(""), delay, time.Now()) // or else it holds as long as it was to
		}
	}
	return e
}

func (t *Transport) mustTell(e entry) bool { return e.untold && t.cfg.OnCrawlDelay != nil }
