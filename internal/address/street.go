package address

import (
	"slices"
	"strings"
)

// streetEnd returns where the street ends and the city starts, in words that
// have no commas to tell. If there is no city, that is their end.
func streetEnd(tokens []token) int {
	name := 1
	if name < len(tokens)-1 && tokens[name].is(numeric) && strings.ContainsAny(tokens[name].key, "/½") {
		name++
	}
	end := 0
	for i := name; i < len(tokens) && end == 0; i++ {
		t := tokens[i]
		switch {
		case t.is(route) && i+1 < len(tokens) && numbersRoad(tokens, i):
			end = i + 2
		case t.is(suffix) && i == name+1 && tokens[name].is(direction) && i+2 < len(tokens) && hasSuffix(tokens[i+1:i+3]):
			// It is the name, as in "N Court St".
		case t.is(suffix) && (i > name || t.key == "broadway"):
			end = i + 1
		case t.is(unit) && i > name && i+1 < len(tokens) && tokens[i+1].label(), t.text[0] == '#':
			end = i
		}
	}
	if end == 0 {
		return guessEnd(tokens, name)
	}
	// "Court Street", "Main St Ext"; but the "St" of "Oak Ave St Louis" is a saint.
	for ; end < len(tokens) && (tokens[end].short == "ext" || tokens[end].is(suffix)); end++ {
		if tokens[end].key == "st" && end < len(tokens)-1 && tokens[end-1].is(suffix) && tokens[end-1].key != "broadway" {
			break
		}
		// "Elm Pike Highway 9"
		end += btoi(tokens[end].is(route) && end+1 < len(tokens) && numbersRoad(tokens, end))
	}
	for more := 2; more > 0 && end < len(tokens) && tokens[end].is(direction) && !startsTown(tokens[end:]); more-- {
		end++
	}
	return end + unitEnd(tokens[end:])
}

func hasSuffix(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.is(suffix) })
}

// numbersRoad reports whether the word after tokens[i] is the road's number, as in "Highway 9" or "County Road DV".
func numbersRoad(tokens []token, i int) bool {
	n := tokens[i+1]
	switch tokens[i].short {
	case "ave":
		return i <= 2 && (i == 1 || tokens[1].is(direction)) && n.label() && !n.is(small)
	case "rd":
		before := tokens[i-1].key
		return n.label() && !n.is(unit) && (before == "county" || before == "state" || before == "farm" || before == "ranch" || before == "co" || before == "market")
	}
	return n.is(numeric) && !n.is(unit) && !n.ordinal()
}

// startsTown reports whether a direction belongs to the town after it.
func startsTown(tokens []token) bool {
	if len(tokens) < 2 || tokens[1].is(unit|numeric) || tokens[0].key == tokens[0].short || len(tokens[0].short) == 2 {
		return false
	}
	// Spelled out, and with a single word after it, it is more often a town's.
	return len(tokens) == 2 || compassTowns[tokens[0].key+" "+tokens[1].key]
}

