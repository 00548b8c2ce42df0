package storetest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/politefetch/politefetch/cache"
	"github.com/politefetch/politefetch/cache/storetest"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/hostlimit"
)

func ExampleTestCache() {
	store := cache.NewMemory(8 << 20) // yours goes here
	defer store.Close()
	fmt.Println(storetest.TestCache(context.Background(), store))
	// Output: <nil>
}

type (
	pageStore = cache.Store
	hostStore = hostlimit.Store
)

// memory is the two stores in memory as one.
type memory struct {
	pageStore
	hostStore
}

func newMemory() memory { return memory{cache.NewMemory(8 << 20), hostlimit.NewMemory()} }

func TestMemoryPasses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		if err := storetest.TestStore(t.Context(), newMemory()); err != nil {
			t.Error(err)
		}
	})
}

type neverExpires struct{ memory }

func (s neverExpires) Set(ctx context.Context, key string, value []byte, _ time.Duration) error {
	return s.memory.Set(ctx, key, value, time.Hour)
}

type foldsCase struct{ memory }

func (s foldsCase) Get(ctx context.Context, key string) ([]byte, error) {
	return s.memory.Get(ctx, strings.ToLower(key))
}

func (s foldsCase) Set(ctx context.Context, key string, value []byte, ttl time.Duration) error {
	return s.memory.Set(ctx, strings.ToLower(key), value, ttl)
}

type notAtomic struct{ memory }

func (s notAtomic) CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (bool, error) {
	if record, _, _ := s.Load(ctx, key); string(record) != string(prev) {
		return false, nil
	}
	time.Sleep(time.Millisecond)
	record, _, _ := s.Load(ctx, key)
	_, err := s.memory.CompareAndSwap(ctx, key, record, next, ttl)
	return true, err
}

type roundsDown struct{ memory }

func (s roundsDown) CompareAndSwap(ctx context.Context, key string, prev, next []byte, ttl time.Duration) (bool, error) {
	return s.memory.CompareAndSwap(ctx, key, prev, next, ttl.Truncate(time.Second))
}

type coarseClock struct{ memory }

func (s coarseClock) Load(ctx context.Context, key string) ([]byte, time.Time, error) {
	record, now, err := s.memory.Load(ctx, key)
	return record, now.Truncate(time.Second), err
}

type oneNamespace struct{ memory }

func (s oneNamespace) Get(ctx context.Context, key string) ([]byte, error) {
	if record, _, _ := s.Load(ctx, key); record != nil {
		return record, nil
	}
	return s.memory.Get(ctx, key)
}

func TestFaultyStoresFail(t *testing.T) {
	for check, store := range map[string]func(memory) fetcher.Store{
		"a value ends with its latest ttl":  func(m memory) fetcher.Store { return neverExpires{m} },
		"keys are any bytes":                func(m memory) fetcher.Store { return foldsCase{m} },
		"concurrent swaps lose no update":   func(m memory) fetcher.Store { return notAtomic{m} },
		"a record lasts for its latest ttl": func(m memory) fetcher.Store { return roundsDown{m} },
		"the clock runs true":               func(m memory) fetcher.Store { return coarseClock{m} },
		"under one key stay apart":          func(m memory) fetcher.Store { return oneNamespace{m} },
	} {
		synctest.Test(t, func(t *testing.T) {
			if err := storetest.TestStore(t.Context(), store(newMemory())); err == nil || !strings.Contains(err.Error(), check) {
				t.Errorf("want a failure of %q, got: %v", check, err)
			}
		})
	}
}
