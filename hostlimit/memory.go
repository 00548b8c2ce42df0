package hostlimit

import (
	"bytes"
	"context"
	"maps"
	"math"
	"strings"
	"sync"
	"time"
)

// Memory is a [Store] in this process's memory. It never evicts a record, and
// frees each soon after its time. Transports that share one keep one pace.
type Memory struct {
	// The clock is this start plus monotonic time, so setting the system's clock shortens no gap.
	start time.Time

	mu       sync.Mutex
	records  map[string]*entry
	most     int         // the most records that this map has held
	sweeper  *time.Timer // nil while nothing can expire
	sweepsAt time.Duration
}

type entry struct {
	record  []byte
	expires time.Duration // after Memory.start
}

const never = math.MaxInt64

// NewMemory returns an empty store.
func NewMemory() *Memory { return &Memory{start: time.Now(), records: map[string]*entry{}} }

// Load implements [Store].
func (m *Memory) Load(_ context.Context, key string) ([]byte, time.Time, error) {
	record, now := m.load(key, time.Now())
	return record, now, nil
}

// CompareAndSwap implements [Store].
func (m *Memory) CompareAndSwap(_ context.Context, key string, prev, next []byte, ttl time.Duration) (bool, error) {
	return m.swap(key, prev, next, ttl, time.Now()), nil
}

func (m *Memory) load(key string, now time.Time) ([]byte, time.Time) {
	age := now.Sub(m.start)
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.records[key].at(age), m.start.Add(age)
}

func (m *Memory) swap(key string, prev, next []byte, ttl time.Duration, now time.Time) bool {
	age := now.Sub(m.start)
	m.mu.Lock()
	defer m.mu.Unlock()
	e := m.records[key]
	if !bytes.Equal(e.at(age), prev) {
		return false
	}
	m.put(key, e, next, ttl, age)
	return true
}

// note remembers only that there is such a key.
func (m *Memory) note(key string, ttl time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.put(key, m.records[key], nil, ttl, time.Since(m.start))
}

func (m *Memory) keys() (keys []string) {
	age := time.Since(m.start)
	m.mu.Lock()
	defer m.mu.Unlock()
	for key, e := range m.records {
		if e.expires > age {
			keys = append(keys, key)
		}
	}
	return keys
}

// at returns the record, or nil if there is no entry or it has expired.
func (e *entry) at(age time.Duration) []byte {
	if e != nil && e.expires > age {
		return e.record
	}
	return nil
}

// put writes to e, the entry of key, or to a new one if that is nil.
func (m *Memory) put(key string, e *entry, record []byte, ttl, age time.Duration) {
	if e == nil {
		e = new(entry)
		m.records[strings.Clone(key)] = e // key may be a slice of a long URL
		m.most = max(m.most, len(m.records))
	}
	if e.record, e.expires = record, never; ttl > 0 {
		e.expires = age + min(ttl, never-age)
		m.sweepBy(e.expires, age)
	}
}

// sweepBy sees that a sweep follows expires. The more records a sweep has to
// walk, the rarer it is, so that its share of the CPU stays small.
func (m *Memory) sweepBy(expires, age time.Duration) {
	at := max(expires, age+time.Second+time.Duration(len(m.records))*10*time.Microsecond)
	switch {
	case m.sweeper == nil:
		m.sweeper = time.AfterFunc(at-age, m.sweep)
	case at < m.sweepsAt:
		m.sweeper.Reset(at - age)
	default:
		return
	}
	m.sweepsAt = at
}

func (m *Memory) sweep() {
	m.mu.Lock()
	defer m.mu.Unlock()
	age, first := time.Since(m.start), time.Duration(never)
	for key, e := range m.records {
		if e.expires <= age {
			delete(m.records, key)
		} else {
			first = min(first, e.expires)
		}
	}
	if len(m.records) < m.most/2 { // a map does not shrink by itself
		m.records, m.most = maps.Collect(maps.All(m.records)), len(m.records)
	}
	if m.sweeper != nil {
		m.sweeper.Stop()
		m.sweeper = nil
	}
	if first != never {
		m.sweepBy(first, age)
	}
}
