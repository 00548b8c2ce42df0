package fetcher

import (
	"context"
	"crypto/tls"
	"errors"
	"log/slog"
	"net/http"
	"net/url"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/hostlimit"
)

// Config sets up a [Client]. Only Identity is required.
type Config struct {
	Identity Identity
	Policy   Policy

	// Store keeps pages, robots.txt files and each host's pace outside the
	// process: see packages diskstore and redisstore. The Client does not close
	// it. By default all is kept in memory.
	Store Store
	// CacheBytes bounds the pages kept in memory when there is no Store. By default
	// they have 76 MiB, less what the robots.txt rules take: 1 KB a site, 44 MiB at most.
	CacheBytes int64
	// MaxConns caps the open connections; 1,024 by default. Half as many hosts
	// are talked to at once, and the others wait.
	MaxConns int

	// Logger, if not nil, gets each [Event]: a failed fetch at level Info, the
	// rest at Debug. A failure of the Store is logged at Warn. No line holds a
	// query string or a credential.
	Logger *slog.Logger
	// OnEvent, if not nil, gets each [Event] as it happens, with a context that
	// has the values of the caller's. It must be quick and safe for concurrent use.
	OnEvent func(context.Context, Event)

	// Sign, if not nil, may add headers to each request just before it is sent,
	// after its wait: see package webbotauth.
	Sign func(*http.Request) error
	// TLS, if not nil, configures TLS, for example with further root certificates.
	TLS *tls.Config
	// Proxy, if not nil, carries all requests; the environment's is never used.
	// The address guard then judges what a name resolves to here, which the
	// proxy may see differently: have the proxy refuse private addresses too.
	Proxy *url.URL
	// Base, if not nil, replaces the network, for example with a
	// fetchertest.Site. TLS and Proxy cannot be set with it. The address guard
	// then judges a connection only once it is made, and only if net/http made it.
	Base http.RoundTripper
}

// A Store holds all of a Client's state. Package storetest checks an implementation.
type Store interface {
	cache.Store
	hostlimit.Store
}

func (cfg *Config) validate() error {
	switch {
	case cfg.CacheBytes < 0 || cfg.MaxConns < 0 || cfg.MaxConns == 1:
		return errors.New("a Config's CacheBytes cannot be negative, and its MaxConns must be at least 2")
	case cfg.Base != nil && (cfg.TLS != nil || cfg.Proxy != nil):
		return errors.New("a Config's Base replaces the network, so its TLS and Proxy would have no effect")
	}
	return errors.Join(cfg.Identity.validate(), cfg.Policy.validate())
}
