package hostlimit

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"time"
)

// An instant is a time by the store's clock, in nanoseconds since 1970. Zero is never.
type instant int64

func (i instant) add(d time.Duration) instant { return i + instant(d) }
func (i instant) sub(j instant) time.Duration { return time.Duration(i - j) }

// A record holds the facts about one host. The next turn is computed from
// them when it is needed, so a new fact holds for those who already wait.
type record struct {
	ended instant // when the last response ended
	owner uint64  // the Transport that has, or last had, a turn
	lease instant // when the turn under way lapses; zero between turns

	held    instant       // nothing is sent before this
	strikes int           // 429 answers in a row
	slow    time.Duration // the gap since the last 429
	slowed  instant       // when that gap took effect

	setting Setting
	delays  []delay
	tickets []ticket
}

// A delay is the Crawl-delay of one of a host's origins.
type delay struct {
	origin uint32 // a hash
	length time.Duration
	until  instant
}

// A ticket is a process's place in the queue of those that share the store.
type ticket struct {
	owner  uint64
	until  instant
	batch  bool
	passed int // how often others have gone ahead of it
}

// format is the first byte of a stored record. Every format ends with the
// CRC-32 of what goes before, so that damage can be told from a newer format.
const format = 1

var errDamaged = errors.New("damaged record")

// fields visits the record's integers in their stored order. It serves both directions.
func (r *record) fields(c *codec) {
	field(c, &r.ended)
	field(c, &r.owner)
	field(c, &r.lease)
	field(c, &r.held)
	field(c, &r.strikes)
	field(c, &r.slow)
	field(c, &r.slowed)
	field(c, &r.setting.Gap)
	flag(c, &r.setting.Off)
	for i := range list(c, &r.delays) {
		d := &r.delays[i]
		field(c, &d.origin)
		field(c, &d.length)
		field(c, &d.until)
	}
	for i := range list(c, &r.tickets) {
		t := &r.tickets[i]
		field(c, &t.owner)
		field(c, &t.until)
		flag(c, &t.batch)
		field(c, &t.passed)
	}
}

func (r *record) encode() []byte {
	c := codec{data: append(make([]byte, 0, 64), format)}
	r.fields(&c)
	return binary.BigEndian.AppendUint32(c.data, crc32.ChecksumIEEE(c.data))
}

func (r *record) decode(data []byte) error {
	n := len(data) - crc32.Size
	if n < 1 || binary.BigEndian.Uint32(data[n:]) != crc32.ChecksumIEEE(data[:n]) || data[0] < format {
		return errDamaged
	}
	if data[0] > format {
		return fmt.Errorf("the host's record has format %d and this release reads %d: upgrade this process", data[0], format)
	}
	c := codec{data: data[1:n], reading: true}
	r.fields(&c)
	if c.failed || len(c.data) > 0 {
		return errDamaged
	}
	return nil
}

// A codec reads or writes a run of unsigned varints.
type codec struct {
	data            []byte
	reading, failed bool
}

func field[T ~int | ~int64 | ~uint32 | ~uint64](c *codec, v *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
		return
	}
	x, n := binary.Uvarint(c.data)
	if n <= 0 {
		c.failed = true
		return
	}
	*v, c.data = T(x), c.data[n:]
}

func flag(c *codec, v *bool) {
	n := 0
	if *v {
		n = 1
	}
	field(c, &n)
	*v = n != 0
}

// list handles the length of a list, and returns it.
func list[T any](c *codec, items *[]T) int {
	n := uint64(len(*items))
	field(c, &n)
	if c.reading && n > 0 {
		if n > uint64(len(c.data)) {
			c.failed = true
			return 0
		}
		*items = make([]T, n)
	}
	return len(*items)
}
