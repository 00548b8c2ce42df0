package cache

import (
	"context"
	"io"
	"sync/atomic"

	"github.com/politefetch/politefetch/internal/flight"
)

// A stream is a body too large to hold. One of those who waited for it gets
// it, and the others make requests of their own.
type stream struct {
	io.ReadCloser
	download context.Context
	taken    atomic.Bool
	unwatch  func() bool
}

// take reports whether the caller is the first to ask. If so, the download ends when ctx does.
func (s *stream) take(ctx context.Context) bool {
	if s.taken.Swap(true) {
		return false
	}
	s.unwatch = context.AfterFunc(ctx, func() { _ = s.end() })
	return true
}

func (s *stream) Close() error {
	if !s.unwatch() {
		return nil // ended already
	}
	return s.end()
}

func (s *stream) end() error {
	flight.Abort(s.download)
	return s.ReadCloser.Close()
}

// discard closes a streamed body that nobody has taken.
func (d *download) discard() {
	if d.stream != nil && !d.stream.taken.Swap(true) {
		_ = d.stream.end()
	}
}
