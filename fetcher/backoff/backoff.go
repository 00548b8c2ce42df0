// Package backoff tries a request again when the host says that it is busy,
// or when a connection is lost before any answer.
package backoff

import (
	"cmp"
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"syscall"
	"time"

	"github.com/politefetch/politefetch/internal/askedwait"
	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

// Config sets up a [Transport]. The zero value is ready to use.
type Config struct {
	// Retries is how often a request is tried again: 2 by default, never if negative.
	Retries int
	// Base is the first pause when the host names none; 2 seconds by default. It
	// doubles with each try, and up to half as much again is added at random.
	Base time.Duration
	// MaxWait is the longest pause before a retry; a minute by
	// default. If the host asks for more, or the caller's deadline would pass,
	// the busy answer is returned at once.
	MaxWait time.Duration

	// Hold, if not nil, leaves all waiting to a gate further down, so that a
	// pause holds for the whole host: pass the Hold method of a hostlimit.Transport.
	// It is called for each busy answer that names no wait, the last one too.
	Hold func(ctx context.Context, u *url.URL, pause time.Duration) error
}

// Transport is an [http.RoundTripper] that retries GET and HEAD requests after
// a 429 or 503, or a connection lost before any answer. When it gives up it
// returns the last answer. It is safe for concurrent use.
type Transport struct {
	next http.RoundTripper
	cfg  Config
}

// NewTransport returns a retrying layer around next, or around [http.DefaultTransport] if that is nil.
func NewTransport(next http.RoundTripper, cfg Config) (*Transport, error) {
	if cfg.Base < 0 || cfg.MaxWait < 0 {
		return nil, errors.New("backoff: no duration in Config may be negative")
	}
	if next == nil {
		next = http.DefaultTransport
	}
	cfg.Retries = max(cmp.Or(cfg.Retries, 2), 0)
	cfg.Base = cmp.Or(cfg.Base, 2*time.Second)
	cfg.MaxWait = cmp.Or(cfg.MaxWait, time.Minute)
	return &Transport{next: next, cfg: cfg}, nil
}

// keptBody is the most of a busy answer's body that is kept for when no retry follows.
const keptBody = 1 << 20

// RoundTrip implements [http.RoundTripper].
func (t *Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	ctx, began := req.Context(), time.Now()
	var last *result // the latest busy answer
	for try := 0; ; try++ {
		var r result
		r.resp, r.err = t.next.RoundTrip(req)
		var pause time.Duration
		switch busy := r.busy(); {
		case busy != nil:
			kept := r.keep() // this also ends the turn at a gate
			if pause = askedwait.Of(busy); pause == 0 {
				pause = t.pause(try)
				// Without the hold, a retry would come too soon.
				kept = (t.cfg.Hold == nil || t.cfg.Hold(context.WithoutCancel(ctx), req.URL, pause) == nil) && kept
			}
			if last = new(r); !kept || try >= t.retries(req) {
				return r.resp, r.err
			}
		case r.err == nil:
			return r.resp, nil
		case last != nil && errors.Is(r.err, trip.ErrNoTurn):
			return last.resp, last.err
		case ctx.Err() != nil || !repeatable(req):
			return nil, r.err
		case try == 0 && errors.Is(r.err, trip.ErrConnLost):
			// The site may merely have closed an idle connection. That earns a try even where nothing else does.
		case lost(r.err) && try < t.retries(req):
			pause = t.pause(try)
		case last != nil && errors.Is(r.err, trip.ErrConnLost):
			return last.resp, last.err
		default:
			return nil, r.err
		}

		if deadline := trip.Deadline(ctx); pause > t.cfg.MaxWait || !deadline.IsZero() && pause > time.Until(deadline) {
			return r.resp, r.err
		}
		if t.cfg.Hold == nil {
			select {
			case <-time.After(pause):
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		info := trip.From(ctx)
		info.FirstTry = began
		req = req.WithContext(trip.With(ctx, info))
	}
}

// A result is what one try returned.
type result struct {
	resp *http.Response
	err  error
}

// busy returns the answer if it is a 429 or 503, even one whose body has failed.
func (r *result) busy() *http.Response {
	resp := r.resp
	if bad, ok := errors.AsType[*trip.BodyError](r.err); ok {
		resp = bad.Response
	} else if r.err != nil {
		return nil
	}
	if resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode != http.StatusServiceUnavailable {
		return nil
	}
	return resp
}

// keep brings the body into memory, and reports false if it is too large for that.
func (r *result) keep() bool {
	if r.err != nil {
		return true
	}
	data, rest, err := body.Load(r.resp.Body, keptBody)
	switch {
	case err != nil:
		r.resp, r.err = nil, err
	case rest != nil:
		r.resp.Body = rest
	default:
		r.resp.Body = body.New(data)
	}
	return rest == nil
}

func (t *Transport) retries(req *http.Request) int {
	if !repeatable(req) || trip.From(req.Context()).RobotsFile {
		return 0
	}
	return t.cfg.Retries
}

func (t *Transport) pause(try int) time.Duration {
	pause := min(t.cfg.Base, time.Hour) << min(try, 8)
	return pause + rand.N(pause/2+1)
}

func repeatable(req *http.Request) bool {
	return (req.Method == "" || req.Method == http.MethodGet || req.Method == http.MethodHead) &&
		(req.Body == nil || req.Body == http.NoBody)
}

// lost reports whether the connection ended before any answer.
func lost(err error) bool {
	if _, answered := errors.AsType[*trip.BodyError](err); answered {
		return false
	}
	return errors.Is(err, trip.ErrConnLost) || errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) ||
		errors.Is(err, syscall.ECONNRESET)
}
