// Package phone finds North American telephone numbers and writes them in E.164.
package phone

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Match is a number, and the bytes of the text that hold it.
type Match struct {
	Number     string // "+15125550123"
	Start, End int
	// Bare is set for ten digits in a row, which may be any other kind of number.
	Bare bool
}

// Parse reads a text that is known to be a number, such as a tel: link's. It
// returns "" if there is no North American number in it.
func Parse(text string) string {
	if found := Find(text); len(found) > 0 {
		return found[0].Number
	}
	digits := strings.Map(func(r rune) rune {
		if isDigit(r) || r == '+' {
			return r
		}
		return -1
	}, text)
	// People often leave the 1 out after the plus, but eleven digits are another country's.
	digits = strings.TrimPrefix(strings.TrimPrefix(digits, "+"), "1")
	if !valid(digits) {
		return ""
	}
	return "+1" + digits
}

// Find returns the numbers in running text. Letters stand for their keys.
func Find(text string) []Match {
	var found []Match
	for i := 0; i < len(text); i++ {
		if !isDigit(rune(text[i])) {
			continue
		}
		if m, ok := read(text, i); ok {
			found, i = append(found, m), m.End
		}
		for i < len(text) && isDigit(rune(text[i])) {
			i++
		}
	}
	return found
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

func isSeparator(r rune) bool {
	return r != '\n' && (unicode.IsSpace(r) || unicode.In(r, unicode.Pd, unicode.Cf) || strings.ContainsRune("().·•/−", r))
}

const keys = "22233344455566677778889999"

// read reads the number whose first digit is at start.
func read(text string, start int) (Match, bool) {
	if continues(text[:start]) {
		return Match{}, false
	}
	var (
		digits        []byte
		letters, gaps int
		pos           = start
	)
	if text[pos] == '1' {
		pos++
	}
	for run := 0; pos < len(text) && len(digits) < 10; {
		r, size := utf8.DecodeRuneInString(text[pos:])
		n := len(digits)
		switch {
		case isDigit(r):
			digits, run = append(digits, byte(r)), 0
		case n >= 3 && (r >= 'A' && r <= 'Z' || r >= 'a' && r <= 'z' && n >= 6 && (letters > 0 || text[pos-1] != ' ')):
			// Letters may follow a space in "(512) GET-RIBS" and "512 472 TACO".
			spaced := strings.Contains(text[start:pos], ")") || n == 6 && pos-start == len("512 472 ") && text[start+3] == ' '
			if letters == 0 && text[pos-1] == ' ' && !spaced {
				return Match{}, false // "500 CALORIES"
			}
			digits, run = append(digits, keys[unicode.ToLower(r)-'a']), 0
			letters++
		case isSeparator(r) && run < 3 && (n == 0 || n == 3 || n == 6 || r == '-' && run == 0 && (letters > 0 || startsUpper(text[pos+1:]))):
			run++
			gaps += min(n, 1)
		default:
			return Match{}, false
		}
		pos += size
	}
	// A word may run past the seventh key, as in 555-PIZZA.
	for extra := 0; letters > 0 && extra < 2 && startsUpper(text[pos:]); extra++ {
		pos++
	}
	after, _ := utf8.DecodeRuneInString(text[pos:])
	if !valid(string(digits)) || isDigit(after) || letters > 0 && (unicode.IsLetter(after) || gaps == 0) ||
		after == '-' && pos+1 < len(text) && isDigit(rune(text[pos+1])) {
		return Match{}, false
	}
	return Match{Number: "+1" + string(digits), Start: start, End: pos, Bare: gaps == 0 && !strings.HasSuffix(text[:start], "+")}, true
}

func startsUpper(s string) bool { return s != "" && s[0] >= 'A' && s[0] <= 'Z' }

// continues reports whether digits after this text are the rest of something
// else: a price, a URL, a longer number or one of another country.
func continues(before string) bool {
	n := len(before)
	if n == 0 {
		return false
	}
	if strings.IndexByte("$=_#", before[n-1]) >= 0 && !strings.HasSuffix(before, " #") {
		return true
	}
	if n > 1 && strings.IndexByte("-.", before[n-1]) >= 0 && isDigit(rune(before[n-2])) {
		lead := before[max(0, n-7) : n-1]
		return len(lead)-len(strings.TrimRight(lead, "0123456789")) != len("78701") // a ZIP code may lead up to it
	}
	code := strings.TrimRight(before[max(0, n-6):], " (")
	rest := strings.TrimRight(code, "0123456789")
	return len(rest) < len(code) && strings.HasSuffix(rest, "+")
}

// valid applies the numbering plan's rules, and refuses the numbers that web templates ship with.
func valid(d string) bool {
	if len(d) != 10 || strings.Trim(d, "0123456789") != "" || d[0] < '2' || d[3] < '2' || d[1] == '9' || d[1:3] == "11" || d[1:3] == "00" && d[0] != '8' {
		return false
	}
	switch d[3:] {
	case "5555555", "5551234", "5551212", "4567890", "5678900", "5678901", "2345678", "3456789", "9999999":
		return false
	}
	return d[:3] != "555"
}

// TollFree reports whether a number in E.164 is free to call, and so belongs to no one town.
func TollFree(number string) bool {
	return len(number) > 5 && number[2] == '8' && number[3] == number[4]
}
