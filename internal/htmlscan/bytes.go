package htmlscan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"

	"golang.org/x/net/html/atom"
)

const (
	space = 1 << iota
	endsName
)

var class = [256]uint8{
	' ': space | endsName, '\t': space | endsName, '\n': space | endsName, '\r': space | endsName, '\f': space | endsName,
	'/': endsName, '>': endsName,
}

var lower = func() (t [256]byte) {
	for c := range t {
		if t[c] = byte(c); 'A' <= c && c <= 'Z' {
			t[c] += 'a' - 'A'
		}
	}
	return t
}()

// IsSpace reports whether c is white space in HTML.
func IsSpace(c byte) bool { return class[c]&space != 0 }

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// EqualFold reports whether b is the lower-case ASCII word, in any letter case.
func EqualFold(b []byte, word string) bool {
	if len(b) != len(word) {
		return false
	}
	for i, c := range b {
		if lower[c] != word[i] {
			return false
		}
	}
	return true
}

// indexFrom returns the position of the first c from i on, or len(src).
func indexFrom(src []byte, i int, c byte) int {
	if n := bytes.IndexByte(src[i:], c); n >= 0 {
		return i + n
	}
	return len(src)
}

// indexEither is indexFrom for two bytes. It looks at eight bytes at a time.
func indexEither(src []byte, i int, a, b byte) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	for ; i+8 <= len(src); i += 8 {
		w := binary.LittleEndian.Uint64(src[i:])
		x, y := w^(ones*uint64(a)), w^(ones*uint64(b))
		if found := ((x-ones)&^x | (y-ones)&^y) & highs; found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(src) && src[i] != a && src[i] != b {
		i++
	}
	return i
}

// A slot holds a tag name of at most eight bytes, packed into a number.
type slot struct {
	key uint64
	tag atom.Atom
}

func slotOf(key uint64) uint64 { return key * 0x9e3779b97f4a7c15 >> 55 }

// commonTags spares most tags the slower atom.Lookup. Of two names that share
// a slot the later, more frequent, keeps it.
var commonTags = func() (t [512]slot) {
	for name := range strings.FieldsSeq(`table tr td th time form label input option noscript nav header footer section
		article figure picture source style h1 h2 h3 h4 h5 h6 b i em strong br ol ul button svg link meta script img p li span a div`) {
		var key uint64
		for _, c := range []byte(name) {
			key = key<<8 | uint64(c)
		}
		t[slotOf(key)] = slot{key, atom.Lookup([]byte(name))}
	}
	return t
}()

func lookUp(key uint64, name []byte) atom.Atom {
	if s := &commonTags[slotOf(key)]; s.key == key && len(name) <= 8 {
		return s.tag
	}
	var buf [32]byte
	if len(name) > len(buf) {
		return 0
	}
	for i, c := range name {
		buf[i] = lower[c]
	}
	return atom.Lookup(buf[:len(name)])
}
