package coding

import (
	"errors"
	"io"
	"sync"

	"github.com/andybalholm/brotli"
	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zlib"
	"github.com/klauspost/compress/zstd"
)

// zstdWindow is the most that a server may use (RFC 9659).
const zstdWindow = 8 << 20

// A source can be read a byte at a time, so that a decoder takes no more of it than it needs.
type source interface {
	io.Reader
	io.ByteScanner
}

func peek(in source) (byte, error) {
	b, err := in.ReadByte()
	if err == nil {
		err = in.UnreadByte()
	}
	return b, err
}

// A decoder starts anew on each source that it is given.
type decoder func(source) (io.Reader, error)

var decoders = [...]sync.Pool{
	gzipped: {New: func() any {
		z := new(gzipReader)
		return decoder(func(in source) (io.Reader, error) {
			z.in = in
			return z, z.nextMember()
		})
	}},
	brotlied: {New: func() any {
		z := new(brotli.Reader)
		return decoder(func(in source) (io.Reader, error) { return z, z.Reset(in) })
	}},
	zstded: {New: func() any {
		z, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(zstdWindow),
			zstd.WithDecodeBuffersBelow(0)) // or it would decode a bytes.Buffer whole, past any limit
		return decoder(func(in source) (io.Reader, error) {
			if err != nil {
				return nil, err
			}
			return z, z.Reset(in)
		})
	}},
	deflated: {New: func() any {
		return decoder(func(in source) (io.Reader, error) { return zlib.NewReader(in) })
	}},
}

// A gzipReader stops at bytes that follow the last member, where gzip.Reader
// would fail. Page caches leave comments there, and browsers ignore them.
type gzipReader struct {
	z  gzip.Reader
	in source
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
	switch next, err := peek(g.in); {
	case err != nil:
		return n, err
	case next != 0x1f: // how a member starts
		return n, io.EOF
	}
	if err = g.nextMember(); errors.Is(err, gzip.ErrHeader) {
		err = io.EOF
	}
	return n, err
}
