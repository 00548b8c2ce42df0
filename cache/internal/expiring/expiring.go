// Package expiring is the bookkeeping of a store that is bounded in bytes and
// drops each value when its time ends.
package expiring

import (
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// An LRU drops its least recently used values when it is full, and any value at
// its end. It has one timer and no goroutine. It is safe for concurrent use.
type LRU[V any] struct {
	dropped func(V)
	start   time.Time // ends are counted from here, which makes them small and quick to compare

	mu              sync.Mutex
	lru             *simplelru.LRU[string, *item[V]]
	bytes, maxBytes int64
	byEnd           schedule[V]
	timer           *time.Timer
	wakeAt          time.Duration // zero while the timer is not set
	closed          bool
}

type item[V any] struct {
	key      string
	value    V
	size     int64
	end      time.Duration
	place[V] // in LRU.byEnd
}

// New returns an empty LRU. It calls dropped, with its lock held, for each value
// that it replaces, removes or turns down.
func New[V any](maxBytes int64, dropped func(V)) *LRU[V] {
	l := &LRU[V]{maxBytes: maxBytes, dropped: dropped, start: time.Now()}
	l.lru, _ = simplelru.NewLRU(math.MaxInt, func(_ string, it *item[V]) { // fails only for a size below one
		l.bytes -= it.size
		l.byEnd.remove(it)
		if !l.closed {
			dropped(it.value)
		}
	})
	return l
}

// Get returns the value under key.
func (l *LRU[V]) Get(key string) (value V, ok bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if it, ok := l.lru.Get(key); ok && it.end > time.Since(l.start) {
		return it.value, true
	}
	return value, false
}

// Add replaces the value under key. It turns down one that has ended or can never fit.
func (l *LRU[V]) Add(key string, value V, size int64, ttl time.Duration) {
	now := time.Since(l.start)
	it := &item[V]{key: key, value: value, size: size, end: now + min(ttl, math.MaxInt64-now)}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lru.Remove(key) // simplelru would replace the old item without telling us
	if l.closed || size > l.maxBytes || ttl <= 0 {
		l.dropped(value)
		return
	}
	l.shrinkTo(l.maxBytes - size)
	l.lru.Add(key, it)
	l.bytes += size
	l.byEnd.add(it)
	l.wakeBy(it.end, now)
}

// Remove drops the value under key, if there is one.
func (l *LRU[V]) Remove(key string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lru.Remove(key)
}

// Shed drops the least recently used values until it has freed n bytes, or all.
func (l *LRU[V]) Shed(n int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.shrinkTo(l.bytes - n)
}

// Resize changes the bound, and drops what no longer fits.
func (l *LRU[V]) Resize(maxBytes int64) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.maxBytes = maxBytes
	l.shrinkTo(maxBytes)
}

// Size returns the sum of the values' sizes.
func (l *LRU[V]) Size() int64 {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.bytes
}

// Close forgets every value without calling dropped, and turns down all that come later.
func (l *LRU[V]) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	l.lru.Purge()
	if l.timer != nil {
		l.timer.Stop()
	}
}

func (l *LRU[V]) shrinkTo(bytes int64) {
	for l.bytes > max(bytes, 0) {
		l.lru.RemoveOldest()
	}
}

// wakeBy makes sure that sweep runs no later than at.
func (l *LRU[V]) wakeBy(at, now time.Duration) {
	switch {
	case l.timer == nil:
		l.timer = time.AfterFunc(at-now, l.sweep)
	case l.wakeAt == 0 || at < l.wakeAt:
		l.timer.Reset(at - now)
	default:
		return
	}
	l.wakeAt = at
}

func (l *LRU[V]) sweep() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.wakeAt = 0
	now := time.Since(l.start)
	for first := l.byEnd.first(); first != nil; first = l.byEnd.first() {
		if first.end > now {
			l.wakeBy(first.end, now)
			return
		}
		l.lru.Remove(first.key)
	}
}
