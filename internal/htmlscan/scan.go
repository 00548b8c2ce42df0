// Package htmlscan splits HTML into tokens as a browser's tokenizer does, but
// builds no tree, copies nothing and never changes its input.
//
//	for s := htmlscan.New(page); s.Next(); {
//		if s.Kind == htmlscan.StartTag && s.Tag == atom.Meta {
//			name, _ := s.Attrs().Get("name")
//			...
//		}
//	}
//
// Time is linear in the input, whatever it holds.
package htmlscan

import (
	"bytes"

	"golang.org/x/net/html/atom"
)

// A Kind is a kind of token.
type Kind uint8

// The kinds of token.
const (
	Text     Kind = iota + 1 // text, its entities not yet decoded
	StartTag                 // also one that closes itself
	EndTag
	RawText // the content of script, style, title, textarea, noscript, iframe and their like
	Comment // also a doctype or a processing instruction
)

// A Scanner reads one token at a time. Its fields describe the current token,
// and its slices point into the input.
type Scanner struct {
	Kind Kind
	// SelfClosing reports whether a start tag ends in "/>".
	SelfClosing bool
	// Tag names a tag, or the element that holds a RawText. It is 0 for other
	// tokens and for names that HTML does not know.
	Tag atom.Atom

	src            []byte
	start, end     int // the token
	nameEnd        int
	rawNext        bool
	openSVGOrMaths int
}

// New returns a Scanner placed before the first token of src.
func New(src []byte) *Scanner { return &Scanner{src: src} }

// Bytes returns the current token as it is written.
func (s *Scanner) Bytes() []byte { return s.src[s.start:s.end] }

// Offset returns the position in the input just after the current token.
func (s *Scanner) Offset() int { return s.end }

// Name returns the name of the current start or end tag as it is written.
func (s *Scanner) Name() []byte {
	if s.Kind == EndTag {
		return s.src[s.start+2 : s.nameEnd]
	}
	return s.src[s.start+1 : s.nameEnd]
}

// Attrs returns the attributes of the current start tag, not yet parsed.
func (s *Scanner) Attrs() Attrs { return Attrs(s.src[s.nameEnd : s.end-1]) }

// Next moves to the next token, and reports whether there is one. A tag that
// the end of the input cuts short is no token.
func (s *Scanner) Next() bool {
	src, i := s.src, s.end
	s.start = i
	if s.rawNext {
		s.rawNext = false
		if s.end = rawEnd(src, i, s.Tag); s.end > i {
			s.Kind = RawText
			return true
		}
	}
	if i >= len(src) {
		return false
	}
	if !opensMarkup(src, i) {
		s.Kind, s.Tag, s.end = Text, 0, textEnd(src, i+1)
		return true
	}
	switch c := src[i+1]; {
	case isLetter(c):
		s.Kind = StartTag
		return s.readTag(i + 1)
	case c == '/' && isLetter(src[i+2]):
		s.Kind = EndTag
		return s.readTag(i + 2)
	}
	s.Kind, s.Tag, s.end = Comment, 0, commentEnd(src, i)
	return true
}

func opensMarkup(src []byte, i int) bool {
	if src[i] != '<' || i+1 >= len(src) {
		return false
	}
	c := src[i+1]
	return isLetter(c) || c == '/' && i+2 < len(src) || c == '!' || c == '?'
}

func textEnd(src []byte, i int) int {
	for ; ; i++ {
		if i = indexFrom(src, i, '<'); i == len(src) || opensMarkup(src, i) {
			return i
		}
	}
}

