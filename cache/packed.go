package cache

import (
	"hash/maphash"
	"strconv"
	"time"

	"github.com/politefetch/politefetch/internal/coding"
)

// In a [Memory] a page that came compressed is kept so, and five times as many
// fit. A hit then has to decode it, so the pages hit lately are kept plain as well.
const (
	plainShare = 8 // they take up to this fraction of the Memory's size, beside it
	plainFor   = time.Minute
)

// packedAs returns e with the packed form of its body, whose spare capacity it takes over.
func (e *entry) packedAs(packed []byte) *entry {
	p := &entry{facts: e.facts, body: packed, head: append(packed[len(packed):], e.head...)}
	p.flags |= flagPacked
	return p
}

// unpack gives the entry that was found under key its plain body.
func (m *Memory) unpack(key string, e *entry, now time.Time) (err error) {
	key += strconv.FormatUint(maphash.Bytes(m.seed, e.body), 36) // a later version of the page is another value
	plain, ok := m.plain.Get(key)
	if !ok {
		if plain, err = coding.Unpack(e.body, 1<<62); err != nil { // its size was judged on arrival
			return err
		}
		m.plain.Add(key, plain, int64(len(key)+len(plain)+itemOverhead), min(plainFor, e.keep-now.Sub(e.received)))
	}
	e.body = plain
	e.flags &^= flagPacked
	return nil
}
