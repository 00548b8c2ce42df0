// Package plain turns the strings found in pages into plain text: no tags, no
// entities, single spaces.
package plain

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

// Text returns s as one line of plain text.
func Text(s string) string { return Squeeze(decode(s)) }

// Lines returns s as plain text, one string for each line, paragraph or list
// item in it. None is empty.
func Lines(s string) []string {
	var lines []string
	for line := range strings.SplitSeq(lineFeeds(decode(s)), "\n") {
		if line = Squeeze(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

func lineFeeds(s string) string {
	for _, lineBreak := range [...]string{"\r", "\u2028", "\u2029"} {
		s = strings.ReplaceAll(s, lineBreak, "\n")
	}
	return s
}

// decode removes the layers of escaping and markup that publishing systems pile up.
func decode(s string) string {
	for range 4 {
		before := s
		if strings.IndexByte(s, '\\') >= 0 {
			s = unescapeAgain(s)
		}
		if strings.IndexByte(s, '<') >= 0 {
			s = stripTags(s)
		}
		if strings.IndexByte(s, '&') >= 0 {
			s = htmlscan.DecodeValue([]byte(strings.ReplaceAll(strings.ReplaceAll(s, "&nbsp;", " "), "&nbsp", " ")))
		}
		if s == before {
			break
		}
	}
	return repairUTF8(s)
}

func stripTags(s string) string {
	out := make([]byte, 0, len(s))
	scan, done := htmlscan.New([]byte(s)), 0
	var previous atom.Atom // the last token, if it was an end tag
	flowing := false       // in a paragraph or a list item, where a line feed is a space
	for ; scan.Next(); done = scan.Offset() {
		opens := scan.Kind == htmlscan.StartTag
		switch {
		case scan.Kind == htmlscan.Text && flowing:
			out = append(out, bytes.Map(unbreak, scan.Bytes())...)
		case scan.Kind == htmlscan.Text:
			out = append(out, scan.Bytes()...)
		case scan.Kind == htmlscan.RawText:
		case BreaksLine(scan.Tag):
			out, flowing = append(out, '\n'), opens && (scan.Tag == atom.Li || scan.Tag == atom.P)
		case scan.Tag == atom.Td || scan.Tag == atom.Th:
			out = append(out, ' ')
		case opens && len(out) > 0 && partsWords(previous, scan, rune(out[len(out)-1]), s[scan.Offset():]):
			out = append(out, ' ')
		}
		if previous = 0; scan.Kind == htmlscan.EndTag {
			previous = scan.Tag
		}
	}
	return string(append(out, s[done:]...)) // "a<b" opens no tag
}

func unbreak(r rune) rune {
	if r == '\n' || r == '\r' {
		return ' '
	}
	return r
}

// partsWords reports whether a start tag stands for a space: it raises the top
// of a fraction, or starts the next field of a template.
func partsWords(closed atom.Atom, tag *htmlscan.Scanner, before rune, rest string) bool {
	after, _ := utf8.DecodeRuneInString(rest)
	if tag.Tag == atom.Sup {
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	_, styled := tag.Attrs().Get("style") // rich text may change its style in mid-word
	return closed == atom.Span && tag.Tag == atom.Span && !styled && (unicode.IsLetter(after) || unicode.IsNumber(after) && unicode.IsDigit(before))
}

// BreaksLine reports whether an element's text stands on lines of its own.
func BreaksLine(tag atom.Atom) bool {
	switch tag {
	case atom.Div, atom.P, atom.Li, atom.Br, atom.Ul, atom.Ol, atom.Dl, atom.Dt, atom.Dd, atom.Tr, atom.Table,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Hr, atom.Caption, atom.Pre, atom.Blockquote,
		atom.Section, atom.Article, atom.Aside, atom.Header, atom.Footer, atom.Nav, atom.Main, atom.Address,
		atom.Figure, atom.Figcaption, atom.Form, atom.Fieldset, atom.Legend, atom.Details, atom.Summary,
		atom.Dialog, atom.Center, atom.Menu, atom.Hgroup, atom.Option, atom.Body:
		return true
	}
	return false
}

// Unescape decodes the entities in the text of a page, once.
func Unescape(text []byte) string { return html.UnescapeString(string(text)) }

// Squeeze trims s, turns each run of white space into one space, and drops
// characters that do not print.
func Squeeze(s string) string {
	if isSqueezed(s) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	gap := false
	for _, r := range s {
		switch {
		case unicode.IsSpace(r):
			gap = b.Len() > 0
		case !IsInvisible(r):
			if gap {
				b.WriteByte(' ')
			}
			b.WriteRune(r)
			gap = false
		}
	}
	return b.String()
}

func isSqueezed(s string) bool {
	gap := true
	for _, r := range s {
		switch {
		case r > ' ' && r < 0x7f:
			gap = false
		case r == ' ' && !gap:
			gap = true
		case unicode.IsSpace(r) || IsInvisible(r):
			return false
		default:
			gap = false
		}
	}
	return !gap
}

// IsInvisible reports whether r is a control character, a soft hyphen, a mark
// of no width or the trace of a lost character. The joiners, which some
// scripts need for spelling, are not.
func IsInvisible(r rune) bool {
	switch r {
	case 0xad, 0x200b, 0x200e, 0x200f, 0x2060, 0x2063, 0xfeff, 0xfffc, utf8.RuneError:
		return true
	}
	return r < ' ' || 0x7f <= r && r < 0xa0 || 0x202a <= r && r <= 0x202e
}
