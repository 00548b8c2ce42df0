package wire

import (
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

// AcceptEncoding names the codings that we ask for.
const AcceptEncoding = "gzip, br, zstd"

var (
	// ErrTooLarge is matched by the error for a body over the limit.
	ErrTooLarge = errors.New("the answer is too large")
	// ErrWrongType is matched by the error for a body that the caller has no use for.
	ErrWrongType = errors.New("not a page")
)

// CheckType refuses a Content-Type that is not among types, a list such as
// "text/html,image/*". An empty list takes all, and a missing type passes.
// Naming JSON or XML also takes the types built on it, such as application/ld+json, but no image.
func CheckType(contentType, types string) error {
	got := contentType
	if i := strings.IndexAny(got, ";,"); i >= 0 {
		got = got[:i]
	}
	if got = strings.ToLower(strings.TrimSpace(got)); types == "" || !strings.Contains(got, "/") {
		return nil
	}
	for want := range strings.SplitSeq(types, ",") {
		if want == got || want == "*/*" || strings.HasSuffix(want, "/*") && strings.HasPrefix(got, want[:len(want)-1]) || builtOn(got, want) {
			return nil
		}
	}
	return fmt.Errorf("%w: its type is %.60q", ErrWrongType, got)
}

// builtOn reports whether got has the suffix (RFC 6839) of the general type want.
func builtOn(got, want string) bool {
	_, syntax, _ := strings.Cut(want, "/")
	_, suffix, _ := strings.Cut(got, "+")
	return (syntax == "json" || syntax == "xml") && suffix == syntax && strings.HasPrefix(got, "application/")
}

// readBody replaces resp.Body with the decoded bytes, in memory.
func (t *Transport) readBody(req *http.Request, resp *http.Response, info *trip.Info) error {
	if req.Method == http.MethodHead || resp.StatusCode == http.StatusNotModified || resp.StatusCode < http.StatusOK {
		resp.Body = body.New(nil)
		return nil
	}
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
	in := arrival{t: t, ctx: req.Context(), limit: limit, room: headerSize(resp.Header), keepStart: info.RobotsFile}
	data, packed, err := in.read(resp.Body, resp.ContentLength, codings)
	switch {
	case errors.Is(err, ErrTooLarge) && data != nil:
		// Package robots sees from the extra byte that the last line is cut.
	case errors.Is(err, ErrTooLarge):
		return tooLarge(limit)
	case err != nil:
		return fmt.Errorf("the answer was cut short or damaged after %d bytes: %w", in.received, err)
	}

	if codings != nil {
		delete(resp.Header, "Content-Encoding")
		resp.Header["Content-Length"] = []string{strconv.Itoa(len(data))}
		resp.Uncompressed = true
	}
	resp.ContentLength, resp.TransferEncoding = int64(len(data)), nil
	resp.Body = body.NewPacked(data, packed)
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
