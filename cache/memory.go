package cache

import (
	"context"
	"hash/maphash"
	"slices"
	"time"

	"github.com/politefetch/politefetch/cache/internal/expiring"
)

const defaultMemoryBytes = 64 << 20

// itemOverhead is what the bookkeeping spends on one value.
const itemOverhead = 224

// Memory is a [Store] in this process's memory. When it is full it drops the
// least recently used values. It lets go of a value when its time ends, whether
// or not anybody asks for it, and runs no goroutine in between.
//
// A Transport keeps pages in it as compressed as they came. Those that were hit
// in the last minute are also kept plain, in up to an eighth as much memory again.
type Memory struct {
	values, plain *expiring.LRU[[]byte]
	seed          maphash.Seed
}

// NewMemory returns an empty store that holds at most maxBytes, its own
// bookkeeping included. If maxBytes is not positive, it holds 64 MiB.
func NewMemory(maxBytes int64) *Memory {
	if maxBytes <= 0 {
		maxBytes = defaultMemoryBytes
	}
	return &Memory{expiring.New(maxBytes, func([]byte) {}), expiring.New(maxBytes/plainShare, func([]byte) {}), maphash.MakeSeed()}
}

// Get implements [Store]. It never fails.
func (m *Memory) Get(_ context.Context, key string) ([]byte, error) {
	value, _ := m.values.Get(key)
	return slices.Clip(value), nil
}

// Set implements [Store]. It never fails: a value larger than the store is not kept.
func (m *Memory) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	size := len(key) + cap(value) + itemOverhead // the spare capacity stays alive too
	m.values.Add(key, value, int64(size), ttl)
	return nil
}

// Delete implements [Store]. It never fails.
func (m *Memory) Delete(_ context.Context, key string) error {
	m.values.Remove(key)
	return nil
}

// Resize changes how many bytes the store may hold, and drops what no longer fits.
func (m *Memory) Resize(maxBytes int64) {
	m.values.Resize(maxBytes)
	m.plain.Resize(maxBytes / plainShare)
}

// Size returns how many bytes the store holds.
func (m *Memory) Size() int64 { return m.values.Size() }

// Close drops every value, and the store keeps none from then on. It never fails.
func (m *Memory) Close() error {
	m.values.Close()
	m.plain.Close()
	return nil
}