// readTag reads the tag whose name starts at i.
func (s *Scanner) readTag(i int) bool {
	src, name := s.src, i
	var key uint64
	for ; i < len(src) && class[src[i]]&endsName == 0; i++ {
		key = key<<8 | uint64(lower[src[i]])
	}
	s.nameEnd = i
	s.Tag = lookUp(key, src[name:i])

	valueEnd := i
	if i == len(src) || src[i] != '>' {
		if i, valueEnd = tagEnd(src, i); i == len(src) {
			s.start, s.end = i, i
			return false
		}
	}
	s.end = i + 1
	s.SelfClosing = src[i-1] == '/' && i > valueEnd

	switch s.Tag {
	case atom.Script, atom.Style, atom.Title, atom.Textarea, atom.Noscript, atom.Iframe,
		atom.Noembed, atom.Noframes, atom.Xmp, atom.Plaintext:
		// In an icon, <title/> is complete; elsewhere the slash means nothing.
		s.rawNext = s.Kind == StartTag && (!s.SelfClosing || s.openSVGOrMaths == 0)
	case atom.Svg, atom.Math:
		if s.Kind == EndTag {
			s.openSVGOrMaths = max(s.openSVGOrMaths-1, 0)
		} else if !s.SelfClosing {
			s.openSVGOrMaths++
		}
	}
	return true
}

// tagEnd finds the '>' of the tag whose attributes start at i, and the end of
// its last attribute value.
func tagEnd(src []byte, i int) (end, valueEnd int) {
	valueEnd = i
	for {
		if i = indexEither(src, i, '=', '>'); i == len(src) || src[i] == '>' {
			return i, valueEnd
		}
		before := i - 1
		for before >= valueEnd && IsSpace(src[before]) {
			before--
		}
		i++
		if before < valueEnd || src[before] == '/' {
			continue // with no name before it, '=' begins a name
		}
		_, _, i = readValue(src, i)
		valueEnd = i
	}
}

// commentEnd finds the end of the comment, doctype or stray markup at i.
func commentEnd(src []byte, i int) int {
	if !bytes.HasPrefix(src[i:], []byte("<!--")) {
		return min(indexFrom(src, i+2, '>')+1, len(src))
	}
	for j := i + 4; ; j++ {
		if j = indexFrom(src, j, '>'); j == len(src) {
			return j
		}
		if string(src[j-2:j]) == "--" || j >= i+7 && string(src[j-3:j]) == "--!" {
			return j + 1
		}
	}
}

// rawEnd finds the end tag of the raw-text element whose content starts at i.
func rawEnd(src []byte, i int, tag atom.Atom) int {
	if tag == atom.Plaintext {
		return len(src)
	}
	name := tag.String()
	for ; ; i++ {
		if i = indexFrom(src, i, '<'); i+1 >= len(src) {
			return len(src)
		}
		switch {
		case src[i+1] == '/' && hasName(src[i+2:], name):
			return i
		case src[i+1] == '!' && tag == atom.Script && bytes.HasPrefix(src[i:], []byte("<!--")):
			var closed bool
			if i, closed = escapedEnd(src, i+4); closed {
				return i
			}
		}
	}
}

// escapedEnd reads on from a "<!--" in a script, after which "<script>" and
// "</script>" may pair up. It stops at "-->" or where the script is closed.
func escapedEnd(src []byte, i int) (end int, closed bool) {
	nested := false
	for ; ; i++ {
		i = indexEither(src, i, '<', '>')
		switch {
		case i+1 >= len(src):
			return len(src), true
		case src[i] == '>':
			if string(src[i-2:i]) == "--" {
				return i, false
			}
		case hasName(src[i+1:], "script"):
			nested = true
		case src[i+1] == '/' && hasName(src[i+2:], "script"):
			if !nested {
				return i, true
			}
			nested = false
		}
	}
}

func hasName(b []byte, name string) bool {
	return len(b) > len(name) && EqualFold(b[:len(name)], name) && class[b[len(name)]]&endsName != 0
}

// IsVoid reports whether an element has neither content nor an end tag.
func IsVoid(t atom.Atom) bool {
	switch t {
	case atom.Img, atom.Br, atom.Meta, atom.Link, atom.Input, atom.Source, atom.Hr, atom.Area, atom.Base, atom.Col,
		atom.Embed, atom.Param, atom.Track, atom.Wbr:
		return true
	}
	return false
}
