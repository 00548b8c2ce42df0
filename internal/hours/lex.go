package hours

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

type kind uint8

const (
	none    kind = iota // before the first token, and after the last
	word                // any other word or number
	filler              // a word that is at home among hours and means nothing
	day                 // one day, or "weekends"
	clock               // a time, or a small number that may be one
	allDay              // "24 hours"
	vague               // "late"
	dash                // "-", "to", "until"
	and                 // "&", "/"
	comma               // ","
	stop                // the end of a sentence, or a bracket
	closed              // "closed"
	except              // "except"
	label               // whose times these are
	month               // "December"
	nth                 // "first", as in "first Monday"
	today               // "today", "tonight"
	season              // "summer"
	newline             // "\n"
)

type half uint8

const (
	am half = iota + 1
	pm
	night // until the hour says which of the two it is
)

type token struct {
	kind         kind
	topic        topic
	days         daySet
	hour, minute int
	half         half
	exact        bool // a clock with minutes
	padded       bool // a clock with a leading zero, or otherwise on a 24-hour dial
	weak         bool // a word that has other meanings: "we", "close"
	until        bool // a dash that may stand without a time before it
}

// sure reports whether a token can only be a time of day.
func (t token) sure() bool { return t.kind == clock && (t.exact || t.half != 0) }

type lexer struct {
	rest   string
	tokens []token
}

func lex(text string) []token {
	l := lexer{rest: text, tokens: make([]token, 0, min(len(text)/3+1, 256))}
	for l.rest != "" {
		r, size := utf8.DecodeRuneInString(l.rest)
		switch {
		case isDigit(l.rest, 0):
			l.number()
		case unicode.IsLetter(r):
			l.word()
		default:
			l.rest = l.rest[size:]
			l.mark(r)
		}
	}
	markMilitary(l.tokens)
	return l.tokens
}

// markMilitary puts all times on a 24-hour clock if they all read like "11:00",
// and the days like "Mo" or one time like "21:00".
func markMilitary(tokens []token) {
	shown, named := false, false
	for _, t := range tokens {
		if t.kind == clock && (t.half != 0 || !t.exact || t.hour < 10 && !t.padded) {
			return
		}
		shown, named = shown || t.hour > 12, named || t.kind == day && !t.weak
	}
	for i := range tokens {
		tokens[i].padded = tokens[i].padded || tokens[i].kind == clock && (shown || !named)
	}
}

func (l *lexer) emit(t token) { l.tokens = append(l.tokens, t) }

func (l *lexer) last() token { return at(l.tokens, len(l.tokens)-1) }

// at returns the zero value outside the slice, so that neighbours need no bounds checks.
func at[T token | item](s []T, i int) (v T) {
	if i >= 0 && i < len(s) {
		return s[i]
	}
	return v
}

func (l *lexer) mark(r rune) {
	switch {
	case r == '\n':
		l.emit(token{kind: newline})
	case unicode.Is(unicode.Pd, r) || r == '~' || r == '−' || r == '→' || r == '…' || r == '>':
		if l.last().kind != dash {
			l.emit(token{kind: dash})
		}
	case r == '&' || r == '+' || r == '/':
		l.emit(token{kind: and})
	case r == ',':
		l.emit(token{kind: comma})
	case r == '(' || r == ';' || r == '!' || r == '.' && strings.HasPrefix(l.rest, " "):
		l.emit(token{kind: stop})
	case r == '$':
		l.rest = strings.TrimLeft(l.rest, "0123456789.")
		l.emit(token{kind: label, topic: event})
	}
}

func isDigit(s string, i int) bool { return i < len(s) && s[i] >= '0' && s[i] <= '9' }

func digits(s string) (value, n int) {
	for ; isDigit(s, n); n++ {
		value = min(value*10+int(s[n]-'0'), 1e6)
	}
	return value, n
}

// letters returns the word that s starts with, apostrophes inside it included.
func letters(s string) string {
	end := 0
	for i, r := range s {
		if unicode.IsLetter(r) {
			end = i + utf8.RuneLen(r)
		} else if i == 0 || i != end || r != '\'' && r != '’' {
			break
		}
	}
	return s[:end]
}

func fold(w string) string { return strings.ReplaceAll(strings.ToLower(w), "’", "'") }

