// Package redisstore keeps pages, robots.txt files and hosts' records in Redis,
// so that many processes keep their promises as one bot.
//
// A [Store] is both a cache.Store and a hostlimit.Store. It works with a single
// node, Sentinel or Cluster, and refuses a server that may evict its records.
//
// The store logs nothing, but go-redis prints each failed dial to standard
// error. [redis.SetLogger] changes that, for the whole program.
package redisstore

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"time"

	"github.com/redis/go-redis/v9"
)

// Config sets up a [Store]. The zero value is ready to use.
type Config struct {
	// Prefix starts every key. The default is "politefetch:".
	Prefix string

	// MaxBytes is the memory that a server may have in use, for whatever purpose,
	// before old pages have to make room for new ones. The default is three
	// quarters of its maxmemory or, if it has none, half of its machine's memory.
	MaxBytes int64

	// Timeout bounds one call to the store, retries included. A client without
	// ContextTimeoutEnabled may overrun it by its ReadTimeout. The default is 3 seconds.
	Timeout time.Duration
}

// A Store keeps its data in Redis. It is safe for concurrent use.
type Store struct {
	client    redis.UniversalClient
	ownClient bool
	maxBytes  int64
	timeout   time.Duration

	pagePrefix, recordPrefix string

	policy policyCheck
	shed   shedder
	reaper *reaper
}

// New returns a store that uses client, which stays the caller's to close.
// It does not connect: see [Store.Check].
func New(client redis.UniversalClient, c Config) (*Store, error) {
	_, ring := client.(*redis.Ring)
	switch {
	case client == nil:
		return nil, errors.New("redisstore: the client is nil")
	case ring:
		return nil, errors.New("redisstore: a Ring loses hosts' records whenever its shards change: use one node, Sentinel or Cluster")
	case c.MaxBytes < 0 || c.Timeout < 0:
		return nil, errors.New("redisstore: MaxBytes or Timeout is negative")
	}
	prefix, timeout := cmp.Or(c.Prefix, "politefetch:"), cmp.Or(c.Timeout, 3*time.Second)
	return &Store{
		client:       client,
		maxBytes:     c.MaxBytes,
		timeout:      timeout,
		reaper:       newReaper(client, timeout),
		pagePrefix:   prefix + "c1:",
		recordPrefix: prefix + "h1:",
		shed:         shedder{cursors: map[string]uint64{}},
	}, nil
}

// Open returns a store with a client of its own for the single node at a URL
// such as redis://user:password@host:6379/0; see [redis.ParseURL]. It does not
// connect: see [Store.Check]. Its errors never quote the URL, which may hold a password.
func Open(rawURL string, c Config) (*Store, error) {
	options, ok := parseURL(rawURL)
	if !ok {
		return nil, errors.New("redisstore: the URL is not of the form redis://user:password@host:port/db " +
			"(or rediss://, unix://), with any / ? # % in the password percent-encoded")
	}
	options.ContextTimeoutEnabled = true
	client := redis.NewClient(options)
	s, err := New(client, c)
	if err != nil {
		_ = client.Close()
		return nil, err
	}
	s.ownClient = true
	return s, nil
}

func parseURL(raw string) (*redis.Options, bool) {
	if raw = strings.TrimSpace(raw); !strings.Contains(raw, "://") {
		raw = "redis://" + raw
	}
	u, err := url.Parse(raw)
	if err != nil || u.Scheme != "unix" && u.Hostname() == "" {
		return nil, false
	}
	// An "@" past the host means that a password was cut at one of its own
	// characters, and its start taken for the address, which errors do quote.
	if strings.Contains(u.Path+u.RawQuery+u.Fragment, "@") {
		return nil, false
	}
	options, err := redis.ParseURL(raw)
	return options, err == nil
}

// Check reports whether the store can work now: every server answers and evicts
// nothing ([ErrEvicts]), and this user may write and read a record. Call it at
// start-up to learn of a wrong address, password or setting before the first fetch does.
func (s *Store) Check(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, s.timeout)
	defer cancel()
	if verdict, err := s.askPolicy(ctx); verdict != nil || err != nil {
		return wrap("check the server", cmp.Or(verdict, err))
	}
	key := "check:" + rand.Text()
	if _, err := s.CompareAndSwap(ctx, key, nil, []byte("check"), time.Millisecond); err != nil {
		return err
	}
	_, _, err := s.load(ctx, key)
	return err
}

// Close stops the store's timer, and closes the client if [Open] made it.
func (s *Store) Close() error {
	s.reaper.watched.Close()
	if s.ownClient {
		return wrap("close", s.client.Close())
	}
	return nil
}

func wrap(doing string, err error) error {
	if err == nil {
		return nil
	}
	// Redis quotes the arguments of a command that it does not know, those of AUTH too.
	if start, _, quotes := strings.Cut(err.Error(), ", with args beginning with"); quotes {
		err = errors.New(start)
	}
	return fmt.Errorf("redisstore: %s: %w", doing, err)
}
