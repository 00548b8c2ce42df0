package htmlscan

import (
	"bytes"
	"iter"
	"strings"

	"golang.org/x/net/html"
)

// Attrs is the part of a start tag between its name and its '>'.
type Attrs []byte

// All yields each attribute's name and value as they are written, without the quotes.
func (a Attrs) All() iter.Seq2[[]byte, []byte] {
	return func(yield func(name, value []byte) bool) {
		for i := 0; ; {
			var name, value []byte
			if name, value, i = a.next(i); name == nil || !yield(name, value) {
				return
			}
		}
	}
}

func (a Attrs) next(i int) (name, value []byte, next int) {
	for i < len(a) && (IsSpace(a[i]) || a[i] == '/') {
		i++
	}
	if i >= len(a) {
		return nil, nil, i
	}
	start := i
	for i++; i < len(a) && class[a[i]]&endsName == 0 && a[i] != '='; {
		i++
	}
	name = a[start:i]
	for i < len(a) && IsSpace(a[i]) {
		i++
	}
	if i == len(a) || a[i] != '=' {
		return name, nil, i
	}
	from, to, next := readValue(a, i+1)
	return name, a[from:to], next
}

// readValue reads the attribute value that follows the '=' before i.
func readValue(src []byte, i int) (from, to, next int) {
	for i < len(src) && IsSpace(src[i]) {
		i++
	}
	if i < len(src) && (src[i] == '"' || src[i] == '\'') {
		to = indexFrom(src, i+1, src[i])
		return i + 1, to, min(to+1, len(src))
	}
	for to = i; to < len(src) && !IsSpace(src[to]) && src[to] != '>'; {
		to++
	}
	return i, to, to
}

// Get returns the value of the first attribute with the given lower-case
// name, its entities not yet decoded. It does not allocate.
func (a Attrs) Get(name string) (value []byte, ok bool) {
	for n, v := range a.All() {
		if EqualFold(n, name) {
			return v, true
		}
	}
	return nil, false
}

// Value returns the decoded value of an attribute, or "" if there is none.
func (a Attrs) Value(name string) string {
	v, _ := a.Get(name)
	return DecodeValue(v)
}

// DecodeValue decodes the entities in an attribute value. As in a browser,
// the "&copy" of "?a=1&copy=2" is not one.
func DecodeValue(v []byte) string {
	if bytes.IndexByte(v, '&') < 0 {
		return string(v)
	}
	var b strings.Builder
	b.Grow(len(v))
	for len(v) > 0 {
		n := indexFrom(v, 1, '&')
		b.WriteString(decodeLeading(string(v[:n])))
		v = v[n:]
	}
	return b.String()
}

// decodeLeading decodes the entity, if any, with which part of a value starts.
func decodeLeading(s string) string {
	if s[0] != '&' || strings.HasPrefix(s, "&#") {
		return html.UnescapeString(s)
	}
	n := 1
	for n < len(s) && (isLetter(s[n]) || '0' <= s[n] && s[n] <= '9') {
		n++
	}
	if n < len(s) && s[n] == '=' {
		return s
	}
	if n < len(s) && s[n] == ';' {
		n++
	}
	// Where only the start of the name is an entity, the rest is left over.
	decoded := html.UnescapeString(s[:n])
	if len(decoded) > 1 && decoded[len(decoded)-1] == s[n-1] {
		return s
	}
	return decoded + s[n:]
}
