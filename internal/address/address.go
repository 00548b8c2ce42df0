// Package address finds, splits and compares US street addresses.
package address

import (
	"slices"
	"strings"
)

// An Address keeps the spelling of its source, except that Region is a two-letter code.
type Address struct {
	Street, City, Region, PostalCode string
}

// Parse splits a text that is known to be an address. It fails if there is no
// house number and street in it, as with a post-office box.
func Parse(text string) (Address, bool) {
	pos := 0
	if tokens := fill(nil, window, text, &pos); len(tokens) > 1 && tokens[0].houseNumber() {
		if a, n := read(text, tokens, true); n > 0 {
			return a, true
		}
	}
	if found := Find(text); len(found) > 0 {
		return found[0].Address, true
	}
	return Address{}, false
}

// read reads the address that starts with tokens[0], and returns how many
// tokens it took, or 0. A trusted text need not prove that it is an address.
func read(text string, tokens []token, trusted bool) (Address, int) {
	var (
		best Address
		n    int
	)
	for i := 2; i < len(tokens); i++ {
		a, end := readTail(tokens, i)
		if end == 0 || n > 0 && a.PostalCode == "" && i != n {
			continue
		}
		if !split(text, tokens[:i], &a, trusted) {
			continue
		}
		if best, n = a, end; a.PostalCode != "" {
			break
		}
	}
	if n > 0 {
		return best, n
	}
	return readBare(text, tokens, trusted)
}

// readTail reads a state, a ZIP code or both at tokens[i], and returns where they end, or 0.
func readTail(tokens []token, i int) (a Address, end int) {
	key := ""
	for j := i; j < min(i+3, len(tokens)) && (j == i || tokens[j].gap == space) && !tokens[j].is(numeric); j++ {
		if j > i {
			if len(tokens[i].key) > 8 || !strings.Contains("new north south west rhode district puerto virgin n s d", tokens[i].key) {
				break
			}
			key += " "
		}
		key += tokens[j].key
		if code := states[key]; code != "" {
			a.Region, end = code, j+1
		}
	}
	if end == 0 {
		if tokens[i].zip() && !tokens[i-1].is(unit|numeric) && tokens[i-1].key != "box" {
			return Address{PostalCode: tokens[i].key}, i + 1
		}
		return a, 0
	}
	after := end
	if after < len(tokens) && (tokens[after].key == "us" || tokens[after].key == "usa") {
		after++
	}
	if after < len(tokens) && tokens[after].zip() && !startsStreet(tokens[after:]) {
		a.PostalCode = tokens[after].key
		return a, after + 1
	}
	// Without a ZIP code, "in", "or" and "Washington" need to look like a state.
	state := tokens[i]
	last := end == len(tokens) || tokens[end].gap != space || strings.HasSuffix(tokens[end-1].text, ".") || tokens[end].is(numeric) || after > end
	upper := state.text == strings.ToUpper(state.text)
	if state.gap == line || !(last && (state.gap == comma || upper || len(key) > 4 || end == len(tokens)) || upper && state.gap == comma) {
		return a, 0
	}
	return a, end
}

// startsStreet reports whether a number that opens a line is a house's, with its street beside it.
func startsStreet(tokens []token) bool {
	return tokens[0].gap == line && slices.ContainsFunc(tokens[:segment(tokens)], func(t token) bool { return t.is(suffix) })
}

// segment returns the number of tokens before the first comma or greater gap.
func segment(tokens []token) int {
	n := 1
	for n < len(tokens) && tokens[n].gap == space {
		n++
	}
	return n
}

// split finds the street and the city in what stands before the state.
func split(text string, body []token, a *Address, trusted bool) bool {
	cityAt := len(body) - 1
	for cityAt > 1 && body[cityAt].gap == space {
		cityAt--
	}
	switch {
	case cityAt == 1:
		cityAt = streetEnd(body)
	case body[cityAt].is(unit) || slices.ContainsFunc(body[cityAt:], func(t token) bool { return t.is(numeric) }):
		cityAt += unitEnd(body[cityAt:])
	case body[cityAt].is(direction) && len(body[cityAt].key) == 2 && body[cityAt].key != "so":
		cityAt++
	}
	city := body[cityAt:]
	if len(city) > 5 || len(city) == 0 && (a.PostalCode == "" || a.Region != "" && !trusted && a.Region != "NY" && a.Region != "DC") || !isName(city, a.PostalCode == "" && !trusted) {
		return false
	}
	street, typed := readStreet(text, body[:cityAt])
	complete := a.Region != "" && a.PostalCode != ""
	if street == "" || !trusted && !typed && !complete && (a.Region == "" || body[0].year() || !isName(body[1:cityAt], true) || city[0].gap == space) {
		return false
	}
	a.Street = street
	if len(city) > 0 {
		a.City = strings.TrimSuffix(span(text, city), ".")
	}
	return true
}

// isName reports whether the words can be a town's name.
func isName(tokens []token, capitals bool) bool {
	for i, t := range tokens {
		if t.is(numeric) || t.is(prose) && !t.is(small) || capitals && !t.capital() && (i == 0 || !t.is(small)) {
			return false
		}
	}
	return true
}

func span(text string, tokens []token) string {
	return strings.Join(strings.Fields(text[tokens[0].start:tokens[len(tokens)-1].end]), " ")
}

// readBare reads a street that has no state or ZIP code after it, and the city, if one ends its line.
func readBare(text string, tokens []token, trusted bool) (Address, int) {
	n := 1 + segment(tokens[1:])
	if end := streetEnd(tokens[:n]); end < n && (!trusted || tokens[end-1].is(suffix)) && end > 2 {
		n = end
	}
	for n < len(tokens) && tokens[n].gap != space && (tokens[n].is(unit) || n+1 < len(tokens) && tokens[n+1].is(storey)) {
		more := unitEnd(tokens[n : n+segment(tokens[n:])])
		if more == 0 {
			break
		}
		n += more
	}
	street, typed := readStreet(text, tokens[:n])
	if street == "" {
		return Address{}, 0
	}
	if !trusted && (!typed || tokens[1].gap != space || !plainlyStreet(tokens[:n])) {
		return Address{}, 0
	}
	a := Address{Street: street}
	if n < len(tokens) && tokens[n].gap <= comma {
		end := n + segment(tokens[n:])
		if city := tokens[n:end]; len(city) <= 3 && isName(city, !trusted) && (end == len(tokens) || tokens[end].gap >= bar) {
			a.City, n = strings.TrimSuffix(span(text, city), "."), end
		}
	}
	return a, n
}

// plainlyStreet tells "12 Oak Street" from "3 Street Tacos" and "2 great ways to drive".
func plainlyStreet(tokens []token) bool {
	lower, sure := 0, false
	for i, t := range tokens[1:] {
		if !t.capital() && !t.is(small) {
			lower++
		}
		sure = sure || t.is(suffix) && (i > 0 || t.key == "broadway" || t.is(route) && len(tokens) > 2 && tokens[2].label()) && t.key != "way" ||
			t.key == "way" && i > 0 && len(tokens[0].key) > 2
	}
	short := tokens[len(tokens)-1].key == tokens[len(tokens)-1].short
	return sure && !tokens[0].is(spelled) && (lower == 0 || short && tokens[len(tokens)-1].is(suffix))
}
