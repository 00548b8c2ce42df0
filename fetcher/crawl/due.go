package crawl

import (
	"crypto/sha256"
	"encoding/binary"
	"time"
)

// DefaultEvery is how often a recipe is read again, unless [Index.Every] says otherwise.
const DefaultEvery = 28 * 24 * time.Hour

// Due returns when a page that was read at the given time is due again.
//
// Each URL has a fixed place in a cycle of length every, so pages that were
// read together fall due evenly over a whole cycle, and stay apart. The result
// is between a half and one and a half cycles after read; a page that is read
// when it is due comes round after exactly one. If every is not positive, it
// is [DefaultEvery].
func Due(url string, read time.Time, every time.Duration) time.Time {
	if every <= 0 {
		every = DefaultEvery
	}
	sum := sha256.Sum256([]byte(url))
	place := time.Duration(binary.BigEndian.Uint64(sum[:]) % uint64(every))
	earliest := read.Add(every / 2)
	return earliest.Add(-place).Truncate(every).Add(every).Add(place)
}