func (l *lexer) word() {
	w := letters(l.rest)
	key := fold(w)
	if startsPhrase[key] && len(l.rest) > len(w) && (l.rest[len(w)] == ' ' || l.rest[len(w)] == '-') {
		second := letters(l.rest[len(w)+1:])
		if t, ok := vocabulary[key+" "+fold(second)]; ok {
			l.rest = l.rest[len(w)+1+len(second):]
			l.emit(t)
			return
		}
	}
	t, ok := vocabulary[key]
	if !ok {
		t, ok = vocabulary[strings.TrimSuffix(key, "'s")]
		ok = ok && t.kind == day && !t.weak
	}
	if !ok {
		w, t = unglue(w)
	}
	l.rest = l.rest[len(w):]
	t = l.inContext(w, t)
	if t.kind == day && len(w) <= 5 || t.kind == month {
		l.rest = strings.TrimPrefix(l.rest, ".")
	}
	if t.kind == clock && l.last().kind == clock && l.last().hour == 12 && l.last().half == 0 {
		l.tokens = l.tokens[:len(l.tokens)-1] // "12 noon"
	}
	l.emit(t)
}

// inContext settles a word, just read, whose neighbours tell its meaning.
func (l *lexer) inContext(w string, t token) token {
	following := letters(strings.TrimLeft(strings.TrimPrefix(l.rest, " on "), " &-"))
	next := vocabulary[fold(following)]
	beforeDay, afterDay := next.kind == day && !next.weak, l.last().kind == day
	switch key := fold(w); {
	case (key == "off" || key == "dark") && afterDay && (following == "" || beforeDay):
		return token{kind: closed} // "we take Mondays off"
	case (key == "not" || key == "dark" || w == "save") && beforeDay:
		return token{kind: except}
	case key == "we" && following != "" && next.kind != day && next.kind != dash && next.kind != closed:
		return token{kind: filler}
	case key == "holidays" && l.last().kind == and && at(l.tokens, len(l.tokens)-2).kind == day:
		l.tokens = l.tokens[:len(l.tokens)-1]
		return token{kind: filler} // "Sundays and holidays"
	case key == "d" && l.last().kind == dash && at(l.tokens, len(l.tokens)-2).kind == day:
		return vocabulary["dom"] // "L-D"
	case key == "thur" && afterDay && beforeDay && len(following) > len("thurs"):
		return token{kind: dash} // a common slip, in "Monday thur Friday"
	}
	return t
}

// unglue takes the first word of two that lost the line break between them: "closedTUE".
func unglue(w string) (string, token) {
	for i := 1; i < min(len(w), 10); i++ {
		if w[i] < 'A' || w[i] > 'Z' {
			continue
		}
		if t, ok := vocabulary[fold(w[:i])]; ok && (t.kind == day || t.kind == closed || t.kind == clock || t.kind == label) {
			if next, ok := vocabulary[fold(w[i:])]; ok && !next.weak && len(w)-i > 2 {
				return w[:i], t
			}
		}
	}
	return w, token{kind: word}
}

func (l *lexer) number() {
	value, n := digits(l.rest)
	t := token{kind: clock, hour: value, padded: n == 2 && value < 10}
	l.rest = l.rest[n:]
	if n <= 2 {
		if l.quantity(value) {
			return
		}
		l.minutes(&t)
	}
	if value == 365 && strings.HasPrefix(fold(l.rest[:min(len(l.rest), len(" days"))]), " days") {
		l.emit(token{kind: day, days: everyDay})
		return
	}
	if t.half = l.half(); t.half == night {
		if t.half = pm; value%12 < 5 {
			t.half = am
		}
	}
	if unit := letters(strings.TrimPrefix(l.rest, " ")); n <= 2 && (unit == "h" || unit == "hs" || unit == "hrs" && t.exact) {
		l.rest, t.exact = strings.TrimPrefix(l.rest, " ")[len(unit):], true // "15 h"
	}
	if n > 2 && n <= 4 && t.half != 0 { // "1130am"
		t.hour, t.minute = value/100, value%100
	} else if n > 2 {
		// What follows is the rest of a phone number or a year's date.
		l.rest = strings.TrimLeft(l.rest, "0123456789-./")
		t.kind = word
	}
	if t.hour > 24 || t.minute > 59 {
		t.kind = word
	}
	l.emit(t)
}

