// Package laxjson reads JSON as web pages write it. Valid JSON reads as the
// standard says. Beyond that it accepts text around the data, comments,
// missing and doubled commas, single quotes, bare keys, and strings with raw
// line breaks, unknown escapes or unescaped quotes.
package laxjson

import "strings"

// MaxDepth is the deepest nesting that is read.
const MaxDepth = 128

// A Kind is a kind of value.
type Kind uint8

// The kinds of value. Null is not among them: it is left out.
const (
	String  Kind = iota
	Literal      // a number, true or false
	Object
	Array
)

// A Value is a JSON value, linked to its members and to its next sibling.
type Value struct {
	Key         string // its name, if it is a member of an object
	First, Next *Value
	Kind        Kind
	text        string
}

// Text returns a string's decoded content, or a literal as it is written.
func (v *Value) Text() string { return Unescape(v.text) }

// IsEmpty reports whether v is an empty string, object or array.
func (v *Value) IsEmpty() bool { return v.First == nil && v.text == "" }

// NewString returns a string value.
func NewString(key, text string) *Value {
	return &Value{Key: key, text: strings.ReplaceAll(text, `\`, `\\`)}
}

// Parse returns the objects and arrays at the top level of src, and how many
// values they hold. A string, or a list of strings, that the end of src cuts
// short is left out, so that part of a list never passes for all of it. If src
// nests deeper than MaxDepth or holds more than limit values, Parse returns
// nothing, and a count above limit.
func Parse(src string, limit int) (values []*Value, count int) {
	p := parser{src: src, limit: limit}
	for p.skipToData() {
		if v := p.value(0, Array); v != nil {
			values = append(values, v)
		}
		if p.count > limit {
			return nil, p.count
		}
	}
	return values, p.count
}

type parser struct {
	src          string
	pos          int
	free         []Value
	count, limit int
}

// skipToData moves to the next object or array that stands at the top level.
func (p *parser) skipToData() bool {
	for ; p.pos < len(p.src); p.pos++ {
		switch p.src[p.pos] {
		case '{':
			return true
		case '[':
			if !strings.HasPrefix(p.src[p.pos:], "[CDATA[") && !strings.HasSuffix(p.src[:p.pos], "[CDATA") {
				return true
			}
		}
	}
	return false
}

// peek moves past white space, commas and comments, and returns the next byte.
func (p *parser) peek() (c byte, ok bool) {
	for p.pos < len(p.src) {
		switch c := p.src[p.pos]; {
		case c <= ' ' || c == ',' || c == ';' || c >= 0x80:
			p.pos++
		case c == '/' && strings.HasPrefix(p.src[p.pos:], "//"):
			p.bare("\n\r")
		case c == '/' && strings.HasPrefix(p.src[p.pos:], "/*"):
			p.skipPast("*/")
		default:
			return c, true
		}
	}
	return 0, false
}

func (p *parser) skipPast(end string) {
	_, rest, _ := strings.Cut(p.src[p.pos:], end)
	p.pos = len(p.src) - len(rest)
}

func (p *parser) new(kind Kind, text string) *Value {
	if p.count++; p.count > p.limit {
		p.pos = len(p.src)
	}
	if len(p.free) == 0 {
		p.free = make([]Value, min((len(p.src)-p.pos)/48+4, 128))
	}
	v := &p.free[0]
	p.free = p.free[1:]
	v.Kind, v.text = kind, text
	return v
}

// value reads the value at p.pos, which stands in a container of the given
// kind. It consumes at least one byte.
func (p *parser) value(depth int, in Kind) *Value {
	switch p.src[p.pos] {
	case '{':
		return p.container(depth+1, Object)
	case '[':
		return p.container(depth+1, Array)
	case '"', '\'':
		if text, ok := p.quoted(in); ok {
			return p.new(String, text)
		}
		return nil
	}
	if word := p.bare(",}]\n\""); word != "null" && word != "undefined" {
		return p.new(Literal, word)
	}
	return nil
}

func (p *parser) bare(enders string) string {
	start := p.pos
	p.pos = len(p.src)
	if n := strings.IndexAny(p.src[start+1:], enders); n >= 0 {
		p.pos = start + 1 + n
	}
	return strings.TrimSpace(p.src[start:p.pos])
}

func (p *parser) container(depth int, kind Kind) *Value {
	p.pos++
	if depth > MaxDepth {
		p.count = p.limit
	}
	v := p.new(kind, "")
	for tail := &v.First; ; {
		c, ok := p.peek()
		switch {
		case !ok && kind == Array && (v.First == nil || v.First.Kind != Object || depth > 2):
			return nil
		case !ok, c == '}' && kind == Array: // that brace closes the object around it
			return v
		case c == '}' || c == ']':
			p.pos++
			if c == ']' && kind == Object {
				continue
			}
			return v
		}
		var member *Value
		if kind == Object {
			member = p.member(depth)
		} else {
			member = p.value(depth, Array)
		}
		if member != nil {
			*tail, tail = member, &member.Next
		}
	}
}

// member reads a key and its value.
func (p *parser) member(depth int) *Value {
	var key string
	switch quote := p.src[p.pos]; quote {
	case '{', '[':
		return p.value(depth, Object)
	case '"', '\'':
		end := nextQuote(p.src, p.pos+1, quote)
		key, p.pos = Unescape(p.src[p.pos+1:end]), min(end+1, len(p.src))
	default:
		key = p.bare(":,}\"")
	}
	if c, _ := p.peek(); c != ':' {
		return nil
	}
	p.pos = skipSpace(p.src, p.pos+1)
	if p.pos == len(p.src) || p.src[p.pos] == ',' {
		return nil
	}
	if c, ok := p.peek(); !ok || c == '}' {
		return nil
	}
	v := p.value(depth, Object)
	if v != nil {
		v.Key = key
	}
	return v
}
