package robots

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

// ErrDisallowed matches every [*DisallowedError].
var ErrDisallowed = errors.New("disallowed by robots.txt")

// A DisallowedError says that robots.txt forbids a URL, which was not requested.
type DisallowedError struct {
	URL     string // without any user name or password
	Verdict Verdict
}

// Error names the line that decided. It leaves out the URL, whose query may be private.
func (e *DisallowedError) Error() string {
	return fmt.Sprintf("the site's robots.txt does not allow this page (line %d, %q)", e.Verdict.Line, e.Verdict.Text)
}

// Is matches [ErrDisallowed].
func (e *DisallowedError) Is(target error) bool {
	return target == ErrDisallowed || target == trip.ErrOurs
}

// An UnreachableError says that a page was not requested because its origin's
// robots.txt could not be loaded. It means "later", not "no".
type UnreachableError struct {
	Origin  string    // such as "https://example.com"
	Status  int       // 429 or 5xx, or zero if there was no usable answer
	Err     error     // why there was none; nil if there is a Status
	RetryAt time.Time // when the file will next be asked for
}

// Error gives the cause and the time of the next try.
func (e *UnreachableError) Error() string {
	cause := fmt.Sprint(e.Err)
	if e.Status != 0 {
		cause = fmt.Sprintf("%d %s", e.Status, http.StatusText(e.Status))
	}
	return fmt.Sprintf("cannot load %s%s (%s), so nothing there is read before %s",
		e.Origin, filePath, cause, e.RetryAt.UTC().Format(time.RFC3339))
}

// Unwrap returns Err.
func (e *UnreachableError) Unwrap() error { return e.Err }

// refused reports whether err is a refusal by policy, which waiting will not change.
func refused(err error) bool {
	var r interface{ Refused() bool }
	return errors.As(err, &r) && r.Refused()
}

// A delayError says that OnCrawlDelay failed.
type delayError struct {
	origin origin
	err    error
}

func (e *delayError) Error() string {
	return fmt.Sprintf("cannot apply the Crawl-delay of %s: %v", e.origin, e.err)
}

func (e *delayError) Unwrap() []error { return []error{e.err, trip.ErrOurs} }
