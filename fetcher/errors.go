package fetcher

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/politefetch/politefetch/hostlimit"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/internal/wall"
	"github.com/politefetch/politefetch/internal/weburl"
	"github.com/politefetch/politefetch/internal/wire"
	"github.com/politefetch/politefetch/robots"
)

// A Kind is a sort of failure. Test for one with [errors.Is], or switch on
// Error.Kind. Its string is stable, and fit for a metric's label or an API.
type Kind string

// The kinds of failure.
const (
	// ErrDisallowed: robots.txt says no or, under Policy.ObeyNoIndex, a robots meta tag or header.
	ErrDisallowed Kind = "disallowed"
	// ErrChallenge: the site answered with a bot check or a CAPTCHA.
	ErrChallenge Kind = "challenge"
	// ErrLogin: the site answered with a login page or a paywall.
	ErrLogin Kind = "login"
	// ErrRateLimited: the site is busy, or its next turn is too far away. See Error.RetryAt.
	ErrRateLimited Kind = "rate_limited"
	// ErrRefused: our own policy says no, for the link, the address, the type or the size.
	ErrRefused Kind = "refused"
	// ErrHTTP: any other status of 400 or more. See Error.Status.
	ErrHTTP Kind = "http_error"
	// ErrNetwork: no usable answer, for DNS, TLS, a time-out, a cut body or a redirect loop.
	ErrNetwork Kind = "network_error"
	// ErrUnavailable: our side failed. The store is down, the Client closed or the call cancelled.
	ErrUnavailable Kind = "unavailable"
)

func (k Kind) Error() string { return string(k) }

// ErrBlocked matches the failures where the site does not let the bot in, but a
// person may get the page: [ErrDisallowed], [ErrChallenge], [ErrLogin] and status 403.
var ErrBlocked = errors.New("the site does not let this bot in")

// The causes of [ErrRefused] that a person who pasted a link needs told apart.
// A site that is switched off matches hostlimit.ErrOff.
var (
	ErrBadLink        = errors.New("not an http or https link")
	ErrPrivateAddress = errors.New("not a public address")
	ErrWrongType      = errors.New("not a page, or not of the types asked for")
	ErrTooLarge       = errors.New("the answer is too large")
)

// A badLink is the reason that a link cannot be read.
type badLink struct{ error }

// errRedirects is behind a redirect that leads nowhere, however often it is tried.
var errRedirects = errors.New("the site redirects")

// An Error says why there is no page. Its text is meant for a person, and
// holds no query string or credential.
type Error struct {
	Kind Kind
	// URL is that of the hop that failed, or the link as given if it cannot be read.
	URL string
	// Status is the site's answer to that hop or to its robots.txt, or zero if there was none.
	Status int
	// RetryAt, if not zero, is the earliest time at which a new try can succeed.
	RetryAt time.Time
	// Hops tells how far the fetch got.
	Hops []Hop
	// Page is set only for a page that Policy.ObeyNoIndex keeps out of an index.
	// Its links may still be followed, unless [Page.Permits] says NoFollow.
	Page *Page
	// Err is the cause.
	Err error
}

func (e *Error) Error() string {
	text := string(e.Kind)
	if e.Err != nil {
		text = withoutQueries(e.Err.Error())
	}
	if u, err := weburl.Parse(e.URL); err == nil {
		return weburl.Redact(u) + ": " + text
	}
	return text
}

// Unwrap returns Err.
func (e *Error) Unwrap() error { return e.Err }

// Is matches the error's Kind, [ErrBlocked], and the causes of [ErrRefused].
func (e *Error) Is(target error) bool {
	switch target {
	case ErrBlocked:
		return e.Kind == ErrDisallowed || e.Kind == ErrChallenge || e.Kind == ErrLogin ||
			e.Kind == ErrHTTP && e.Status == http.StatusForbidden
	case ErrBadLink:
		return errors.As(e.Err, new(badLink))
	case ErrPrivateAddress:
		return errors.Is(e.Err, wire.ErrPrivate)
	case ErrWrongType:
		return errors.Is(e.Err, wire.ErrWrongType)
	case ErrTooLarge:
		return errors.Is(e.Err, wire.ErrTooLarge)
	}
	return target == error(e.Kind)
}

// Temporary reports whether the failure means "later" rather than "no". A bad
// certificate, a redirect loop and status 501 do not pass by themselves.
func (e *Error) Temporary() bool {
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](e.Err)
	switch e.Kind {
	case ErrRateLimited, ErrUnavailable:
		return true
	case ErrNetwork:
		return !badCertificate && !errors.Is(e.Err, errRedirects)
	case ErrHTTP:
		if e.Status == http.StatusRequestTimeout || e.Status >= http.StatusInternalServerError && e.Status != http.StatusNotImplemented {
			return true
		}
	}
	return !e.RetryAt.IsZero()
}

// Timeout reports whether a time limit was the cause, as [net.Error] does.
func (e *Error) Timeout() bool {
	cause, ok := errors.AsType[net.Error](e.Err)
	return ok && cause.Timeout()
}

// withoutQueries cuts the query off each URL that somebody else's message quotes.
func withoutQueries(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if before, _, found := strings.Cut(word, "?"); found && strings.Contains(before, "://") {
			words[i] = before
		}
	}
	return strings.Join(words, " ")
}

// classify gives a layer's error its Kind.
func (f *fetch) classify(ctx context.Context, err error) *Error {
	e := &Error{Kind: ErrNetwork, Err: err}
	if answered, ok := errors.AsType[*trip.BodyError](err); ok {
		e.Status = answered.Response.StatusCode
	}
	if unreachable, ok := errors.AsType[*robots.UnreachableError](err); ok {
		e.Status, e.RetryAt = unreachable.Status, unreachable.RetryAt
	}
	var refusal interface {
		error
		Refused() bool
	}
	switch {
	case errors.Is(err, robots.ErrDisallowed), errors.Is(err, errNoSearch):
		e.Kind = ErrDisallowed
	case errors.Is(err, trip.ErrChallenge):
		e.Kind = ErrChallenge
		if check, ok := errors.AsType[*wall.ChallengeError](err); ok {
			e.Status = check.Status
		}
	case errors.Is(err, trip.ErrNoTurn), isBusy(e.Status):
		e.Kind = ErrRateLimited
		if wait, ok := errors.AsType[*hostlimit.WaitError](err); ok {
			e.RetryAt = wait.RetryAt
		} else if next := f.nextTurn(context.WithoutCancel(ctx)); next.After(e.RetryAt) {
			e.RetryAt = next
		}
	case errors.As(err, &refusal), errors.Is(err, wire.ErrTooLarge), errors.Is(err, wire.ErrWrongType):
		e.Kind = ErrRefused
	case errors.Is(err, trip.ErrOurs):
		e.Kind = ErrUnavailable
	case errors.Is(ctx.Err(), context.Canceled):
		e.Kind, e.Err = ErrUnavailable, fmt.Errorf("the fetch was cancelled: %w", ctx.Err())
	case e.Status >= http.StatusBadRequest:
		e.Kind = ErrHTTP
	}
	return e
}
