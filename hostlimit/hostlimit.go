// Package hostlimit paces requests: one gate for each host, one request in
// flight, and a gap from the end of each response to the start of the next request.
//
// The gate also does what the host asks. It waits out Retry-After and a
// used-up RateLimit quota, slows down after a 429, and sends nothing for a
// while after a run of them. With a shared [Store], many processes keep one pace.
package hostlimit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/politefetch/politefetch/internal/site"
	"github.com/politefetch/politefetch/internal/trip"
)

// Config sets up a [Transport]. The zero value is ready to use.
type Config struct {
	// Gap is the least time from the end of one response to the start of the
	// next request to that host. The default is one second.
	Gap time.Duration
	// AddCrawlDelay adds Gap to a host's Crawl-delay. By default the larger of the two holds.
	AddCrawlDelay bool
	// MaxCrawlDelay caps a host's Crawl-delay. By default there is no cap.
	MaxCrawlDelay time.Duration

	// CoolDownAfter is how many 429 answers in a row start a cool-down; 3 by default.
	CoolDownAfter int
	// CoolDown is how long the host then hears nothing; 15 minutes by default.
	CoolDown time.Duration

	// MaxWait is the longest that a request waits for its turn, counted for a retry
	// from its first try. By default only its context limits that. A wait that is
	// known to be too long fails at once.
	MaxWait time.Duration
	// Timeout limits a turn, from its start to the end of the body; 30 seconds by default.
	Timeout time.Duration
	// MaxWaiting is how many requests may wait, over all hosts; 250,000 by default.
	MaxWaiting int
	// MaxInFlight is how many hosts are talked to at once; 512 by default.
	MaxInFlight int

	// Key names the gate of a URL. The default is the host name, whatever the
	// scheme, port or letter case, with "www." folded in.
	Key func(*url.URL) string
	// Store keeps the hosts' records. By default they are kept in memory.
	Store Store
	// Namespace keeps one bot's records apart from another's in a shared Store.
	Namespace string

	// Recheck, if not nil, is called when a request that had to wait is about
	// to be sent. An error is returned to the caller, and the turn goes to the next.
	Recheck func(*http.Request) error
}

// Transport is an [http.RoundTripper] that makes each request wait for its
// host's turn. It is safe for concurrent use, and starts no goroutine of its own.
//
// Turns go first come, first served, except as [AsBatch] says. A turn ends when
// the response's body is read to its end, fails or is closed, when the request
// is cancelled, or at Config.Timeout.
type Transport struct {
	next   http.RoundTripper
	cfg    Config
	id     uint64  // tells this Transport from the others that share the store
	prefix string  // of keys in a shared store
	local  *Memory // the records or, with a shared store, the keys of those that we wrote
	slots  chan struct{}

	errTimeout error

	mu      sync.Mutex
	gates   map[string]*gate // only those with a request waiting or in flight
	waiting int
	closed  bool
}

// NewTransport returns a gate in front of next, or of [http.DefaultTransport] if that is nil.
func NewTransport(next http.RoundTripper, cfg Config) (*Transport, error) {
	if min(cfg.Gap, cfg.MaxCrawlDelay, cfg.CoolDown, cfg.MaxWait, cfg.Timeout) < 0 || min(cfg.CoolDownAfter, cfg.MaxWaiting, cfg.MaxInFlight) < 0 {
		return nil, errors.New("hostlimit: no duration or count in Config may be negative")
	}
	if max(cfg.Gap, cfg.CoolDown, cfg.Timeout) > longest {
		return nil, errors.New("hostlimit: Gap, CoolDown and Timeout may be a year at most")
	}
	if next == nil {
		next = http.DefaultTransport
	}
	cfg.Gap = cmp.Or(cfg.Gap, time.Second)
	cfg.CoolDownAfter = cmp.Or(cfg.CoolDownAfter, 3)
	cfg.CoolDown = cmp.Or(cfg.CoolDown, 15*time.Minute)
	cfg.Timeout = cmp.Or(cfg.Timeout, 30*time.Second)
	cfg.MaxWaiting = cmp.Or(cfg.MaxWaiting, 250_000)
	if cfg.Key == nil {
		cfg.Key = site.Key
	}
	return &Transport{
		next:       next,
		cfg:        cfg,
		id:         rand.Uint64() | 1,
		prefix:     "host:" + cfg.Namespace + ":",
		local:      NewMemory(),
		slots:      make(chan struct{}, cmp.Or(cfg.MaxInFlight, 512)),
		errTimeout: timeoutError(fmt.Sprintf("no complete answer within %v", cfg.Timeout)),
		gates:      map[string]*gate{},
	}, nil
}

// Close fails the requests that are waiting, and all later ones, with
// [ErrUnavailable]. Requests in flight go on. It does not close Config.Store.
func (t *Transport) Close() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.closed = true
	for _, g := range t.gates {
		t.dismissAll(g, errClosed)
	}
	return nil
}

// AsBatch marks the requests made with the returned context as work that nobody
// is waiting for. Other requests to the host go first, at the same pace, but
// batch work still gets one turn in four.
func AsBatch(ctx context.Context) context.Context {
	info := trip.From(ctx)
	info.Batch = true
	return trip.With(ctx, info)
}
