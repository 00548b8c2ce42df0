package cli

import (
	"context"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/redis/go-redis/v9/logging"

	"github.com/politefetch/politefetch/cache/diskstore"
	"github.com/politefetch/politefetch/cache/redisstore"
	"github.com/politefetch/politefetch/fetcher"
)

// openStore returns the store that -state or -redis names, or nil for memory.
// A store that is out of reach is not an error here, but each URL's outcome.
func (f *Flags) openStore() (store fetcher.Store, closeStore func(), err error) {
	switch {
	case f.State != "" && f.Redis != "":
		return nil, nil, Usagef("give -state or -redis, not both")
	case f.State != "":
		s := &folder{dir: f.State}
		if _, err := s.open(); err != nil {
			fmt.Fprintf(f.Output(), "nothing is fetched until -state can be used: %v\n", err)
		}
		return s, s.close, nil
	case f.Redis != "":
		logging.Disable() // the client would print each failed dial, which our errors report already
		s, err := redisstore.Open(f.Redis, redisstore.Config{})
		if err != nil {
			return nil, nil, Usagef("-redis: %w", err)
		}
		return s, func() { _ = s.Close() }, nil
	}
	return nil, func() {}, nil
}

// A folder is a disk store that fails like a Redis that is down: each call says
// why, and the first one after the folder is free or mended opens it.
type folder struct {
	dir string

	mu      sync.Mutex
	store   *diskstore.Store
	err     error
	retryAt time.Time
	closed  bool
}

func (f *folder) open() (*diskstore.Store, error) {
	// The calls that waited for a try share its failure.
	const shareFor = 100 * time.Millisecond
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed {
		return nil, fs.ErrClosed
	}
	if f.store == nil && !time.Now().Before(f.retryAt) {
		f.store, f.err = diskstore.Open(f.dir, diskstore.Config{})
		f.retryAt = time.Now().Add(shareFor)
	}
	return f.store, f.err
}

func (f *folder) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.closed = true; f.store != nil {
		_ = f.store.Close()
	}
}

func (f *folder) Get(ctx context.Context, key string) ([]byte, error) {
	s, err := f.open()
	if err != nil {
		return nil, err
	}
	return s.Get(ctx, key)
}

func (f *folder) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	s, err := f.open()
	if err != nil {
		return err
	}
	return s.Set(ctx, key, value, ttl)
}

func (f *folder) Delete(ctx context.Context, key string) error { return f.Set(ctx, key, nil, 0) }

func (f *folder) Load(ctx context.Context, key string) ([]byte, time.Time, error) {
	s, err := f.open()
	if err != nil {
		return nil, time.Time{}, err
	}
	return s.Load(ctx, key)
}

func (f *folder) CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (bool, error) {
	s, err := f.open()
	if err != nil {
		return false, err
	}
	return s.CompareAndSwap(ctx, key, prev, next, ttl)
}
