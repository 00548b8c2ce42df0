package wire

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// AcceptEncoding names the codings that we ask for.
const AcceptEncoding = "gzip, br, zstd"

const (
	mostCodings = 3
	// zstdWindow is the most that a server may use (RFC 9659).
	zstdWindow = 8 << 20
)

// open stacks a decoder on r for each coding. It returns io.EOF for an empty
// body. As in browsers, a name that is no coding, such as "UTF-8", is ignored.
func (s *scratch) open(r io.Reader, lines []string) (io.Reader, error) {
	var stack [mostCodings]*sync.Pool
	pools := stack[:0]
	for _, line := range lines {
		for name := range strings.SplitSeq(line, ",") {
			if pool := decoderPools[strings.ToLower(strings.TrimSpace(name))]; pool != nil {
				if len(pools) == mostCodings {
					return nil, errors.New("it is compressed too many times over")
				}
				pools = append(pools, pool)
			}
		}
	}
	for _, pool := range slices.Backward(pools) {
		d := decoder{pool.Get().(*pooled), pool}
		s.decoders = append(s.decoders, d)
		d.in.Reset(r)
		if _, err := d.in.Peek(1); err != nil {
			return nil, err
		}
		var err error
		if r, err = d.start(d.in); errors.Is(err, io.EOF) {
			return nil, io.ErrUnexpectedEOF
		} else if err != nil {
			return nil, err
		}
	}
	return r, nil
}

// pooled is a decompressor with its input buffer.
type pooled struct {
	in    *bufio.Reader
	start func(*bufio.Reader) (io.Reader, error)
}

type decoder struct {
	*pooled
	pool *sync.Pool
}

func (d decoder) release() {
	d.in.Reset(nil)
	d.pool.Put(d.pooled)
}

type starter = func(*bufio.Reader) (io.Reader, error)

func poolOf(newStarter func() starter) *sync.Pool {
	return &sync.Pool{New: func() any { return &pooled{in: bufio.NewReaderSize(nil, 32<<10), start: newStarter()} }}
}

var gzipPool = poolOf(func() starter {
	z := new(gzipReader)
	return func(in *bufio.Reader) (io.Reader, error) {
		z.in = in
		return z, z.nextMember()
	}
})

var decoderPools = map[string]*sync.Pool{
	"gzip":   gzipPool,
	"x-gzip": gzipPool,
	"br": poolOf(func() starter {
		z := new(brotli.Reader)
		return func(in *bufio.Reader) (io.Reader, error) { return z, z.Reset(in) }
	}),
	"zstd": poolOf(func() starter {
		z, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow))
		return func(in *bufio.Reader) (io.Reader, error) {
			if err != nil {
				return nil, err
			}
			return z, z.Reset(in)
		}
	}),
	"deflate": poolOf(func() starter {
		return func(in *bufio.Reader) (io.Reader, error) { return zlib.NewReader(in) }
	}),
}

// A gzipReader stops at bytes that follow the last member, where gzip.Reader
// would fail. Page caches leave comments there, and browsers ignore them.
type gzipReader struct {
	z  gzip.Reader
	in *bufio.Reader
}

func (g *gzipReader) nextMember() error {
	err := g.z.Reset(g.in)
	g.z.Multistream(false)
	return err
}

func (g *gzipReader) Read(p []byte) (int, error) {
	n, err := g.z.Read(p)
	if err != io.EOF { //nolint:errorlint // io.Reader returns EOF unwrapped
		return n, err
	}
	switch next, err := g.in.Peek(2); {
	case err != nil:
		return n, err
	case string(next) != "\x1f\x8b":
		return n, io.EOF
	}
	return n, g.nextMember()
}
