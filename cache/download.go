package cache

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

// A download finds the answer to one query, in the store or at the origin, for
// all who share it. It is the context of the request that it sends, which is how
// [Transport.Recheck] finds it.
type download struct {
	context.Context
	query
	t     *Transport
	out   http.Request // what query.req points to
	url   url.URL
	began time.Time
	held  slot // what the store had then

	packed []byte // if not nil, the form in which to store the body

	// The result.
	answer entry
	use    trip.CacheUse
	own    *http.Response // if not nil, the answer as the caller that started the download gets it
	stream *stream        // if not nil, the body, which is too large to share
}

type downloadKey struct{ t *Transport }

// Value implements [context.Context].
func (d *download) Value(key any) any {
	if k, ok := key.(downloadKey); ok && k.t == d.t {
		return d
	}
	return d.Context.Value(key)
}

func (t *Transport) newDownload(q query) *download {
	d := &download{t: t, query: q}
	d.out = *q.req.WithContext(d)
	d.out.Cancel = nil //nolint:staticcheck // http.Client still sets it, and one caller's time limit must not end the download for all
	if q.req.Context().Done() != nil {
		// The caller may leave, and reuse its request, while others still wait.
		d.url = *q.req.URL
		d.out.URL, d.out.Header = &d.url, q.req.Header.Clone()
	}
	d.req = &d.out
	return d
}

func (d *download) run(ctx context.Context) (*download, error) {
	d.Context, d.began = ctx, time.Now()
	d.held = d.t.lookup(ctx, &d.query, d.began)
	v := askOrigin
	if d.held.found {
		v = d.t.judge(&d.held.facts, &d.query, d.began)
	}
	switch {
	case v == useFresh:
		d.answer, d.use = d.held.entry, trip.CacheHit
	case v != askOrigin:
		d.answer, d.use = d.held.entry, trip.CacheStale
		if v == useStaleAndRefresh {
			d.refreshLater()
		}
	case d.wants.onlyIfCached: // RFC 9111 section 5.2.1.7
		d.accept(&http.Response{
			StatusCode: http.StatusGatewayTimeout, Status: "504 Gateway Timeout",
			Proto: "HTTP/1.1", ProtoMajor: 1, ProtoMinor: 1, Header: http.Header{},
		}, nil, trip.CacheMiss)
	default:
		if err := d.fetch(); err != nil {
			return d, d.recoverFrom(err)
		}
	}
	return d, nil
}

// fetch asks the origin.
func (d *download) fetch() error {
	out := d.req
	validating := d.held.found && d.held.has(flagValidator) && !conditional(out)
	if validating {
		out = out.WithContext(d)
		out.Header = withValidators(out.Header, d.held.response(out).Header)
	}
	resp, err := d.t.next.RoundTrip(out)
	if err != nil {
		return err
	}
	var data []byte
	var rest io.ReadCloser
	if d.t.streams(out, resp) {
		rest = resp.Body
	} else if data, rest, err = body.Load(resp.Body, d.t.maxBody); err != nil {
		return err
	}

	switch {
	case rest != nil:
		d.stream = &stream{ReadCloser: rest, download: d.Context}
		d.accept(resp, nil, trip.CacheMiss)
		d.save(false)
	case resp.StatusCode == http.StatusNotModified && d.held.found:
		d.notModified(resp, validating)
	case d.staleOnStatus(resp.StatusCode):
		d.answer, d.use = d.held.entry, trip.CacheStale
	default:
		if d.t.inMemory {
			d.packed = body.Packed(resp.Body)
		}
		d.accept(resp, data, trip.CacheMiss)
		d.save(int64(len(data)) <= d.t.maxBody)
	}
	return nil
}

// streams reports whether a body is known not to fit, or never to end, before any of it is read.
func (t *Transport) streams(req *http.Request, resp *http.Response) bool {
	if _, loaded := body.Bytes(resp.Body); loaded || req.Method == http.MethodHead {
		return false
	}
	return resp.ContentLength > t.maxBody || strings.HasPrefix(first(resp.Header, "Content-Type"), "text/event-stream")
}

// accept makes resp, whose body is data, the answer.
func (d *download) accept(resp *http.Response, data []byte, use trip.CacheUse) {
	sent := d.began
	if p := trip.From(d.Context).Progress; p != nil && p.StartedAt().After(sent) {
		sent = p.StartedAt() // waiting for a turn does not age a response
	}
	f := d.t.factsOf(resp, sent, time.Now())
	f.family = d.held.family
	d.answer, d.own, d.use = newEntry(d.req, resp, data, f), resp, use
	if loaded, ok := resp.Body.(*body.Buffer); ok {
		*loaded = *body.New(slices.Clip(data)) // saves an allocation
	} else {
		resp.Body = body.New(slices.Clip(data))
	}
}

