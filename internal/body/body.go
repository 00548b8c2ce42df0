// Package body lets a response body that is already in memory pass up the
// chain of layers without being copied.
package body

import (
	"bytes"
	"io"
)

// A Buffer is a response body that is wholly in memory.
type Buffer struct {
	bytes.Reader
	data, packed []byte
}

// New returns a body that reads data, which nobody may change afterwards.
//
// Capacity beyond len(data) is a gift to the first layer that wants it: the
// cache appends its header there instead of copying the page. So clip data if
// it goes to more than one reader.
func New(data []byte) *Buffer {
	b := &Buffer{data: data}
	b.Reset(data)
	return b
}

// NewPacked is like [New] for a body that came compressed. packed, unless it is
// nil, is what coding.Unpack turns into data. Its spare capacity is a gift too.
func NewPacked(data, packed []byte) *Buffer {
	b := New(data)
	b.packed = packed
	return b
}

// Packed returns the compressed form of a body made by [NewPacked], or else nil.
func Packed(r io.Reader) []byte {
	if b, ok := r.(*Buffer); ok {
		return b.packed
	}
	return nil
}

// Close does nothing.
func (*Buffer) Close() error { return nil }

// Bytes returns the whole of a body made by [New], however much of it has been read.
func Bytes(r io.Reader) (data []byte, ok bool) {
	b, ok := r.(*Buffer)
	if !ok {
		return nil, false
	}
	return b.data, true
}

// Load brings a body into memory and closes it. If it is longer than limit,
// Load returns no data but rest, which reads the body from its start and must
// be closed. A body that is in memory already is returned whatever its length.
func Load(r io.ReadCloser, limit int64) (data []byte, rest io.ReadCloser, err error) {
	if r == nil {
		return nil, nil, nil
	}
	if data, ok := Bytes(r); ok {
		return data, nil, nil
	}
	data, err = io.ReadAll(io.LimitReader(r, limit+1))
	if err == nil && int64(len(data)) > limit {
		return nil, struct {
			io.Reader
			io.Closer
		}{io.MultiReader(bytes.NewReader(data), r), r}, nil
	}
	_ = r.Close()
	if err != nil {
		return nil, nil, err
	}
	return data, nil, nil
}
