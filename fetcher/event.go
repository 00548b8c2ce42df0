package fetcher

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"github.com/politefetch/politefetch/internal/weburl"
	"github.com/politefetch/politefetch/robots"
)

// An EventType says what an [Event] reports.
type EventType string

// The types of event.
const (
	// EventRobots is the verdict of robots.txt on a hop.
	EventRobots EventType = "robots"
	// EventCache is the cache's part in a hop.
	EventCache EventType = "cache"
	// EventRequest is the end of one request to a site.
	EventRequest EventType = "request"
	// EventFetch is the end of a call of Fetch, or of a request through Transport.
	EventFetch EventType = "fetch"
)

// An Event is one thing that has just happened. Fields that its Type has no use for are zero.
type Event struct {
	Type   EventType
	Method string
	// URL has no user name, password or query.
	URL string
	// ForRobots marks a request for robots.txt, or for where that redirects.
	ForRobots bool

	Robots robots.Verdict
	Cache  string // as in [Hop]

	// Status is zero if there was no answer.
	Status int
	// Queued is the wait for the host's turn. Took is a request's time after
	// that wait, or the whole time of a fetch.
	Queued, Took time.Duration
	// Err is why it failed. For a fetch it is an [*Error].
	Err error
}

func (c *Client) observed() bool { return c.onEvent != nil || c.logger != nil }

// failed completes err, reports it and returns it.
func (f *fetch) failed(ctx context.Context, err *Error) error {
	switch err.Hops = f.hops; {
	case len(f.hops) > 0:
		err.URL = f.hops[len(f.hops)-1].URL
	case f.url != nil:
		err.URL = f.url.String()
	default:
		err.URL = f.req.URL
	}
	f.finished(ctx, err.Status, err)
	return err
}

func (f *fetch) finished(ctx context.Context, status int, err error) {
	if !f.c.observed() {
		return
	}
	e := Event{Type: EventFetch, Method: f.req.Method, Status: status, Took: time.Since(f.began), Err: err}
	for _, hop := range f.hops {
		e.Queued += hop.Queued
		e.Robots, e.Cache = hop.Robots, hop.Cache
	}
	f.c.emit(ctx, f.url, e)
}

func (c *Client) emit(ctx context.Context, u *url.URL, e Event) {
	e.Method = cmp.Or(e.Method, http.MethodGet)
	if u != nil {
		e.URL = weburl.Redact(u)
	}
	if c.onEvent != nil {
		c.onEvent(ctx, e)
	}
	level := slog.LevelDebug
	if e.Type == EventFetch && e.Err != nil {
		level = slog.LevelInfo
	}
	if c.logger != nil && c.logger.Enabled(ctx, level) {
		c.logger.LogAttrs(ctx, level, string(e.Type), e.attrs()...)
	}
}

func (e Event) attrs() []slog.Attr {
	attrs := []slog.Attr{slog.String("method", e.Method), slog.String("url", e.URL)}
	if e.Type == EventRobots {
		attrs = append(attrs, slog.Bool("allowed", e.Robots.Allowed), slog.Int("line", e.Robots.Line), slog.String("rule", e.Robots.Text))
	}
	if e.Cache != "" {
		attrs = append(attrs, slog.String("cache", e.Cache))
	}
	if e.Type == EventRequest || e.Type == EventFetch {
		attrs = append(attrs, slog.Int("status", e.Status), slog.Duration("queued", e.Queued), slog.Duration("took", e.Took))
	}
	if failure, ok := e.Err.(*Error); ok { //nolint:errorlint // we made it, unwrapped
		attrs = append(attrs, slog.String("kind", string(failure.Kind)))
	}
	if e.Err != nil {
		attrs = append(attrs, slog.String("error", withoutQueries(e.Err.Error())))
	}
	return attrs
}

func (c *Client) logStoreError(err error) {
	if c.logger != nil {
		c.logger.Warn("the page cache failed, which counts as a miss", slog.String("error", err.Error()))
	}
}
