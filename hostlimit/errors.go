package hostlimit

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/politefetch/politefetch/internal/trip"
)

var (
	// ErrWait matches every [*WaitError].
	ErrWait = errors.New("the host's next turn is too far away")
	// ErrOff is matched by the error for a host that the operator has switched off.
	ErrOff = errors.New("switched off by the operator")
	// ErrUnavailable is matched when the store has failed or the Transport is
	// closed. The gate stays shut: nothing was sent.
	ErrUnavailable = errors.New("nothing was sent")

	errClosed = shutError{errors.New("the client is closed")}
)

// A WaitError says that a request was not sent, because its turn would have
// come after its deadline or Config.MaxWait.
type WaitError struct {
	Host    string
	RetryAt time.Time // the earliest time at which a new request might get a turn
	Reason  string    // why the wait is long, for a person

	cause error // the context's, if its deadline passed in the queue
}

func (e *WaitError) Error() string {
	wait := max(time.Until(e.RetryAt), 0) + time.Second - 1
	return fmt.Sprintf("%s %s; come back in %v, at %s", e.Host, e.Reason,
		wait.Truncate(time.Second), e.RetryAt.Add(time.Second-1).UTC().Format(time.RFC3339))
}

// Is matches [ErrWait].
func (e *WaitError) Is(target error) bool {
	return target == ErrWait || target == trip.ErrNoTurn || target == trip.ErrOurs
}

// Unwrap returns [context.DeadlineExceeded] if the deadline passed during the wait.
func (e *WaitError) Unwrap() error { return e.cause }

type offError string

func (e offError) Error() string      { return string(e) + " is " + ErrOff.Error() }
func (offError) Is(target error) bool { return target == ErrOff || target == trip.ErrOurs }
func (offError) Refused() bool        { return true }

type shutError struct{ cause error }

func (e shutError) Error() string      { return ErrUnavailable.Error() + ": " + e.cause.Error() }
func (e shutError) Unwrap() error      { return e.cause }
func (shutError) Is(target error) bool { return target == ErrUnavailable || target == trip.ErrOurs }

// timeoutError is a [net.Error].
type timeoutError string

func (e timeoutError) Error() string      { return string(e) }
func (timeoutError) Timeout() bool        { return true }
func (timeoutError) Temporary() bool      { return true }
func (timeoutError) Is(target error) bool { return target == context.DeadlineExceeded }
