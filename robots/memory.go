package robots

import (
	"math"
	"strings"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"
)

// An entry is what is known of an origin: its last file, a failure since, or both.
type entry struct {
	rules   packed
	loaded  int64 // Unix nanoseconds, a third of the size of a time.Time
	failure *failure
	status  int16 // of the answer that gave the rules; zero if there was none
	// untold is set until OnCrawlDelay has heard the entry's delay.
	untold bool
}

func (e entry) loadedAt() time.Time { return time.Unix(0, e.loaded) }

// A failure is one attempt that brought no rules. It never changes.
type failure struct {
	at        time.Time
	status    int
	wait      time.Duration // that the answer asked for
	err       error
	challenge bool
}

// with returns e and news together, the later of each part winning.
func (e entry) with(news entry) entry {
	old := e
	if news.status != 0 && (e.status == 0 || news.loaded >= e.loaded) {
		e.rules, e.loaded, e.status = news.rules, news.loaded, news.status
		if e.failure != nil && !e.failure.at.After(e.loadedAt()) {
			e.failure = nil
		}
	}
	if f := news.failure; f != nil && !f.at.Before(e.loadedAt()) && (e.failure == nil || f.at.After(e.failure.at)) {
		e.failure = f
	}
	e.untold = old.untold || e != old && (old.rules.delay() > 0 || e.rules.delay() > 0)
	return e
}

// What the heap spends beside the strings: on the list element and the map
// slot, and on a failure with its chain of errors.
const (
	entryOverhead   = 192
	failureOverhead = 512
)

func sizeOf(o origin, e entry) int64 {
	n := entryOverhead + len(o.authority) + len(e.rules)
	if e.failure != nil {
		n += failureOverhead
	}
	return int64(n)
}

// A memory holds the entries used most recently, up to a size in bytes.
type memory struct {
	mu          sync.Mutex
	entries     *simplelru.LRU[origin, entry]
	size, limit int64
}

func newMemory(limit int64) *memory {
	entries, _ := simplelru.NewLRU[origin, entry](math.MaxInt, nil) // fails only for a size below 1
	return &memory{entries: entries, limit: limit}
}

// get returns the zero entry for an unknown origin.
func (m *memory) get(o origin) entry {
	m.mu.Lock()
	defer m.mu.Unlock()
	e, _ := m.entries.Get(o)
	return e
}

// add merges news into the origin's entry, and returns the result. It also
// returns the Crawl-delays of the origins that it has dropped to make room.
func (m *memory) add(o origin, news entry) (e entry, lapsed map[origin]time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	old, known := m.entries.Peek(o)
	if known {
		m.size -= sizeOf(o, old)
	}
	e = old.with(news)
	m.put(o, e)
	m.size += sizeOf(o, e)
	for m.size > m.limit && m.entries.Len() > 1 {
		oldest, dropped, _ := m.entries.RemoveOldest()
		m.size -= sizeOf(oldest, dropped)
		if delay := dropped.rules.delay(); delay > 0 {
			if lapsed == nil {
				lapsed = map[origin]time.Duration{}
			}
			lapsed[oldest] = delay
		}
	}
	return e, lapsed
}

// markTold records that OnCrawlDelay has heard of e, unless news has come since.
func (m *memory) markTold(o origin, e entry) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if current, _ := m.entries.Peek(o); current == e {
		e.untold = false
		m.put(o, e)
	}
}

func (m *memory) put(o origin, e entry) {
	o.authority = strings.Clone(o.authority) // or the key would keep a whole URL alive
	m.entries.Add(o, e)
}