// quantity reads a number that is no time: "24 hours", "7 days", "12/25", "4th".
func (l *lexer) quantity(value int) bool {
	after := strings.TrimLeft(l.rest, " -")
	w := letters(after)
	unit := fold(w)
	switch {
	case value == 24 && strings.HasPrefix(l.rest, "/7"):
		if l.rest = l.rest[2:]; l.last().kind == word {
			break // "order online 24/7"
		}
		l.tokens = append(l.tokens, token{kind: day, days: everyDay}, token{kind: allDay})
	case value == 24 && (unit == "hours" || unit == "hrs" || unit == "hr" || unit == "hour" || unit == "horas"):
		l.rest = after[len(w):]
		l.emit(token{kind: allDay})
	case value <= 7 && (unit == "days" || unit == "nights" || unit == "días" || unit == "dias"):
		l.rest = after[len(w):]
		if value == 7 {
			l.emit(token{kind: day, days: everyDay, weak: true})
		}
	case l.last().kind == month && !strings.HasPrefix(l.rest, ":") && unit != "am" && unit != "pm",
		len(after) == len(l.rest) && (unit == "st" || unit == "nd" || unit == "rd" || unit == "th"),
		value <= 12 && isDate(l.rest) && l.last().kind != dash:
		l.rest = strings.TrimLeft(l.rest, "0123456789/")
		l.rest = strings.TrimLeft(l.rest, "stndrh")
		l.emit(token{kind: label, topic: dated})
	case strings.HasPrefix(l.rest, "%"):
		l.emit(token{kind: label, topic: event})
	default:
		return false
	}
	return true
}

// isDate reports whether s goes on like "/25" in "12/25", and not like "/5-9" in "11-2/5-9".
func isDate(s string) bool {
	if !strings.HasPrefix(s, "/") {
		return false
	}
	value, n := digits(s[1:])
	return n > 0 && value <= 31 && !strings.HasPrefix(s[1+n:], "-")
}

func (l *lexer) minutes(t *token) {
	s := l.rest
	switch {
	case strings.HasPrefix(s, ": "):
		s = s[2:]
	case s != "" && strings.IndexByte(":.;h", s[0]) >= 0:
		s = s[1:]
	default:
		return
	}
	value, n := digits(s)
	if n != 2 {
		return
	}
	t.minute, t.exact, l.rest = value, true, s[2:]
	if strings.HasPrefix(l.rest, ":00") || strings.HasPrefix(l.rest, ":59") {
		l.rest = l.rest[3:]
	}
}

var spokenHalves = []struct {
	words string
	half  half
}{
	{"in the morning", am}, {"in the afternoon", pm}, {"in the evening", pm},
	{"de la mañana", am}, {"de la madrugada", am}, {"de la tarde", pm}, {"de la noche", night}, {"at night", night},
}

// half reads "am", "P.M.", "a" and the like, even with a word stuck to its end.
func (l *lexer) half() half {
	s := strings.TrimLeft(l.rest, " .:\u00a0\u202f\u2009")
	if s == "" || len(l.rest)-len(s) > 4 {
		return 0
	}
	for _, spoken := range spokenHalves {
		if len(s) >= len(spoken.words) && strings.EqualFold(s[:len(spoken.words)], spoken.words) {
			l.rest = s[len(spoken.words):]
			return spoken.half
		}
	}
	var h half
	switch s[0] | 0x20 {
	case 'a':
		h = am
	case 'p':
		h = pm
	default:
		return 0
	}
	spaced := len(s) < len(l.rest)
	s = s[1:]
	if m := strings.TrimPrefix(strings.TrimPrefix(s, ". "), "."); m != "" && m[0]|0x20 == 'm' {
		stuck := letters(m[1:])
		if _, known := vocabulary[fold(stuck)]; stuck == "" || known && len(m) == len(s) || !spaced && len(m) == len(s) {
			l.rest = m[1:]
			if len(m) < len(s) {
				l.rest = strings.TrimPrefix(l.rest, ".")
			}
			return h
		}
	}
	// A lone "a" between two times is Spanish for "to".
	if next := strings.TrimLeft(s, " "); letters(s) != "" || spaced && h == am && (isDigit(next, 0) || strings.HasPrefix(next, "la")) {
		return 0
	}
	l.rest = s
	return h
}
