package extract

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/politefetch/politefetch/internal/plain"
)

// A lineWriter collects text as lines with single spaces, each ended by '\n'.
type lineWriter struct {
	buf       []byte
	lines     []line
	lineStart int
	gap       gap
	current   line
}

type gap uint8

const (
	noGap    gap = iota
	digitGap     // a space, if it would part two digits
	softGap      // a space, if it would part two words or numbers
	hardGap
)

type line struct {
	first, last *Element // those that hold its first and last text
	start, end  int32
	flags       flags // those that all its words have
}

func (w *lineWriter) space()     { w.gap = hardGap }
func (w *lineWriter) softSpace() { w.gap = max(w.gap, softGap) }

func (w *lineWriter) endLine() {
	if len(w.buf) == w.lineStart {
		return
	}
	w.current.start, w.current.end = int32(w.lineStart), int32(len(w.buf))
	w.lines = append(w.lines, w.current)
	w.buf = append(w.buf, '\n')
	w.lineStart, w.current = len(w.buf), line{}
}

// write adds a piece of the page's text, which lies directly in e.
func (w *lineWriter) write(text []byte, e *Element) {
	if bytes.IndexByte(text, '&') >= 0 {
		text = []byte(plain.Unescape(text))
	}
	for i := 0; i < len(text); {
		if c := text[i]; c <= ' ' {
			if c == '\n' && e.flags&preserved != 0 && len(w.lines) <= maxElements {
				w.endLine()
			}
			w.gap = hardGap
			i++
			continue
		}
		r, n := utf8.DecodeRune(text[i:])
		switch {
		case r >= 0x7f && unicode.IsSpace(r):
			w.gap = hardGap
		case r < 0x7f || !plain.IsInvisible(r):
			for i+n < len(text) && text[i+n]-'!' < 0x7f-'!' {
				n++
			}
			w.writeWord(text[i:i+n], r, e)
		}
		i += n
	}
}

func (w *lineWriter) writeWord(word []byte, first rune, e *Element) {
	switch {
	case len(w.buf) == w.lineStart:
		w.current = line{first: e, flags: e.flags}
	case w.gap == hardGap, w.gap == digitGap && unicode.IsDigit(first) && unicode.IsDigit(rune(w.buf[len(w.buf)-1])):
		w.buf = append(w.buf, ' ')
	case w.gap == softGap:
		if last, _ := utf8.DecodeLastRune(w.buf); (isWordPart(last) || last == ')' || last == ':' || last == '.' || last == ',') &&
			(unicode.IsLetter(first) || first == '(' || unicode.IsNumber(first) && isWordPart(last)) {
			w.buf = append(w.buf, ' ')
		}
	}
	if len(word) > 1 || first != ':' {
		w.current.flags &= e.flags
	}
	w.current.last, w.gap = e, noGap
	w.buf = append(w.buf, word...)
}

func isWordPart(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// blocks returns the lines as parts of text, which is w.buf as a string.
func (w *lineWriter) blocks(text string) []Block {
	blocks := make([]Block, len(w.lines))
	for i, l := range w.lines {
		e := l.first
		for !e.Contains(l.last) {
			e = e.Parent
		}
		blocks[i] = Block{
			Text: text[l.start:l.end], Element: e, Heading: int(e.heading),
			Bold: l.flags&bold != 0, Linked: l.flags&linked != 0, Hidden: l.flags&hidden != 0,
		}
	}
	return blocks
}
