// Package wall recognises what a site puts in place of a page: a bot check or
// a demand to sign in. A polite client stops at both.
package wall

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
)

// A ChallengeError reports a bot check. It matches [trip.ErrChallenge].
type ChallengeError struct {
	Vendor string // such as "Cloudflare"
	Status int    // the status that the check came with, which may be 200
}

func (e *ChallengeError) Error() string {
	return fmt.Sprintf("the site answered with a bot check (%s, status %d)", e.Vendor, e.Status)
}

// Is reports whether target is [trip.ErrChallenge].
func (e *ChallengeError) Is(target error) bool { return target == trip.ErrChallenge }

// NewTransport returns a layer that turns a bot check into a [*ChallengeError],
// so that nothing above it retries, stores or renders one. A body that is not
// in memory (see [body.Bytes]) is left unread, and only its headers are judged.
func NewTransport(next http.RoundTripper) http.RoundTripper { return transport{next} }

type transport struct{ next http.RoundTripper }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		if bad, ok := errors.AsType[*trip.BodyError](err); ok {
			if vendor, ok := Challenge(bad.Response.StatusCode, bad.Response.Header, nil); ok {
				err = &ChallengeError{Vendor: vendor, Status: bad.Response.StatusCode}
			}
		}
		return nil, err
	}
	data, _ := body.Bytes(resp.Body)
	vendor, ok := Challenge(resp.StatusCode, resp.Header, data)
	if !ok {
		return resp, nil
	}
	_ = resp.Body.Close()
	return nil, &ChallengeError{Vendor: vendor, Status: resp.StatusCode}
}
