package wire

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

var (
	// ErrTooLarge is matched by the error for a body over the limit.
	ErrTooLarge = errors.New("the answer is too large")
	// ErrWrongType is matched by the error for a body that the caller has no use for.
	ErrWrongType = errors.New("not a page")
)

// CheckType refuses a Content-Type that is not among types, a list such as
// "text/html,image/*". An empty list takes all, and a missing type passes.
func CheckType(contentType, types string) error {
	got := contentType
	if i := strings.IndexAny(got, ";,"); i >= 0 {
		got = got[:i]
	}
	if got = strings.ToLower(strings.TrimSpace(got)); types == "" || !strings.Contains(got, "/") {
		return nil
	}
	for want := range strings.SplitSeq(types, ",") {
		if want == got || want == "*/*" || strings.HasSuffix(want, "/*") && strings.HasPrefix(got, want[:len(want)-1]) {
			return nil
		}
	}
	return fmt.Errorf("%w: its type is %.60q", ErrWrongType, got)
}

// readBody replaces resp.Body with the decoded bytes, in memory.
func (t *Transport) readBody(req *http.Request, resp *http.Response) error {
	raw := resp.Body
	if raw == nil {
		raw = http.NoBody
	}
	defer raw.Close()
	if req.Method == http.MethodHead || resp.StatusCode == http.StatusNotModified || resp.StatusCode < http.StatusOK {
		resp.Body = body.New(nil)
		return nil
	}
	info := trip.From(req.Context())
	if resp.StatusCode == http.StatusOK {
		if err := CheckType(resp.Header.Get("Content-Type"), info.Types); err != nil {
			return err
		}
	}
	limit := t.cfg.MaxBytes
	if info.RobotsFile {
		limit = trip.RobotsFileLimit
	} else if resp.ContentLength > limit {
		return tooLarge(limit)
	}

	var codings []string
	if resp.StatusCode != http.StatusPartialContent { // a part of a compressed body cannot be decoded
		codings = resp.Header["Content-Encoding"]
	}
	s := scratchPool.Get().(*scratch)
	defer s.release()
	data, err := s.decode(raw, codings, limit)
	switch {
	case errors.Is(err, ErrTooLarge) && info.RobotsFile && int64(len(data)) > limit:
		// Package robots sees from the extra byte that the last line is cut.
	case errors.Is(err, ErrTooLarge):
		return tooLarge(limit)
	case err != nil:
		return fmt.Errorf("the answer was cut short or damaged after %d bytes: %w", len(data), err)
	}

	if codings != nil {
		delete(resp.Header, "Content-Encoding")
		resp.Header["Content-Length"] = []string{strconv.Itoa(len(data))}
		resp.Uncompressed = true
	}
	resp.ContentLength, resp.TransferEncoding = int64(len(data)), nil
	resp.Body = body.New(copyWithRoom(data, headerSize(resp.Header)))
	return nil
}

func tooLarge(limit int64) error {
	if limit%(1<<20) == 0 {
		return fmt.Errorf("%w: over %d MiB", ErrTooLarge, limit>>20)
	}
	return fmt.Errorf("%w: over %d bytes", ErrTooLarge, limit)
}

// headerSize is about the room that the cache needs behind a body.
func headerSize(h http.Header) int {
	size := 256
	for name, values := range h {
		for _, v := range values {
			size += len(name) + len(v) + 4
		}
	}
	return size
}

func copyWithRoom(data []byte, room int) []byte {
	out := make([]byte, len(data)+room) // make and copy in this form do not clear what they copy over
	copy(out, data)
	return out[:len(data)]
}

// scratch is the reusable state for reading one body.
type scratch struct {
	buf      []byte
	raw      io.LimitedReader
	decoders []decoder
}

// keptScratch is the largest buffer worth keeping: nearly all pages fit.
const keptScratch = 2 << 20

var scratchPool = sync.Pool{New: func() any { return &scratch{buf: make([]byte, 0, 16<<10)} }}

func (s *scratch) release() {
	for _, d := range s.decoders {
		d.release()
	}
	clear(s.decoders)
	s.raw.R, s.decoders = nil, s.decoders[:0]
	if cap(s.buf) <= keptScratch {
		scratchPool.Put(s)
	}
}

// decode reads r to its end, undoing the content codings. The result is valid
// until release. Past limit it stops, with limit+1 bytes and ErrTooLarge.
func (s *scratch) decode(r io.Reader, codings []string, limit int64) ([]byte, error) {
	// The coded bytes have a limit too, since an endless stream can decode to nothing.
	s.raw = io.LimitedReader{R: r, N: limit + limit/8 + 1024}
	s.buf = s.buf[:0]
	r, err := s.open(&s.raw, codings)
	for err == nil && int64(len(s.buf)) <= limit {
		if len(s.buf) == cap(s.buf) {
			s.buf = slices.Grow(s.buf, int(min(int64(len(s.buf)), limit+1-int64(len(s.buf)))))
		}
		var n int
		n, err = r.Read(s.buf[len(s.buf):min(int64(cap(s.buf)), limit+1)])
		s.buf = s.buf[:len(s.buf)+n]
	}
	if err == io.EOF { //nolint:errorlint // io.Reader returns EOF unwrapped
		// Reading on to the end shows a cut, and frees the connection for the next request.
		_, err = io.Copy(io.Discard, &s.raw)
	}
	if int64(len(s.buf)) > limit || s.raw.N == 0 {
		err = ErrTooLarge
	}
	return s.buf, err
}
