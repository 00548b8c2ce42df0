package cache

import (
	"encoding/binary"
	"hash/crc32"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/politefetch/politefetch/internal/body"
)

// An entry is a response as the cache keeps and shares it. It is read-only once made.
//
// A stored value is the body, then the head, then a footer of fixed size. With
// the body first, the rest fits in its spare capacity and no page is copied.
// docs/stored-formats.md has the layout.
type entry struct {
	facts
	body []byte
	head []byte // vary, selection, fields

	// Parts of head.
	vary      []byte // see appendVary
	selection []byte // see appendSelection
	fields    []byte // status text, protocol, then a name and a value for each header line
}

// facts are what a lookup needs to know, worked out once when a response arrives.
type facts struct {
	received time.Time
	keep     time.Duration // how long after that the entry is dropped
	age      time.Duration // on arrival
	lifetime time.Duration // the age at which it goes stale

	staleWhileRevalidate, staleIfError time.Duration

	family uint64 // shared by the variants of one URL
	status int
	flags  flags
}

type flags uint8

const (
	flagNoCache        flags = 1 << iota // to be validated before each use
	flagMustRevalidate                   // never to be used stale
	flagForcedOnly                       // its headers forbid reuse: only a forced lifetime allows it
	flagVaryAll                          // "Vary: *"
	flagValidator                        // it has an ETag or a Last-Modified
	flagUncompressed                     // http.Response.Uncompressed
	flagPacked                           // the body is for coding.Unpack; only in a Memory
)

func (f *facts) has(flag flags) bool { return f.flags&flag != 0 }

func (f *facts) mark(flag flags, on bool) {
	if on {
		f.flags |= flag
	}
}

const (
	// format ends every value. Its last byte is the version.
	format     = "pfc\x01"
	footerSize = 8*8 + 2 + 1 + 4 + len(format)
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// newEntry makes the entry for resp, whose body is data. It takes over data's spare capacity.
func newEntry(req *http.Request, resp *http.Response, data []byte, f facts) entry {
	vary, all := appendVary(make([]byte, 0, 128), resp.Header)
	f.mark(flagVaryAll|flagForcedOnly, all)
	f.mark(flagUncompressed, resp.Uncompressed)

	head := appendText(data[len(data):], vary)
	head = appendText(head, appendSelection(make([]byte, 0, selectionSize), vary, req.Header))
	head = appendText(head, resp.Status)
	head = appendText(head, resp.Proto)
	connection := resp.Header["Connection"]
	for name, lines := range resp.Header {
		if keptField(name, connection) {
			for _, line := range lines {
				head = appendText(appendText(head, name), line)
			}
		}
	}
	if len(resp.Header["Date"]) == 0 { // RFC 9110 section 6.6.1
		head = appendText(appendText(head, "Date"), f.received.UTC().Format(http.TimeFormat))
	}
	e := entry{facts: f, body: data, head: head}
	e.splitHead()
	return e
}

func (e *entry) splitHead() {
	e.vary, e.fields = cutText(e.head)
	e.selection, e.fields = cutText(e.fields)
}

// encode returns the value to store. It may be called once, on the result of
// newEntry. The checksum covers the body only if sumBody is set.
func (e *entry) encode(sumBody bool) []byte {
	size := len(e.body) + len(e.head)
	var v []byte
	if size+footerSize <= cap(e.body) {
		v = e.body[:size] // newEntry wrote the head there
	} else {
		v = append(append(make([]byte, 0, size+footerSize), e.body...), e.head...)
	}
	for _, n := range [...]int64{
		int64(len(e.body)), e.received.UnixNano(), int64(e.keep), int64(e.age), int64(e.lifetime),
		int64(e.staleWhileRevalidate), int64(e.staleIfError), int64(e.family),
	} {
		v = binary.BigEndian.AppendUint64(v, uint64(n))
	}
	v = append(binary.BigEndian.AppendUint16(v, uint16(e.status)), byte(e.flags))
	v = binary.BigEndian.AppendUint32(v, checksum(v, len(e.body), sumBody))
	return append(v, format...)
}

// decode reads a stored value. It reports false for one that is damaged or of another format.
func decode(v []byte, sumBody bool) (e entry, ok bool) {
	if len(v) < footerSize || string(v[len(v)-len(format):]) != format {
		return e, false
	}
	size, sumAt := len(v)-footerSize, len(v)-len(format)-4
	word := func(i int) int64 { return int64(binary.BigEndian.Uint64(v[size+8*i:])) }
	n := word(0)
	if n < 0 || n > int64(size) || checksum(v[:sumAt], int(n), sumBody) != binary.BigEndian.Uint32(v[sumAt:]) {
		return e, false
	}
	e = entry{body: v[:n:n], head: v[n:size:size], facts: facts{
		received:             time.Unix(0, word(1)),
		keep:                 time.Duration(word(2)),
		age:                  time.Duration(word(3)),
		lifetime:             time.Duration(word(4)),
		staleWhileRevalidate: time.Duration(word(5)),
		staleIfError:         time.Duration(word(6)),
		family:               uint64(word(7)),
		status:               int(binary.BigEndian.Uint16(v[sumAt-3:])),
		flags:                flags(v[sumAt-1]),
	}}
	e.splitHead()
	return e, true
}

func checksum(v []byte, bodySize int, sumBody bool) uint32 {
	if !sumBody {
		v = v[bodySize:]
	}
	return crc32.Checksum(v, castagnoli)
}

// response returns e as a response with a header of its own.
func (e *entry) response(req *http.Request) *http.Response {
	resp := &http.Response{
		StatusCode:    e.status,
		Body:          body.New(slices.Clip(e.body)),
		ContentLength: int64(len(e.body)),
		Uncompressed:  e.has(flagUncompressed),
		Request:       req,
	}
	text := string(e.fields) // every name and value is a part of this one string
	resp.Status, text = cutText(text)
	resp.Proto, text = cutText(text)
	resp.ProtoMajor, resp.ProtoMinor, _ = http.ParseHTTPVersion(resp.Proto)

	count := 0
	for rest := text; rest != ""; count++ {
		_, rest = cutText(rest)
		_, rest = cutText(rest)
	}
	resp.Header = make(http.Header, count+1) // and Age
	lines := make([]string, count)
	previous, start := "", 0
	for i := range lines {
		var name string
		name, text = cutText(text)
		lines[i], text = cutText(text)
		if name != previous {
			previous, start = name, i
		}
		resp.Header[name] = lines[start : i+1 : i+1]
	}
	if req.Method == http.MethodHead {
		resp.ContentLength = -1
		if n, err := strconv.ParseUint(first(resp.Header, "Content-Length"), 10, 63); err == nil {
			resp.ContentLength = int64(n)
		}
	}
	return resp
}

// appendText appends s behind its length.
func appendText[T string | []byte](b []byte, s T) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

// cutText undoes appendText. Where b is malformed, both results are empty.
func cutText[T string | []byte](b T) (s, rest T) {
	var n uint64
	for i := 0; i < len(b) && i < binary.MaxVarintLen32; i++ {
		n |= uint64(b[i]&0x7f) << (7 * i)
		if b[i] < 0x80 {
			if b = b[i+1:]; n <= uint64(len(b)) {
				return b[:n], b[n:]
			}
			break
		}
	}
	return s, rest
}