// guessEnd splits a street that has no sure suffix from its city.
func guessEnd(tokens []token, name int) int {
	for i := len(tokens) - 1; i > name; i-- {
		if tokens[i].is(numeric) {
			return min(i+1+btoi(i+2 < len(tokens) && tokens[i+1].is(direction)), len(tokens))
		}
	}
	for name < len(tokens)-2 && tokens[name].is(direction|small|opener) {
		name++
	}
	for i := name + 1; i < len(tokens); i++ {
		if tokens[i].is(softEnd) && (i+2 >= len(tokens) || !tokens[i+1].is(softEnd)) && (i < len(tokens)-1 || i == name+1) {
			return i + 1
		}
	}
	return min(name+1, len(tokens))
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// unitEnd returns how many of the first tokens name a unit: "Suite 4", "#B 120", "2nd Floor".
func unitEnd(tokens []token) int {
	end := 0
	for i, t := range tokens {
		afterUnit := i > 0 && tokens[i-1].is(unit) && !tokens[i-1].is(numeric)
		switch {
		case t.is(numeric) && t.label() && !t.ordinal(), t.is(unit) && len(t.key) > 1 && t.text[0] == '#', t.is(storey) && i > 0,
			t.label() && (afterUnit || len(t.key) == 1 && t.key != "&" && t.key != "#"):
			end = i + 1
		case t.is(unit), t.ordinal(), t.key == "&", t.key == "no", i+1 < len(tokens) && (tokens[i+1].is(storey) || t.key == "st" && tokens[i+1].is(numeric)):
		default:
			return end
		}
	}
	return end
}

// maxName is the most words that a street's name has before its unit.
const maxName = 8

// readStreet joins a street and the lines of its unit, and leaves out a line
// that is a post-office box or a landmark. It returns "" if the words are no
// street; typed says that they have a word such as "Avenue".
func readStreet(text string, tokens []token) (street string, typed bool) {
	if len(tokens) < 2 {
		return "", false
	}
	n := 1 + segment(tokens[1:])
	typed, ok := judgeName(tokens[:n])
	if !ok || tokens[1].gap != space && !typed {
		return "", false
	}
	street = span(text, tokens[:n])
	asides := 0
	for rest := tokens[n:]; len(rest) > 0; rest = rest[n:] {
		n = segment(rest)
		part := rest[:n]
		switch {
		case unitEnd(part) == n, n == 1 && part[0].is(direction), part[0].is(unit) && n <= 3:
			street += ", " + span(text, part)
		case part[0].is(numeric) && !part[0].ordinal() || !typed || asides == 2 || n > 8 || slices.ContainsFunc(part, token.zip):
			return "", false
		default:
			asides++
		}
	}
	return street, typed
}

// judgeName reports whether a house number and the words after it can be a street.
func judgeName(tokens []token) (typed, ok bool) {
	// Wisconsin has "N88 W16521 Main St", but "S12" alone numbers a dish.
	pair := tokens[0].key[0] > '9' && tokens[0].is(numeric) && tokens[1].houseNumber() && tokens[1].key[0] == 'w'
	if !pair && tokens[0].is(numeric) && tokens[0].key[0] > '9' && len(tokens[0].key) == 3 {
		return false, false
	}
	words := 0
	for i := 1; i < len(tokens); i++ {
		t, prev := tokens[i], tokens[i-1]
		if i > 1 && t.is(unit) && unitEnd(tokens[i:]) == len(tokens)-i {
			break
		}
		beforeSuffix := i+1 < len(tokens) && (tokens[i+1].is(suffix) || tokens[i+1].key == "mile")
		isTheName := beforeSuffix && t.capital() && len(t.key) > 2                                  // "Best Road"
		isTheName = isTheName || t.key == "at" && i == 2 && prev.capital() && hasSuffix(tokens[i:]) // "Shops at Legacy Dr"
		if t.is(prose) && !isTheName || i > maxName {
			return false, false
		}
		if t.is(numeric) && !t.ordinal() {
			road := prev.is(route) || strings.IndexAny(t.key, "0123456789") > 0 && t.text[0] != '#' && !typed
			road = road || i == 1 && pair
			fraction := i == 1 && len(t.key) <= 3 && strings.ContainsAny(t.key, "/½")
			grid := prev.is(direction) && (i+1 == len(tokens) || tokens[i+1].is(direction|unit))
			bareUnit := typed && unitEnd(tokens[i:]) == len(tokens)-i
			if !road && !fraction && !grid && !beforeSuffix && !bareUnit {
				return false, false
			}
			typed = typed || road || grid
			words += btoi(road || grid)
			continue
		}
		words++
		typed = typed || t.is(suffix) || i > 1 && t.is(softEnd) || i <= 2 && t.is(opener)
	}
	return typed, words > 0 && (typed || words <= 5)
}
