package wire

import (
	"context"
	"io"
	"time"

	"github.com/politefetch/politefetch/internal/coding"
)

const (
	// A coded body that has not ended by this size, or after this time, is decoded
	// to see whether it is over the limit already. Each later look is lookFactor times further on.
	firstLookSize = 256 << 10
	firstLookTime = 500 * time.Millisecond
	lookFactor    = 3

	// leastPacked is the smallest page whose compressed form is worth handing up.
	leastPacked = 8 << 10
)

// An arrival is one body on its way in. It is first received and then decoded,
// so that a slow host ties up neither a decoder nor a page's worth of memory.
type arrival struct {
	t         *Transport
	ctx       context.Context
	limit     int64
	room      int  // spare capacity to leave behind the result
	keepStart bool // of a body over the limit, return limit+1 bytes beside ErrTooLarge

	stack    coding.Stack
	spool    spool
	received int64
}

// read returns the decoded body and, if that is much smaller, its packed form.
// length is the coded size, or negative if that is not known.
func (a *arrival) read(r io.Reader, length int64, codings []string) (data, packed []byte, err error) {
	if a.stack, err = coding.Parse(codings); err != nil {
		return nil, nil, err
	}
	a.spool.open(&a.t.spooled, length, a.room)
	defer a.spool.close()
	err = a.receive(r, length)
	a.received = a.spool.size()
	if err != nil && (err != ErrTooLarge || !a.keepStart) { //nolint:errorlint // receive does not wrap it
		return nil, nil, err
	}

	whole, over := err == nil, false
	if whole && a.plain() && a.spool.spilled == 0 {
		return a.spool.keep(), nil, nil
	}
	err = a.decode(func(decoded []byte) {
		if over = int64(len(decoded)) > a.limit; whole && !over || over && a.keepStart {
			data = copyWithRoom(decoded, a.room)
		}
	})
	switch {
	case over || !whole:
		return data, nil, ErrTooLarge
	case err != nil:
		return nil, nil, err
	case len(data) >= leastPacked && a.received <= int64(len(data)/2) && a.spool.spilled == 0:
		packed = a.stack.Pack(a.spool.keep())
	}
	return data, packed, nil
}

func (a *arrival) plain() bool { return a.stack == coding.Stack{} }

// receive spools r to its end, or until it is plainly too large.
func (a *arrival) receive(r io.Reader, length int64) error {
	most := a.limit + 1
	if !a.plain() {
		most += a.limit/8 + 1024 // the coded bytes have a limit too, since an endless stream can decode to nothing
	}
	began, lookSize, lookTime := time.Now(), max(firstLookSize, length), firstLookTime
	for {
		switch err := a.spool.fill(r, most); {
		case a.spool.size() == most:
			return ErrTooLarge
		case err == io.EOF: //nolint:errorlint // io.Reader returns EOF unwrapped
			return nil
		case err != nil:
			return err
		}
		if size := a.spool.size(); !a.plain() && (size > lookSize || time.Since(began) > lookTime) {
			over := false
			_ = a.decode(func(decoded []byte) { over = int64(len(decoded)) > a.limit }) // it has no end yet
			if over {
				return ErrTooLarge
			}
			lookSize, lookTime = max(lookSize, lookFactor*size), max(lookTime, lookFactor*time.Since(began))
		}
	}
}

// decode gives use what has arrived, decoded. No more bodies are decoded at once
// than there are CPUs, which bounds the memory and costs no time.
func (a *arrival) decode(use func(decoded []byte)) error {
	select {
	case a.t.decoding <- struct{}{}:
		defer func() { <-a.t.decoding }()
		return a.stack.Decode(a.spool.reader(), a.limit, use)
	case <-a.ctx.Done():
		return a.ctx.Err()
	}
}
