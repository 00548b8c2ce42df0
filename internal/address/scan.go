package address

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A gap is what stands between two words.
type gap uint8

const (
	space gap = iota
	comma
	bar // "|", "·", " - ", a bracket or a colon
	line
)

type token struct {
	text       string
	key        string // in lower case, without dots
	start, end int
	gap        gap // before it
	meaning
}

func (t token) is(c class) bool { return t.class&c != 0 }

func (t token) capital() bool {
	r, _ := utf8.DecodeRuneInString(t.text)
	return !unicode.IsLower(r)
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// houseNumber reports whether t is like "12", "12B", "37-12", "N88W1650" or "One".
func (t token) houseNumber() bool {
	if t.is(spelled) {
		return t.capital()
	}
	if !t.is(numeric) || strings.Contains(t.text, ".") {
		return false
	}
	s := t.key
	if s[0] == 'n' || s[0] == 's' || s[0] == 'w' {
		return len(s) >= 3 && len(s) <= 11 && strings.Trim(s, "0123456789nsw") == ""
	}
	first, second, hyphen := strings.Cut(strings.TrimSuffix(s, "½"), "-")
	if hyphen {
		return len(s) <= 11 && allDigits(first) && (allDigits(second) && (len(first) != 3 || len(second) != 4) || len(second) == 1)
	}
	return first != "" && len(first) <= 6 && (allDigits(first) || allDigits(first[:len(first)-1])) && (first[0] != '0' || first == "0")
}

func (t token) year() bool {
	return len(t.key) == 4 && (strings.HasPrefix(t.key, "19") || strings.HasPrefix(t.key, "20")) || len(t.key) == 9 && strings.Contains(t.key, "-20")
}

func (t token) zip() bool {
	code, more, hyphen := strings.Cut(t.key, "-")
	return len(code) == 5 && allDigits(code) && (!hyphen || len(more) == 4 && allDigits(more))
}

func (t token) ordinal() bool {
	n := len(t.short) - 2
	return n > 0 && allDigits(t.short[:n]) && slices.Contains([]string{"st", "nd", "rd", "th"}, t.short[n:])
}

// label reports whether t can be what a unit or a county road is called: "12", "B-4", "DV".
func (t token) label() bool { return t.is(numeric) && len(t.key) <= 7 || len(t.key) <= 2 }

// gapOf returns the gap that a character makes, if it is no part of a word.
func gapOf(r rune) (gap, bool) {
	switch {
	case r == '\n':
		return line, true
	case r == ',':
		return comma, true
	case unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || strings.ContainsRune(".'’#&/-$%@", r):
		return space, false
	case unicode.IsSpace(r) || unicode.Is(unicode.Cf, r):
		return space, true
	}
	return bar, true
}

// next returns the first word at or after pos.
func next(text string, pos int) (token, bool) {
	var t token
	for pos < len(text) {
		start := pos
		for pos < len(text) {
			r, size := utf8.DecodeRuneInString(text[pos:])
			g, between := gapOf(r)
			if between && pos == start {
				t.gap = max(t.gap, g)
				start += size
			} else if between || pos > start && (r == '#' || glued(text[start:pos], text[pos:])) {
				break
			}
			pos += size
		}
		w := strings.TrimLeft(text[start:pos], "-/.")
		// Some type a letter for a bar: "12 Main St I Austin".
		if w == "" || t.gap == space && (w == "I" || w == "l") && endsInSuffix(text[:start]) && strings.HasPrefix(text[pos:], " ") && !startsWithDigit(text[pos+1:]) {
			t.gap = max(t.gap, bar)
			continue
		}
		t.text, t.start, t.end = w, pos-len(w), pos
		t.key = strings.ToLower(strings.ReplaceAll(w, ".", ""))
		if strings.HasPrefix(text[pos:], ":") && (t.key == "city" || t.key == "state" || t.key == "zip") && t.gap != space {
			continue // the labels of a form
		}
		t.meaning = vocabulary[t.key]
		if t.short == "" {
			t.short = t.key
		}
		if strings.ContainsAny(w, "0123456789½") {
			t.class |= numeric
		}
		if w[0] == '#' {
			t.class |= unit
		}
		if strings.ContainsAny(w, "$%@") {
			t.class |= prose
		}
		return t, true
	}
	return t, false
}

func startsWithDigit(s string) bool { return allDigits(s[:min(1, len(s))]) }

// endsInSuffix reports whether a text ends in a word such as "Street", and a space. An "Avenue I" is a street.
func endsInSuffix(text string) bool {
	_, last, _ := strings.CutLast(strings.TrimRight(text[max(0, len(text)-16):], " ."), " ")
	m := vocabulary[strings.ToLower(last)]
	return m.class&suffix != 0 && m.short != "ave" && m.short != "hwy"
}

// glued reports whether a word ends here although no space says so, as when a
// style sheet makes the line break: "Main StreetAustin", "TX78701", "TX-78701", "78701-Call".
func glued(word, rest string) bool {
	last, c := word[len(word)-1], rest[0]
	switch {
	case len(word) > 10:
		return false
	case len(word) == 5 && (c < '0' || c > '9') && allDigits(word):
		return c == '-' && (len(rest) < 5 || !allDigits(rest[1:5])) || c >= 'A' && len(rest) > 1 && rest[1] >= 'A'
	case c >= 'A' && c <= 'Z':
		return (last >= 'a' || last == '.') && vocabulary[strings.ToLower(strings.TrimSuffix(word, "."))].class&suffix != 0
	}
	rest = strings.TrimPrefix(rest, "-")
	return len(strings.TrimSuffix(word, ".")) == 2 && len(rest) >= 5 && allDigits(rest[:5]) && Region(word) != ""
}

// window is more words than any address has.
const window = 28

// A Match is an address, and the bytes of the text that hold it.
type Match struct {
	Address
	Start, End int
	// Sure is set if it has a ZIP code, or a state and a word such as "Street".
	Sure bool
}

// Find returns the first addresses, up to a limit, in running text whose lines
// end in "\n". It takes a street without a state or a ZIP code only where it is plainly one.
func Find(text string, limit int) []Match {
	var (
		matches []Match
		ahead   = make([]token, 0, window)
	)
	for pos := 0; len(matches) < limit; {
		if len(ahead) == 0 {
			if pos = nextNumber(text, pos); pos < 0 {
				return matches
			}
		}
		// Most numbers are prices, which end their line: look at two words before reading on.
		ahead = fill(ahead, 2, text, &pos)
		used := 1
		if len(ahead) > 1 && ahead[0].houseNumber() && ahead[1].gap <= comma && !ahead[1].is(prose) && !isYear(text, ahead[0]) {
			ahead = fill(ahead, window, text, &pos)
			if a, n := read(text, ahead, false); n > 0 {
				sure := a.PostalCode != "" || a.Region != "" && slices.ContainsFunc(ahead[1:n-1], func(t token) bool { return t.is(suffix | route) })
				matches, used = append(matches, Match{a, ahead[0].start, ahead[n-1].end, sure}), n
			}
		}
		for used < len(ahead) && (!ahead[used].houseNumber() || ahead[used].gap == space && ahead[used-1].is(unit) && ahead[used-1].key != "fl") {
			used++
		}
		ahead = append(ahead[:0], ahead[min(used, len(ahead)):]...)
	}
	return matches
}

// isYear reports whether a number is the year of "© 2024 Oak Place" or "since 1982".
func isYear(text string, t token) bool {
	if !t.year() {
		return false
	}
	before := strings.ToLower(text[max(0, t.start-16):t.start])
	before = strings.TrimRight(before, "0123456789 -–,.")
	return slices.ContainsFunc([]string{"©", "(c)", "copyright", "since", " est", "established"}, func(w string) bool { return strings.HasSuffix(before, w) })
}

// fill reads on from pos until there are n words ahead.
func fill(ahead []token, n int, text string, pos *int) []token {
	for len(ahead) < n {
		t, ok := next(text, *pos)
		if !ok {
			*pos = len(text)
			break
		}
		ahead, *pos = append(ahead, t), t.end
	}
	return ahead
}

// opensPhrase reports whether a word after this text starts a line, or follows "at" or a mark, as that of "Capital One" does not.
func opensPhrase(before string) bool {
	rest, spaced := strings.CutSuffix(before, " ")
	last, _ := utf8.DecodeLastRuneInString(rest)
	return rest == "" || last == '\n' || spaced && (strings.ContainsRune("|•·:,–—-", last) || strings.HasSuffix(rest, " at"))
}

// nextNumber returns where the next word that may be a house number starts, or -1.
func nextNumber(text string, pos int) int {
	for i := pos; i < len(text); i++ {
		c := text[i]
		if c >= '0' && c <= '9' {
			for i > pos && text[i-1] < utf8.RuneSelf {
				if _, between := gapOf(rune(text[i-1])); between {
					break
				}
				i--
			}
			return i
		}
		if (c == 'O' || c == 'T') && i+4 < len(text) && text[i+3] == ' ' && opensPhrase(text[:i]) {
			return i // "One", "Two", "Ten"
		}
	}
	return -1
}
