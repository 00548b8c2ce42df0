package cache

import (
	"context"
	"time"
)

// A Store keeps values for a limited time. It may forget any of them sooner.
//
// It must be safe for concurrent use. Neither side changes a slice that it has
// handed to the other, so a store need not copy one. Package
// [github.com/politefetch/politefetch/cache/storetest] checks an implementation.
type Store interface {
	// Get returns the value under key, or nil and no error if there is none.
	Get(ctx context.Context, key string) ([]byte, error)

	// Set replaces the value under key. Once ttl has passed, the store no longer
	// returns the value, and removes it without being asked. If ttl is not
	// positive, Set is Delete. value is not empty.
	Set(ctx context.Context, key string, value []byte, ttl time.Duration) error

	// Delete removes the value under key, if there is one.
	Delete(ctx context.Context, key string) error
}
