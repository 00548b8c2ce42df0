// Package trip holds what one request carries down the chain of layers, and
// the few facts about an error that layers must agree on. It lets the layers
// work together without importing each other.
package trip

import (
	"context"
	"errors"
	"net/http"
	"time"
)

// Errors of one layer match these under [errors.Is], for the others to see.
var (
	// ErrOurs marks a failure that is not the host's: our own refusal, or a store that is down.
	ErrOurs = errors.New("not sent")
	// ErrNoTurn marks a request that was not sent because its turn is too far away.
	ErrNoTurn = errors.New("the host's next turn is too far away")
	// ErrChallenge marks a bot check.
	ErrChallenge = errors.New("bot check")
	// ErrConnLost marks a reused connection that died before any answer.
	ErrConnLost = errors.New("the connection was lost before any answer")
)

// Info travels in a request's context. It is read-only once there.
type Info struct {
	// Batch is set on work that nobody is waiting for.
	Batch bool
	// Deadline is the deadline of the caller that started a shared download,
	// whose own context has none. It bounds the wait for a turn and nothing else.
	Deadline time.Time
	// FirstTry, on a retry, is when the request first came. The retry keeps its
	// place in the queue, and its waits count together.
	FirstTry time.Time
	// Progress, if not nil, is kept up to date by the gate.
	Progress *Progress

	// Abort, below the gate, ends the context of the turn. It spares the wire one of its own.
	Abort context.CancelFunc

	// RobotsFile marks robots.txt's own request. It is not retried on 429 or
	// 503, and its body is cut at [RobotsFileLimit] instead of refused.
	RobotsFile bool
	// RobotsSince asks for a robots.txt that was loaded no earlier than this.
	RobotsSince time.Time
	// CrawlDelay is what the request's origin asks for, until CrawlDelayUntil.
	// It lets the gate restore a delay that its store has lost.
	CrawlDelay      time.Duration
	CrawlDelayUntil time.Time

	// Revalidate asks the cache to check a fresh copy with the origin. A forced
	// lifetime overrides it.
	Revalidate bool
	// Types lists the media types that the caller can use, separated by commas.
	// The body of a 2xx answer of another type is not downloaded. Empty means all.
	// Only requests with equal Types may share a download.
	Types string

	// Observer, if not nil, hears what the layers decide.
	Observer Observer
}

// RobotsFileLimit is how much of a robots.txt is read. RFC 9309 asks for 500 KiB or more.
const RobotsFileLimit = 1 << 20

// An Observer hears what happens to a request. Its methods may be called from
// any goroutine, also after the caller has given up.
type Observer interface {
	// Cache reports the cache's part.
	Cache(CacheUse)
	// Sent reports one request on the wire, which got a status or an error.
	Sent(req *http.Request, queued, took time.Duration, status int, err error)
}

// CacheUse is the part that the cache played.
type CacheUse string

// The cache's parts.
const (
	CacheMiss        CacheUse = "miss"
	CacheHit         CacheUse = "hit"
	CacheJoined      CacheUse = "joined"
	CacheRevalidated CacheUse = "revalidated"
	CacheStale       CacheUse = "stale"
	CacheBypass      CacheUse = "bypass"
)

type key struct{}

// A Context carries an Info. Embedding one in a larger struct saves an allocation.
type Context struct {
	context.Context
	Info Info
}

// Value implements [context.Context].
func (c *Context) Value(k any) any {
	if _, ok := k.(key); ok {
		return &c.Info
	}
	return c.Context.Value(k)
}

// With returns a context that carries info in place of any that ctx has.
func With(ctx context.Context, info Info) context.Context {
	return &Context{Context: ctx, Info: info}
}

// From returns a copy of the Info in ctx, or the zero Info.
func From(ctx context.Context) Info {
	if info, ok := ctx.Value(key{}).(*Info); ok {
		return *info
	}
	return Info{}
}

// Deadline returns the latest time at which a turn is of use to the caller, or the zero time.
func Deadline(ctx context.Context) time.Time {
	own, _ := ctx.Deadline()
	info := From(ctx)
	if shared := info.Progress.Deadline(info.Deadline); own.IsZero() || !shared.IsZero() && shared.Before(own) {
		return shared
	}
	return own
}

// Refuse closes the request's body, as a RoundTripper must even when it sends
// nothing, and returns err.
func Refuse(req *http.Request, err error) (*http.Response, error) {
	if req.Body != nil {
		_ = req.Body.Close()
	}
	return nil, err
}
