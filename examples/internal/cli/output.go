package cli

import (
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher"
)

// A Line holds the keys that every line of output has. Embed it to add the result.
type Line struct {
	URL      string    `json:"url"`
	FinalURL string    `json:"final_url,omitempty"`
	Outcome  string    `json:"outcome"`
	Message  string    `json:"message,omitempty"`
	Status   int       `json:"status,omitempty"`
	RetryAt  time.Time `json:"retry_at,omitzero"`
}

// NewLine returns the line for a URL as given. finalURL is empty if no page was
// read, and err is what fetching or extracting returned.
func NewLine(url, finalURL string, err error) Line {
	l := Line{URL: url, FinalURL: finalURL, Outcome: "ok"}
	if err == nil {
		return l
	}
	l.Outcome, l.Message = string(fetcher.ErrUnavailable), err.Error()
	if failure, ok := errors.AsType[*fetcher.Error](err); ok {
		l.Outcome, l.Status, l.RetryAt = string(failure.Kind), failure.Status, failure.RetryAt.UTC()
		if finalURL == "" && len(failure.Hops) > 0 {
			l.FinalURL = failure.URL
		}
	} else if errors.Is(err, extract.ErrNoData) {
		l.Outcome = "no_data"
	}
	return l
}

// A Printer writes values as JSON, one a line, each whole and at once. It is safe for concurrent use.
type Printer[T any] struct {
	mu  sync.Mutex
	out *json.Encoder
	err error
}

// NewPrinter returns a Printer that writes to w.
func NewPrinter[T any](w io.Writer) *Printer[T] {
	out := json.NewEncoder(w)
	out.SetEscapeHTML(false)
	return &Printer[T]{out: out}
}

// Print writes one line.
func (p *Printer[T]) Print(line T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if err := p.out.Encode(line); p.err == nil {
		p.err = err
	}
}

// Err returns the first error in writing.
func (p *Printer[T]) Err() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.err
}
