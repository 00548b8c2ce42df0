package robots

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// Config configures a [Transport]. Only Token is required.
type Config struct {
	// Token is the bot's name as site owners write it after "User-agent:",
	// such as "PantryBot": letters, "_" and "-".
	Token string
	// TTL is how long a robots.txt is used before it is loaded again. The default is 24 hours.
	TTL time.Duration

	// AllowUnreachable lets requests through while robots.txt cannot be loaded
	// (429, 5xx or no usable answer), except those that its last copy, up to 30
	// days old, disallows. By default they fail with an [*UnreachableError], as
	// RFC 9309 asks.
	AllowUnreachable bool
	// RetryUnreachable is how long such a failure is remembered, unless its
	// Retry-After is longer. The default is one minute.
	RetryUnreachable time.Duration

	// MaxBytes bounds the parsed rules in memory. Those used least recently are
	// dropped, and loaded again when needed. The default is 44 MiB.
	MaxBytes int64
	// Store, if not nil, shares the files with other processes and later runs.
	Store Store
	// Namespace keeps Transports apart that use one Store and Token, but may not
	// get the same answers: one that can reach private addresses and one that cannot.
	Namespace string

	// Via carries the request for robots.txt and its redirects. The default is
	// the Transport's next RoundTripper.
	Via http.RoundTripper
	// OnCrawlDelay, if not nil, is told an origin's Crawl-delay and until when
	// it holds, before any request goes on under it. A delay of zero withdraws
	// an earlier one. If it fails, so do the requests that were waiting; the
	// rules are kept, and the next request calls it again. Without a Store, it
	// is also told that a delay holds until now when its file is dropped for MaxBytes.
	OnCrawlDelay func(ctx context.Context, origin *url.URL, delay time.Duration, until time.Time) error
	// OnVerdict, if not nil, hears the verdict on each request before it is sent
	// or refused, and again if [Transport.Recheck] overturns it.
	OnVerdict func(*http.Request, Verdict)
}

// A Store keeps robots.txt files outside the process. It may forget any of
// them, and an error from it counts as a miss. It must be safe for concurrent use.
type Store interface {
	// Get returns the value of key, or nil and no error if there is none. The caller does not change it.
	Get(ctx context.Context, key string) ([]byte, error)
	// Set keeps value for ttl at most.
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error
}

const (
	defaultTTL              = 24 * time.Hour
	defaultRetryUnreachable = time.Minute
	defaultMaxBytes         = 44 << 20

	// challengeTTL is how long a bot check in place of robots.txt is remembered.
	challengeTTL = 10 * time.Minute
	// oldCopyTTL is how long a copy stands in for an unreachable file (RFC 9309 section 2.3.1.4).
	oldCopyTTL = 30 * 24 * time.Hour
)

func (c *Config) validate() error {
	switch {
	case c.Token == "":
		return errors.New(`robots: Config.Token is empty: give the bot's name, such as "PantryBot"`)
	case botName(c.Token) != c.Token:
		return fmt.Errorf(`robots: Config.Token %q cannot be named in a robots.txt: use only letters, "_" and "-"`, c.Token)
	case c.TTL < 0:
		return fmt.Errorf("robots: Config.TTL is negative: %v", c.TTL)
	case c.RetryUnreachable < 0:
		return fmt.Errorf("robots: Config.RetryUnreachable is negative: %v", c.RetryUnreachable)
	case c.MaxBytes < 0:
		return fmt.Errorf("robots: Config.MaxBytes is negative: %d", c.MaxBytes)
	}
	return nil
}
