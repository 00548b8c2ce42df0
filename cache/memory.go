package cache

import (
	"container/heap"
	"context"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// DefaultMemoryBytes is the size of a [Memory] for which none is given.
const DefaultMemoryBytes = 64 << 20

// itemOverhead is what the list, the map and the heap spend on one value.
const itemOverhead = 224

// Memory is a [Store] in this process's memory. When it is full it drops the
// least recently used values. It lets go of a value when its time ends, whether
// or not anybody asks for it, and runs no goroutine in between.
type Memory struct {
	maxBytes int64

	mu     sync.Mutex
	lru    *simplelru.LRU[string, *item]
	bytes  int64
	byEnd  itemHeap
	timer  *time.Timer
	wakeAt time.Time // zero while the timer is not set
	closed bool
}

type item struct {
	key   string
	value []byte
	end   time.Time
	index int // in Memory.byEnd
}

// size counts the value's capacity, all of which the item keeps alive.
func (it *item) size() int64 { return int64(len(it.key) + cap(it.value) + itemOverhead) }

// NewMemory returns an empty store that holds at most maxBytes, its own
// bookkeeping included. If maxBytes is not positive, it holds [DefaultMemoryBytes].
func NewMemory(maxBytes int64) *Memory {
	if maxBytes <= 0 {
		maxBytes = DefaultMemoryBytes
	}
	m := &Memory{maxBytes: maxBytes}
	m.lru, _ = simplelru.NewLRU(math.MaxInt, func(_ string, it *item) { // fails only for a size below one
		m.bytes -= it.size()
		heap.Remove(&m.byEnd, it.index)
	})
	return m
}

// Get implements [Store]. It never fails.
func (m *Memory) Get(_ context.Context, key string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if it, ok := m.lru.Get(key); ok && time.Until(it.end) > 0 {
		return it.value[:len(it.value):len(it.value)], nil
	}
	return nil, nil
}

// Set implements [Store]. It never fails: a value larger than the store is not kept.
func (m *Memory) Set(_ context.Context, key string, value []byte, ttl time.Duration) error {
	it := &item{key: key, value: value, end: time.Now().Add(ttl)}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lru.Remove(key) // Add would replace the old item without telling us
	if m.closed || ttl <= 0 || it.size() > m.maxBytes {
		return nil
	}
	for m.bytes+it.size() > m.maxBytes {
		m.lru.RemoveOldest()
	}
	m.lru.Add(key, it)
	m.bytes += it.size()
	heap.Push(&m.byEnd, it)
	m.wakeBy(it.end)
	return nil
}

// Delete implements [Store]. It never fails.
func (m *Memory) Delete(_ context.Context, key string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.lru.Remove(key)
	return nil
}

// Size returns how many bytes the store holds.
func (m *Memory) Size() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.bytes
}

// Close drops every value, and the store keeps none from then on. It never fails.
func (m *Memory) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = true
	m.lru.Purge()
	if m.timer != nil {
		m.timer.Stop()
	}
	return nil
}

// wakeBy makes sure that sweep runs no later than at.
func (m *Memory) wakeBy(at time.Time) {
	switch {
	case m.timer == nil:
		m.timer = time.AfterFunc(time.Until(at), m.sweep)
	case m.wakeAt.IsZero() || at.Before(m.wakeAt):
		m.timer.Reset(time.Until(at))
	default:
		return
	}
	m.wakeAt = at
}

func (m *Memory) sweep() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wakeAt = time.Time{}
	for now := time.Now(); len(m.byEnd) > 0; {
		first := m.byEnd[0]
		if first.end.After(now) {
			m.wakeBy(first.end)
			return
		}
		m.lru.Remove(first.key)
	}
}

// itemHeap is a [heap.Interface] with the item that ends first on top.
type itemHeap []*item

func (h itemHeap) Len() int           { return len(h) }
func (h itemHeap) Less(i, j int) bool { return h[i].end.Before(h[j].end) }

func (h itemHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].index, h[j].index = i, j
}

func (h *itemHeap) Push(x any) {
	it := x.(*item)
	it.index = len(*h)
	*h = append(*h, it)
}

func (h *itemHeap) Pop() any {
	last := len(*h) - 1
	it := (*h)[last]
	(*h)[last] = nil
	*h = (*h)[:last]
	return it
}
