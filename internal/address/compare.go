package address

import (
	"slices"
	"strconv"
	"strings"
)

// A Street is a street address in one spelling, for comparing.
type Street struct {
	Number     string
	Name       string // without suffix and directions
	Suffix     string
	Directions string
	Unit       string
}

// shortWords returns the words of a text in their short forms.
func shortWords(text string) []token {
	pos := 0
	return fill(nil, window, strings.NewReplacer("'", "", "’", "", "-", " ").Replace(text), &pos)
}

// ParseStreet takes a street apart, so that "12 North Main Street, Suite 4" equals "12 N. Main St #4".
func ParseStreet(text string) Street {
	var s Street
	text = strings.TrimSpace(text)
	if first, rest, ok := strings.Cut(text, ","); ok {
		if lead := shortWords(first); len(lead) > 0 && lead[0].is(unit) {
			text = strings.TrimSpace(rest) + ", " + first // "Suite 4, 12 Main St"
		}
	}
	if t, ok := next(text, 0); ok && t.houseNumber() {
		s.Number, text = strings.ReplaceAll(t.short, "-", ""), text[t.end:]
	}
	tokens := oneRoute(withoutRemarks(joinOrdinals(shortWords(text))))
	var name, directions []string
	for i, t := range tokens {
		ended := s.Suffix != "" && !tokens[i-1].is(route) || i > 0 && t.gap != space
		if i > 0 && (t.is(unit) && unitEnd(tokens[i:]) > 0 || ended && !t.is(direction) && unitEnd(tokens[i:]) > 0 || s.Suffix != "" && len(name) > 0 && t.is(numeric)) {
			for _, u := range tokens[i:] {
				if !u.is(unit) || u.text[0] == '#' {
					s.Unit += strings.TrimPrefix(strings.TrimPrefix(u.short, "#"), "no")
				}
			}
			break
		}
		switch {
		case t.is(direction):
			directions = append(directions, strings.Replace(t.short, "so", "s", 1))
		case t.is(suffix|softEnd) && len(name)+len(directions) > 0 && t.key != "broadway":
			if s.Suffix != "" {
				name = append(name, s.Suffix)
			}
			s.Suffix = t.short
		case t.ordinal():
			name = append(name, t.short[:len(t.short)-2])
		default:
			if s.Suffix != "" {
				name, s.Suffix = append(name, s.Suffix), ""
			}
			name = append(name, t.short)
		}
	}
	if n := len(directions); len(name) == 0 && n > 0 { // "E North St"
		name, directions = directions[n-1:], directions[:n-1]
	}
	s.Name, s.Directions = strings.Join(name, ""), strings.Join(directions, "")
	return s
}

// withoutRemarks drops what a comma or a bracket sets off after the street, unless it is a unit or a direction.
func withoutRemarks(tokens []token) []token {
	kept := tokens[:0]
	for len(tokens) > 0 {
		n := segment(tokens)
		if part := tokens[:n]; !hasSuffix(kept) || unitEnd(part) > 0 || part[0].is(unit) || n == 1 && part[0].is(direction) {
			kept = append(kept, part...)
		}
		tokens = tokens[n:]
	}
	return kept
}

var tens = []string{2: "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"}

// joinOrdinals makes "21st" of "Twenty First".
func joinOrdinals(tokens []token) []token {
	for i := 1; i < len(tokens); i++ {
		if n := slices.Index(tens, tokens[i-1].key); n >= 2 && tokens[i].ordinal() {
			tokens[i].short = strconv.Itoa(n) + tokens[i].short
			return slices.Delete(tokens, i-1, i)
		}
	}
	return tokens
}

// oneRoute joins a numbered road into one word, the same for "US-1", "US Highway 1" and "Route 1".
func oneRoute(tokens []token) []token {
	for i, t := range tokens {
		first := i
		for first > 0 && allDigits(t.key) && namesRoute(tokens[first-1], first == 1) {
			first--
		}
		if first < i {
			road := token{text: t.text, key: t.key, short: "hwy" + t.key}
			return slices.Replace(tokens, first, i+1, road)
		}
	}
	return tokens
}

// namesRoute reports whether a word can lead up to a road's number. A state's code can only as the first.
func namesRoute(t token, first bool) bool {
	state := first && len(t.key) == 2 && !t.is(direction) && Region(t.key) != ""
	return state || t.key == "state" || t.short == "hwy" || t.is(route) && !t.is(suffix) && t.short != "no"
}

func agree(a, b string) bool { return a == b || a == "" || b == "" }

// Same reports whether two streets are one door. A suffix, a direction or a
// unit that only one of them gives is no difference.
func (s Street) Same(t Street) bool {
	return s.Number == t.Number && s.Name == t.Name && agree(s.Suffix, t.Suffix) && agree(s.Directions, t.Directions) && agree(s.Unit, t.Unit)
}

// SameCity reports whether two names are one town's, as "St. Louis" and "Saint Louis" are.
func SameCity(a, b string) bool {
	key := func(name string) string {
		var k strings.Builder
		for _, t := range shortWords(name) {
			k.WriteString(t.short)
		}
		if slices.Contains([]string{"nyc", "newyorkcity"}, k.String()) {
			return "newyork"
		}
		return k.String()
	}
	return key(a) == key(b)
}

// SameZIP reports whether two ZIP codes agree in their first five digits.
func SameZIP(a, b string) bool { return a[:min(5, len(a))] == b[:min(5, len(b))] }
