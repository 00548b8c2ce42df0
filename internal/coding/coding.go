// Package coding undoes HTTP's content codings, within a limit on the result.
package coding

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
)

// The codings. Zero is none.
const (
	gzipped = iota + 1
	brotlied
	zstded
	deflated
)

var byName = map[string]byte{"gzip": gzipped, "x-gzip": gzipped, "br": brotlied, "zstd": zstded, "deflate": deflated}

// A Stack lists the codings of a body, in the order that they were applied.
// The zero Stack is that of a plain body.
type Stack [3]byte

// Parse reads the lines of a Content-Encoding header. As in browsers, a name
// that is no coding, such as "UTF-8", is ignored.
func Parse(lines []string) (s Stack, err error) {
	n := 0
	for _, line := range lines {
		for name := range strings.SplitSeq(line, ",") {
			if id := byName[strings.ToLower(strings.TrimSpace(name))]; id != 0 {
				if n == len(s) {
					return s, errors.New("it is compressed too many times over")
				}
				s[n] = id
				n++
			}
		}
	}
	return s, nil
}

// keptOutput is the largest buffer worth keeping. It is above the usual limit,
// so that a run of oversized bodies makes no garbage.
const keptOutput = 16 << 20

var outputs = sync.Pool{New: func() any { return new([]byte) }}

// Decode reads r to the end of its codings, or to limit+1 decoded bytes. It
// gives use what it has decoded, even after an error; use may not keep that.
func (s Stack) Decode(r io.Reader, limit int64, use func(decoded []byte)) (err error) {
	for _, id := range slices.Backward(s[:]) {
		if id != 0 && err == nil {
			d := decoders[id].Get().(decoder)
			defer decoders[id].Put(d)
			r, err = d.start(r)
		}
	}
	kept := outputs.Get().(*[]byte)
	out := (*kept)[:0]
	for err == nil && int64(len(out)) <= limit {
		left := limit + 1 - int64(len(out))
		if len(out) == cap(out) {
			out = slices.Grow(out, int(min(int64(max(len(out), 32<<10)), left)))
		}
		var n int
		n, err = r.Read(out[len(out):][:min(int64(cap(out)-len(out)), left)])
		out = out[:len(out)+n]
	}
	use(out)
	if *kept = out; cap(out) <= keptOutput {
		outputs.Put(kept)
	}
	if err == io.EOF { //nolint:errorlint // io.Reader returns EOF unwrapped
		return nil
	}
	return err
}

// start returns io.EOF for an empty body, which is no error under any coding.
func (d decoder) start(r io.Reader) (io.Reader, error) {
	in, ok := r.(source)
	if !ok {
		in = bufio.NewReader(r)
	}
	if _, err := peek(in); err != nil {
		return nil, err
	}
	r, err := d(in)
	if errors.Is(err, io.EOF) {
		err = io.ErrUnexpectedEOF
	}
	return r, err
}

// Pack appends to coded what [Unpack] needs to know.
func (s Stack) Pack(coded []byte) []byte { return append(coded, s[:]...) }

// Unpack decodes what Pack returned, to limit+1 bytes at most.
func Unpack(packed []byte, limit int64) (plain []byte, err error) {
	coded := packed[:len(packed)-len(Stack{})]
	err = Stack(packed[len(coded):]).Decode(bytes.NewBuffer(coded), limit, func(decoded []byte) { plain = bytes.Clone(decoded) })
	return slices.Clip(plain), err
}
