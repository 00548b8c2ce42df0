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
// street in it, as with a post-office box.
func Parse(text string) (Address, bool) {
	pos := 0
	tokens := fill(nil, window, text, &pos)
	var a Address
	if len(tokens) > 1 && tokens[0].houseNumber() {
		a, _ = read(text, slices.Clone(tokens), true)
	} else if found := Find(text, 1); len(found) > 0 {
		a = found[0].Address
	}
	if a.Region == "" {
		if plain, ok := byCommas(text, tokens); ok {
			a = plain
		}
	}
	return a, a.Street != ""
}

// byCommas reads "street, city, state ZIP" whatever the street looks like: a pier, a corner, a milepost.
func byCommas(text string, tokens []token) (Address, bool) {
	for i := len(tokens) - 1; i >= 2; i-- {
		a, end := readTail(tokens, i)
		if end == 0 || a.Region == "" {
			continue
		}
		city := i - 1
		for city > 0 && tokens[city].gap == space {
			city--
		}
		street := tokens[:city]
		if city < 2 || slices.ContainsFunc(street, func(t token) bool { return t.key == "box" }) && !street[0].houseNumber() || !isName(tokens[city:i], false) {
			break
		}
		a.Street, a.City = span(text, street), span(text, tokens[city:i])
		return a, true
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
	punctuate(tokens)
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

// punctuate sets off the words of "12 Main St at Elm" and "12 Main St in downtown Austin" as commas would.
func punctuate(tokens []token) {
	for i := 3; i < len(tokens)-1 && tokens[i].gap <= comma; i++ {
		t := tokens[i]
		if t.text != "in" && t.key != "at" && t.key != "@" && t.key != "near" || !hasSuffix(tokens[2:i]) {
			continue
		}
		tokens[min(i, streetEnd(tokens[:i]))].gap = bar
		for j := i + 1; t.key == "in" && j < len(tokens) && tokens[j].gap == space; j++ {
			if w := tokens[j]; w.capital() && w.key != "downtown" && w.key != "historic" {
				tokens[j].gap = comma
				break
			}
		}
		return
	}
}

// stateOpeners are the first words of the states that have more than one.
var stateOpeners = strings.Fields("new north south west rhode district puerto virgin n s d")

// readTail reads a state, a ZIP code or both at tokens[i], and returns where they end, or 0.
func readTail(tokens []token, i int) (a Address, end int) {
	var key strings.Builder
	for j := i; j < min(i+3, len(tokens)) && (j == i || tokens[j].gap == space) && !tokens[j].is(numeric); j++ {
		if j > i {
			if !slices.Contains(stateOpeners, tokens[i].key) {
				break
			}
			key.WriteString(" ")
		}
		key.WriteString(tokens[j].key)
		if code := states[key.String()]; code != "" {
			a.Region, end = code, j+1
		}
	}
	if end == 0 {
		if tokens[i].zip() && !tokens[i-1].is(unit|numeric) && tokens[i-1].key != "box" && (Region(tokens[i-1].key) == "" || isLosAngeles(tokens[i-1], tokens[i])) && !startsStreet(tokens[i:]) {
			return Address{PostalCode: tokens[i].key}, i + 1
		}
		return a, 0
	}
	after := end
	if after < len(tokens) && (tokens[after].key == "us" || tokens[after].key == "usa") {
		after++
	} else if after+1 < len(tokens) && tokens[after].key == "united" && tokens[after+1].key == "states" {
		after += 2
	}
	if after < len(tokens) && tokens[after].zip() && !startsStreet(tokens[after:]) {
		a.PostalCode = tokens[after].key
		if isLosAngeles(tokens[i], tokens[after]) {
			return Address{}, 0
		}
		return a, after + 1
	}
	// Without a ZIP code, "in", "or" and "Washington" need to look like a state.
	state := tokens[i]
	last := end == len(tokens) || tokens[end].gap != space || strings.HasSuffix(tokens[end-1].text, ".") || tokens[end].is(numeric) || after > end
	upper := state.text == strings.ToUpper(state.text)
	plain := last && (state.gap == comma || upper || len(key.String()) > 4 || end == len(tokens)) || upper && state.gap == comma
	if state.gap == line || !plain {
		return a, 0
	}
	return a, end
}

// isLosAngeles reports whether a ZIP code shows that "LA" is not Louisiana.
func isLosAngeles(name, zip token) bool { return name.key == "la" && zip.key[0] == '9' }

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
	for len(city) > 1 && (city[0].key == "downtown" || city[0].key == "historic") {
		city = city[1:]
	}
	// "New York 10001" needs no other city.
	needsCity := a.PostalCode == "" || a.Region != "" && !trusted && a.Region != "NY" && a.Region != "DC"
	if len(city) > 5 || len(city) == 0 && needsCity || !isName(city, a.PostalCode == "" && !trusted && body[1].capital()) {
		return false
	}
	street, typed := readStreet(text, body[:cityAt])
	if street == "" || !trusted && !typed && !convincing(body[:cityAt], city, a) {
		return false
	}
	a.Street = street
	if len(city) > 0 {
		a.City = strings.TrimSuffix(span(text, city), ".")
	}
	return true
}

// convincing reports whether words with no "Street" or "Avenue" in them are an
// address all the same, and not a beer or a wine with the town that it is from.
func convincing(street, city []token, a *Address) bool {
	if a.Region == "" || a.PostalCode != "" {
		return a.Region != ""
	}
	return isName(street[1:], true) && isName(city, true) && city[0].gap != space &&
		(street[1].is(direction) || len(street[0].key) >= 3 && !street[0].year() && len(street) <= 3)
}

// isName reports whether the words can be a town's name.
func isName(tokens []token, capitals bool) bool {
	for i, t := range tokens {
		if t.is(numeric) || t.is(prose) && (i == 0 || i == len(tokens)-1 || len(t.key) > 2) || capitals && !t.capital() && (i == 0 || !t.is(small)) {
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
	dish := n < len(tokens) && tokens[n].gap == space && len(tokens[0].key) <= 2 // "3 Pork Street Tacos"
	if !trusted && (!typed || dish || tokens[1].gap != space || !plainlyStreet(tokens[:n])) {
		return Address{}, 0
	}
	a := Address{Street: street}
	if last := tokens[n-1]; last.is(suffix) && len(last.key) > len(last.short)+1 {
		a.Street = strings.TrimSuffix(street, ".") // it ends the sentence
	}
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
	// Dishes are numbered from one up, and "Ten" may open any sentence.
	counts := tokens[0].is(spelled) && (!tokens[0].is(numeric) || !tokens[len(tokens)-1].is(suffix|direction))
	return sure && !counts && (lower == 0 || short && tokens[len(tokens)-1].is(suffix))
}
