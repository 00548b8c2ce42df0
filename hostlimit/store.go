package hostlimit

import (
	"context"
	"time"
)

// A Store keeps one small record for each host. Unlike a cache it may not
// forget a record before its time: a lost record is a broken promise.
//
// It must be safe for concurrent use. Neither side changes a slice that it
// has handed to the other. Package cache/storetest checks an implementation.
type Store interface {
	// Load returns the record under key, or nil if there is none, and the time by
	// the store's own clock, which all who share the store go by.
	Load(ctx context.Context, key string) (record []byte, now time.Time, err error)

	// CompareAndSwap replaces the record under key with next, if it still equals
	// prev; a nil prev stands for no record. The new record may be dropped after
	// ttl, and never if ttl is zero. next is not empty.
	CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (swapped bool, err error)
}