// save stores the answer if it may be stored, and else drops the entry that it supersedes.
func (d *download) save(whole bool) {
	e := &d.answer
	e.keep = d.t.keepFor(&e.facts, &d.query)
	switch {
	case whole && e.keep > 0:
		if d.packed != nil {
			e = e.packedAs(d.packed)
		}
		d.t.write(d.Context, d.held.key, e)
	case d.held.found && e.status < 500 && !neverStored(e.status):
		d.t.remove(d.Context, d.held.key)
	}
}

// withValidators returns a copy of h that asks whether a response with the stored header is current (section 4.3.1).
func withValidators(h, stored http.Header) http.Header {
	if h = h.Clone(); h == nil {
		h = http.Header{}
	}
	if tag := first(stored, "Etag"); tag != "" {
		h["If-None-Match"] = []string{tag}
	}
	if modified := first(stored, "Last-Modified"); modified != "" {
		h["If-Modified-Since"] = []string{modified}
	}
	return h
}

// notModified handles a 304, which answers our validators or else the caller's.
func (d *download) notModified(resp *http.Response, ours bool) {
	renewed := d.held.response(d.req)
	if ours || sameValidator(resp.Header, renewed.Header) {
		update(renewed.Header, resp.Header)
		d.accept(renewed, d.held.body, trip.CacheRevalidated)
		d.save(true)
	}
	if !ours {
		d.accept(resp, nil, trip.CacheRevalidated)
	}
}

// sameValidator reports whether a 304 is about the stored response (section 4.3.4).
func sameValidator(notModified, stored http.Header) bool {
	for _, name := range [...]string{"Etag", "Last-Modified"} {
		if v := first(notModified, name); v != "" {
			return v == first(stored, name)
		}
	}
	return false
}

// update brings a stored header up to date with that of a 304 (section 3.2).
func update(stored, notModified http.Header) {
	delete(stored, "Age")
	delete(stored, "Date")
	for name, lines := range notModified {
		switch name {
		case "Content-Length", "Content-Encoding", "Content-Range": // they describe the stored bytes
		default:
			stored[name] = lines
		}
	}
}

// responseFor returns the answer for one of those who waited, or nil if it is not for them.
func (d *download) responseFor(req *http.Request, joined bool) (*http.Response, trip.CacheUse) {
	e := &d.answer
	if joined && (!e.selects(req) || e.has(flagVaryAll) && d.t.lifetime == 0) {
		d.discard() // the caller that started it may have left
		return nil, ""
	}
	if d.stream != nil && !d.stream.take(req.Context()) {
		return nil, ""
	}
	if d.own == nil {
		return e.storedResponse(req, time.Now()), d.use
	}
	resp, use := d.own, d.use
	if joined {
		resp, use = e.response(req), trip.CacheJoined
	}
	if d.stream != nil {
		resp.Body, resp.ContentLength = d.stream, d.own.ContentLength
	}
	resp.Request = req
	return resp, use
}

// Recheck is for a layer below the cache that makes requests wait, to call when
// the wait ends. If req is a download of this Transport and the store has
// gained its answer meanwhile, say from another process, Recheck returns an
// error. That layer should send nothing and return the error, wrapped or not:
// the Transport turns it into the answer. In every other case Recheck returns nil.
func (t *Transport) Recheck(req *http.Request) error {
	d, ok := req.Context().Value(downloadKey{t}).(*download)
	if !ok || !cacheable(req) || t.keyOf(req, methodOf(req), req.URL) != d.key {
		return nil
	}
	now := time.Now()
	s := t.lookup(req.Context(), &d.query, now)
	// What arrived during the wait is as good as a download that was joined.
	arrived := s.received.After(d.began) && !s.received.Equal(d.held.received)
	if s.found && (arrived || t.judge(&s.facts, &d.query, now) == useFresh) {
		return &answeredError{s.entry}
	}
	return nil
}

type answeredError struct{ entry entry }

func (*answeredError) Error() string { return "the cache has the answer by now" }
func (*answeredError) Unwrap() error { return trip.ErrOurs }

// recoverFrom finds an answer in spite of err, or returns err.
func (d *download) recoverFrom(err error) error {
	if answered, ok := errors.AsType[*answeredError](err); ok {
		d.answer, d.use = answered.entry, trip.CacheHit
	} else if d.staleOnError(err) {
		d.answer, d.use = d.held.entry, trip.CacheStale
	} else {
		return err
	}
	return nil
}
