package wire

import (
	"bytes"
	"io"
	"os"
	"slices"
	"sync"
	"sync/atomic"
)

const (
	firstSpool = 16 << 10
	// freeSpool is the memory that any one body may have. Most compressed pages fit.
	freeSpool = 128 << 10
	// sharedSpool is the memory that a Transport's larger bodies have between them.
	sharedSpool = 32 << 20
	// keptSpool is the largest buffer worth keeping: nearly all plain pages fit.
	keptSpool = 2 << 20
)

// A spool holds a body as it arrives, still coded.
//
// Hundreds of huge or endless bodies can arrive at once. Making them wait for
// memory would let a few hosts that stall hold up all the others, so what does
// not fit in the shared memory goes to a temporary file.
type spool struct {
	file    *os.File // the body's start; nil nearly always
	spilled int64    // how much is in file
	buf     []byte   // the rest
	pooled  *[]byte  // where buf goes back to; nil if it was made to measure
	room    int

	shared *atomic.Int64 // how much of sharedSpool is taken
	taken  int64         // by buf
	view   bytes.Buffer  // the one reader that the inflater does not copy from
}

// buffers are for bodies of unknown length.
var buffers = sync.Pool{New: func() any { return new([]byte) }}

// open readies s for a body of the given length, which is negative if unknown.
// room is the least spare capacity that the result of keep will have.
func (s *spool) open(shared *atomic.Int64, length int64, room int) {
	s.shared, s.room = shared, room
	if 0 <= length && length <= keptSpool && s.reserve(int(length)+room) {
		s.buf = slices.Grow(s.buf, int(length)+room) // unlike make, it tells the cache what was really allocated
		return
	}
	s.pooled = buffers.Get().(*[]byte)
	if s.buf = (*s.pooled)[:0]; cap(s.buf) == 0 || !s.reserve(cap(s.buf)) {
		s.buf = make([]byte, 0, firstSpool)
	}
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name()) // for Windows, which cannot remove a file that is open
	}
	s.shared.Add(-s.taken)
	if s.pooled != nil && cap(s.buf) <= keptSpool {
		*s.pooled = s.buf
		buffers.Put(s.pooled)
	}
	*s = spool{} // a pooled decoder may still point to view
}

// keep returns a body that has not been spilled, for the caller to own.
func (s *spool) keep() []byte {
	if spare := cap(s.buf) - len(s.buf) - s.room; s.pooled == nil && 0 <= spare && spare <= cap(s.buf)/4 {
		return s.buf
	}
	return copyWithRoom(s.buf, s.room)
}

func (s *spool) size() int64 { return s.spilled + int64(len(s.buf)) }

// reader reads what has arrived. It is valid until the next call of any method.
func (s *spool) reader() io.Reader {
	s.view = *bytes.NewBuffer(s.buf)
	if s.spilled == 0 {
		return &s.view
	}
	return io.MultiReader(io.NewSectionReader(s.file, 0, s.spilled), &s.view)
}

// fill reads from r once, up to a size of most in all.
func (s *spool) fill(r io.Reader, most int64) error {
	left := most - s.size()
	if len(s.buf) == cap(s.buf) {
		// If there is no file to be had either, a page is worth more than the bound on memory.
		if larger := len(s.buf) + int(min(int64(len(s.buf)), left)); s.reserve(larger) || !s.spill() {
			s.buf = append(make([]byte, 0, larger), s.buf...)
		}
	}
	room := s.buf[len(s.buf):cap(s.buf)]
	n, err := r.Read(room[:min(int64(len(room)), left)])
	s.buf = s.buf[:len(s.buf)+n]
	return err
}

// reserve reports whether buf may have this capacity.
func (s *spool) reserve(capacity int) bool {
	if capacity <= freeSpool {
		return true
	}
	more := int64(capacity) - s.taken
	if s.shared.Add(more) > sharedSpool {
		s.shared.Add(-more)
		return false
	}
	s.taken += more
	return true
}

// spill moves buf to the file, and reports whether it could.
func (s *spool) spill() bool {
	if s.file == nil {
		file, err := os.CreateTemp("", "politefetch-")
		if err != nil {
			return false
		}
		s.file = file
		_ = os.Remove(file.Name()) // so that not even a crash leaves it behind
	}
	if _, err := s.file.WriteAt(s.buf, s.spilled); err != nil {
		return false
	}
	s.spilled, s.buf = s.size(), s.buf[:0]
	return true
}

func copyWithRoom(data []byte, room int) []byte {
	out := make([]byte, len(data)+room) // make and copy in this form do not clear what they copy over
	copy(out, data)
	return out[:len(data)]
}
