package laxjson

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// quoted reads a string value. A quote ends it only if what follows could
// follow a value: the one in `a 9" pan` does not, nor those in `say "yes", "no"`.
func (p *parser) quoted(in Kind) (text string, ok bool) {
	quote, start := p.src[p.pos], p.pos+1
	for i, quoting := start, false; ; i++ {
		if i = nextQuote(p.src, i, quote); i == len(p.src) {
			p.pos = i
			return "", false
		}
		if rest := p.src[i+1:]; followsValue(rest, in) && (!quoting || !strings.HasPrefix(rest, ", ") || startsKey(rest[2:])) {
			p.pos = i + 1
			return p.src[start:i], true
		}
		quoting = !quoting && p.src[i-1] == ' '
	}
}

// nextQuote returns the position of the next unescaped quote, or len(s).
func nextQuote(s string, i int, quote byte) int {
	for ; ; i++ {
		n := strings.IndexByte(s[i:], quote)
		if n < 0 {
			return len(s)
		}
		i += n
		slashes := 0
		for s[i-1-slashes] == '\\' {
			slashes++
		}
		if slashes%2 == 0 {
			return i
		}
	}
}

func followsValue(s string, in Kind) bool {
	i := skipSpace(s, 0)
	if i == len(s) {
		return true
	}
	switch s[i] {
	case '}', ']':
		return true
	case '/':
		return i > 0 && startsComment(s[i:])
	case '"':
		// A comma is missing.
		return strings.ContainsAny(s[:i], "\n\r") || in == Object && startsKey(s[i:]) || in == Array && i > 0 && startsAmount(s[i+1:])
	case ',':
		rest := s[skipSpace(s, i+1):]
		return rest == "" || strings.IndexByte(`"'{}[],`, rest[0]) >= 0 || startsComment(rest) ||
			in == Object && startsKey(rest) || in == Array && startsLiteral(rest)
	}
	return false
}

func startsAmount(s string) bool { return s != "" && '0' <= s[0] && s[0] <= '9' }

func startsComment(s string) bool { return strings.HasPrefix(s, "//") || strings.HasPrefix(s, "/*") }

func startsKey(s string) bool {
	s = strings.TrimPrefix(s, `"`)
	rest := strings.TrimLeft(s, "@_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return len(rest) < len(s) && strings.HasPrefix(strings.TrimPrefix(rest, `"`), ":")
}

func startsLiteral(s string) bool {
	rest := strings.TrimLeft(s, "0123456789+-.eE")
	for _, word := range [...]string{"true", "false", "null"} {
		if strings.HasPrefix(s, word) {
			rest = s[len(word):]
		}
	}
	i := skipSpace(rest, 0)
	return len(rest) < len(s) && i < len(rest) && (rest[i] == ',' || rest[i] == ']')
}

// skipSpace also skips the no-break spaces with which rich-text editors indent.
func skipSpace(s string, i int) int {
	for i < len(s) && (s[i] <= ' ' || strings.HasPrefix(s[i:], "\u00a0")) {
		_, size := utf8.DecodeRuneInString(s[i:])
		i += size
	}
	return i
}

// Unescape decodes the escapes in a JSON string. An unknown one stands for its last character.
func Unescape(s string) string {
	i := strings.IndexByte(s, '\\')
	if i < 0 {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for ; i >= 0 && i+1 < len(s); i = strings.IndexByte(s, '\\') {
		b.WriteString(s[:i])
		s = s[i:]
		if r, n := codePoint(s); n > 0 {
			b.WriteRune(r)
			s = s[n:]
			continue
		}
		if n := strings.IndexByte("bfnrt", s[1]); n >= 0 {
			b.WriteByte("\b\f\n\r\t"[n])
		} else {
			b.WriteByte(s[1])
		}
		s = s[2:]
	}
	b.WriteString(s)
	return b.String()
}

// codePoint reads a \u escape, a surrogate pair of them or JavaScript's \x, and returns its length.
func codePoint(s string) (r rune, n int) {
	if len(s) >= 4 && s[1] == 'x' {
		if c, err := strconv.ParseUint(s[2:4], 16, 8); err == nil {
			return rune(c), 4
		}
	}
	r, ok := codeUnit(s)
	switch {
	case !ok:
		return 0, 0
	case !utf16.IsSurrogate(r):
		return r, 6
	}
	low, _ := codeUnit(s[6:])
	if r = utf16.DecodeRune(r, low); r == utf8.RuneError {
		return r, 6
	}
	return r, 12
}

func codeUnit(s string) (rune, bool) {
	if len(s) < 6 || s[:2] != `\u` {
		return 0, false
	}
	n, err := strconv.ParseUint(s[2:6], 16, 16)
	return rune(n), err == nil
}
