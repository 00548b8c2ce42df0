// Package extract reads data out of web pages. It does no I/O.
//
// A [Document] wraps the bytes of a page and parses only what is asked for:
// the title, meta tags and JSON-LD come from a scan that builds no tree;
// visible text, links and microdata from a light outline of the page; and a
// goquery DOM is built only by [Document.DOM].
//
// A [Strategy] is one way to read a value from a Document, and an [Extractor]
// tries several in order. The packages below this one hold extractors for
// recipes and restaurants, to which you can add strategies of your own.
//
// # Limits
//
// Any bytes make a Document, in time and memory linear in their size. A page
// with more than 500,000 elements or lines has no visible text, links or
// microdata. JSON-LD is read up to 500,000 values and 128 levels. When nothing
// is found on a page that is past one of these limits, the error names it.
// Elements nested more than 512 deep are read as siblings, and an element that
// has content keeps 8 KiB of attributes.
package extract

import (
	"errors"
	"fmt"
)

// ErrNoData reports that a page does not hold what was looked for.
var ErrNoData = errors.New("no data found on the page")

// A Strategy is one way to read a T from a page.
type Strategy[T any] struct {
	// Name identifies the strategy in a [Result].
	Name string
	// Read returns the value, or [ErrNoData] to let the next strategy try.
	Read func(*Document) (T, error)
}

// An Extractor is a list of strategies, the most trusted first.
type Extractor[T any] []Strategy[T]

// A Result is a value and the name of the strategy that read it.
type Result[T any] struct {
	Value    T
	Strategy string
}

// Extract returns the result of the first strategy that finds something, or an
// error that matches [ErrNoData] if none does. Any other error from a strategy
// ends the search, and is returned with the strategy's name.
func (e Extractor[T]) Extract(doc *Document) (Result[T], error) {
	nothing := ErrNoData
	for _, s := range e {
		value, err := s.Read(doc)
		if err == nil {
			return Result[T]{Value: value, Strategy: s.Name}, nil
		}
		if !errors.Is(err, ErrNoData) {
			return Result[T]{}, fmt.Errorf("strategy %s: %w", s.Name, err)
		}
		if errors.Unwrap(err) != nil {
			nothing = err // it gives a reason
		}
	}
	if limit := doc.pastLimit.Load(); limit != nil {
		return Result[T]{}, fmt.Errorf("%w: %s", ErrNoData, *limit)
	}
	return Result[T]{}, nothing
}
