package fetcher

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/fetcher/backoff"
	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/askedwait"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/internal/wire"
	"github.com/politefetch/politefetch/robots"
)

// A Client is a [Fetcher] that keeps a [Policy]. It is safe for concurrent use.
// Its promises hold for the requests that it sees, so share one in a program.
type Client struct {
	identity Identity
	policy   Policy
	logger   *slog.Logger
	onEvent  func(context.Context, Event)

	chain  http.RoundTripper
	scope  *scope
	robots *robots.Transport
	cache  *cache.Transport
	gate   *hostlimit.Transport
	wire   *wire.Transport
	memory *cache.Memory // nil with a Config.Store
}

// New returns a Client, or an error that says what is wrong with cfg. It uses no network.
func New(cfg Config) (*Client, error) {
	c := &Client{identity: cfg.Identity, policy: cfg.Policy.withDefaults(), logger: cfg.Logger, onEvent: cfg.OnEvent}
	c.identity.Version = cmp.Or(c.identity.Version, "1.0")
	err := cfg.validate()
	if err == nil {
		err = c.build(cfg)
	}
	if err != nil {
		return nil, fmt.Errorf("fetcher: %w", err)
	}
	return c, nil
}

// build stacks the layers, from the network up:
//
//	scope → robots → cache → backoff → bot checks → gate → wire
//
// robots is above the cache, so that a new rule holds for stored pages. Bot
// checks are found below backoff and the cache, so that none is retried or stored.
func (c *Client) build(cfg Config) (err error) {
	p := c.policy
	if c.scope, err = newScope(c.identity, p); err != nil {
		return err
	}
	conns := cmp.Or(cfg.MaxConns, 1024)
	c.wire = wire.NewTransport(wire.Config{
		AllowPrivate: p.AllowPrivate, MaxBytes: p.MaxBytes, MaxConns: conns,
		TLS: cfg.TLS, Proxy: cfg.Proxy, Base: cfg.Base, Sign: cfg.Sign,
	})
	c.gate, err = hostlimit.NewTransport(c.wire, hostlimit.Config{
		Gap: p.Gap, AddCrawlDelay: p.AddCrawlDelay, MaxCrawlDelay: p.MaxCrawlDelay,
		CoolDownAfter: p.CoolDownAfter, CoolDown: p.CoolDown,
		MaxWait: p.MaxWait, Timeout: p.Timeout, MaxInFlight: conns / 2,
		Store: cfg.Store, Recheck: c.recheck,
		Namespace: strings.ToLower(c.identity.Name), // to a site owner, PantryBot and pantrybot are one bot
	})
	if err != nil {
		return err
	}
	retrying, err := backoff.NewTransport(wall.NewTransport(c.gate), backoff.Config{
		Retries: p.Retries, MaxWait: cmp.Or(p.MaxWait, askedwait.Longest), Hold: c.gate.Hold,
	})
	if err != nil {
		return err
	}

	// What a client with private addresses has read must never answer one without them.
	namespace := "public"
	if p.AllowPrivate {
		namespace = "private"
	}
	var pages cache.Store = cfg.Store
	if cfg.Store == nil {
		c.memory = cache.NewMemory(cmp.Or(cfg.CacheBytes, defaultMemory))
		pages = c.memory
	}
	c.cache, err = cache.NewTransport(retrying, cache.Config{
		Store: pages, Namespace: namespace, KeepFor: p.KeepFor, Forget: p.Forget,
		NoStale: true, MaxBodyBytes: p.MaxBytes, OnError: c.logStoreError,
	})
	if err != nil {
		return err
	}
	var allowed http.RoundTripper = c.cache
	if p.ObeyNoIndex {
		allowed = searchGuard{allowed}
	}
	via := c.scope.around(retrying)
	if c.memory != nil && cfg.CacheBytes == 0 {
		via = roomForRules{c, via}
	}
	c.robots, err = robots.NewTransport(allowed, robots.Config{
		Token: c.identity.Name, TTL: p.RobotsTTL,
		AllowUnreachable: p.AllowUnreachableRobots, RetryUnreachable: p.RobotsRetry,
		Store: cfg.Store, Namespace: namespace,
		Via: via, OnCrawlDelay: c.gate.SetDelay, OnVerdict: noteVerdict,
	})
	c.chain = c.scope.around(c.robots)
	return err
}

// recheck runs when a request that had to wait gets its turn: by then a new
// rule may forbid it, or another process may have stored its answer.
func (c *Client) recheck(req *http.Request) error {
	if err := c.robots.Recheck(req); err != nil {
		return err
	}
	return c.cache.Recheck(req)
}

// Close drops the pages in memory, closes idle connections, and fails waiting
// and later requests with [ErrUnavailable]. It does not close Config.Store.
func (c *Client) Close() error {
	err := c.gate.Close()
	c.wire.Close()
	if c.memory != nil {
		err = cmp.Or(err, c.memory.Close())
	}
	return cmp.Or(err, c.cache.Close())
}

// Identity returns how the Client introduces itself.
func (c *Client) Identity() Identity { return c.identity }

// Policy returns the policy that the Client keeps, with its defaults filled in.
func (c *Client) Policy() Policy {
	p := c.policy
	p.Hosts = slices.Clone(p.Hosts)
	return p
}

// SetHost slows a site down or switches it off. host is a name or a URL. s
// replaces the whole Setting, so the zero Setting undoes both, and one with only a
// Gap switches the site back on. Once SetHost has returned, the Setting holds for
// waiting requests and cached pages too, in every process that shares the Store.
func (c *Client) SetHost(ctx context.Context, host string, s hostlimit.Setting) error {
	return c.gate.SetHost(ctx, host, s)
}

// Host returns the state of a site, given as a name or a URL, including when
// its next turn is. It neither waits for a turn nor asks the site.
func (c *Client) Host(ctx context.Context, host string) (hostlimit.Status, error) {
	return c.gate.Host(ctx, host)
}

// Hosts returns, sorted by name, the sites that this Client has dealt with and
// that are still busy, waiting out a gap or hold, slowed, or under a Setting. It
// does not search the Store for what earlier runs or other processes left.
func (c *Client) Hosts(ctx context.Context) ([]hostlimit.Status, error) { return c.gate.Hosts(ctx) }
