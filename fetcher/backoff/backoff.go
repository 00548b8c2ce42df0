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
	// MaxWait is the longest pause that the Transport sits out; a minute by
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
	ctx := req.Context()
	var busy *http.Response // the latest busy answer
	for try := 0; ; try++ {
		resp, err := t.next.RoundTrip(req)
		var pause time.Duration
		switch {
		case err == nil && resp.StatusCode != http.StatusTooManyRequests && resp.StatusCode != http.StatusServiceUnavailable:
			return resp, nil
		case err == nil:
			data, rest, err := body.Load(resp.Body, keptBody) // this also ends the turn at a gate
			if err != nil {
				return nil, err
			}
			if busy, resp.Body = resp, rest; rest == nil {
				resp.Body = body.New(data)
			}
			if pause = askedwait.Of(resp); pause == 0 {
				pause = t.pause(try)
				if t.cfg.Hold != nil && t.cfg.Hold(context.WithoutCancel(ctx), req.URL, pause) != nil {
					return resp, nil // without the hold, a retry would come too soon
				}
			}
			if rest != nil || try >= t.retries(req) {
				return resp, nil
			}
		case busy != nil && errors.Is(err, trip.ErrNoTurn):
			return busy, nil
		case ctx.Err() != nil || !repeatable(req):
			return nil, err
		case try == 0 && errors.Is(err, trip.ErrConnLost):
			// The site may merely have closed an idle connection. That earns a try even where nothing else does.
		case lost(err) && try < t.retries(req):
			pause = t.pause(try)
		case busy != nil && errors.Is(err, trip.ErrConnLost):
			return busy, nil
		default:
			return nil, err
		}

		if t.cfg.Hold != nil {
			continue
		}
		if deadline := trip.Deadline(ctx); pause > t.cfg.MaxWait || !deadline.IsZero() && pause > time.Until(deadline) {
			return resp, err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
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
