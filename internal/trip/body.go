package trip

import "net/http"

// A BodyError says that an answer came, but its body was cut, too large or not
// wanted. The gate still learns from the status and the headers.
type BodyError struct {
	Response *http.Response // without a body
	Err      error
}

func (e *BodyError) Error() string { return e.Err.Error() }
func (e *BodyError) Unwrap() error { return e.Err }
