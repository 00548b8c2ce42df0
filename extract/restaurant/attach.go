package restaurant

import (
	"slices"
	"sort"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/hours"
)

// attach gives each phone and each set of hours in a page's text to the place
// that it speaks of. marked is the one place in the page's markup, if any.
func (s *survey) attach(p *page, marked *place) {
	l := layout{page: p, survey: s, fallback: marked}
	l.anchors = slices.DeleteFunc(slices.Clone(p.addresses), func(a *addressFind) bool { return a.place == nil && !a.foreign })
	if len(s.places) > 1 && len(s.places) <= maxNamed {
		l.labels = placeLabels(s.places)
	}

	var spots []spot
	for _, f := range p.phones {
		if f.placed && f.to > f.from {
			spots = append(spots, f.spot)
		}
	}
	for _, f := range p.phones {
		owner, bonus := &s.shared, 0
		if f.placed {
			owner, bonus = l.owner(f.spot, spots)
		}
		if owner != nil {
			owner.phones = append(owner.phones, claim[string]{f.number, p.source(textStrategy), fromText, f.score + bonus})
		}
	}

	spots = spots[:0]
	for _, f := range p.hours {
		spots = append(spots, f.spot)
	}
	for _, f := range p.hours {
		if owner, bonus := l.owner(f.spot, spots); owner != nil {
			owner.hours = append(owner.hours, claim[hours.Reading]{f.Reading, p.source(textStrategy), fromText, f.score + bonus/2})
		}
	}
}

// A layout tells whose a value is by where it stands among a page's addresses.
type layout struct {
	*page
	survey   *survey
	anchors  []*addressFind // those of places, and the foreign ones
	labels   map[*place][][]string
	fallback *place
}

const (
	// nearLines is how far from an address a value counts as standing beside it.
	nearLines = 4
	// maxNamed is the most places that are told apart by name as well as by position.
	maxNamed = 50
)

// owner returns the place that a value belongs to, and a bonus for standing
// near its address. It returns nil for the value of a foreign address. peers
// are the spots of all values of its kind, in order.
func (l layout) owner(s spot, peers []spot) (*place, int) {
	a := l.anchor(s, peers)
	near := a != nil && s.first-a.last <= nearLines && a.first-s.last <= nearLines
	if near && a.foreign && !l.besideOwn(s, a) {
		return nil, 0
	}
	if named := l.named(s); named != nil {
		return named, 4
	}
	switch {
	case len(l.survey.places) == 1:
		return l.survey.places[0], points(near, 4)
	case a != nil && !a.foreign:
		return a.place, points(near, 4)
	case len(l.anchors) == 0 && l.fallback != nil:
		return l.fallback, 0
	}
	return &l.survey.shared, 0
}

// besideOwn reports whether a foreign address is only a mailing address or a
// car park that stands among the restaurant's own details, and has no phone.
func (l layout) besideOwn(s spot, foreign *addressFind) bool {
	label := words(l.line(foreign.first-1) + " " + l.before(foreign.spot))
	return !isPlaceholder(foreign.Address) && !l.isCredit(foreign.spot, 0) && !officeWords.in(label) &&
		(mailWords.in(label) || slices.Contains(label, "parking") || s.first > foreign.last+1)
}

// anchor returns the address that a value goes with, or nil if it goes with all or none.
func (l layout) anchor(s spot, peers []spot) *addressFind {
	next := sort.Search(len(l.anchors), func(i int) bool { return l.anchors[i].from >= s.from })
	// The anchors from lo to hi lie in the smallest element around the value that has any.
	lo, hi := next, next
	box := l.lines[s.first].Element
	for ; box != nil; box = box.Parent {
		for lo > 0 && l.holds(box, l.anchors[lo-1].first) {
			lo--
		}
		for hi < len(l.anchors) && l.holds(box, l.anchors[hi].first) {
			hi++
		}
		if lo < hi {
			break
		}
	}
	if lo == hi {
		return nil
	}
	inside := l.anchors[lo:hi]
	if !slices.ContainsFunc(inside, func(a *addressFind) bool { return a.place != inside[0].place }) {
		if next == hi || next > lo && s.first-l.anchors[next-1].last <= l.anchors[next].first-s.last {
			return l.anchors[next-1]
		}
		return l.anchors[next]
	}

	// Several places share the element, so only their order can tell.
	peers = slices.DeleteFunc(slices.Clone(peers), func(o spot) bool { return !l.holds(box, o.first) })
	first, last := inside[0], inside[len(inside)-1]
	if len(peers) == 0 {
		peers = []spot{s}
	}
	if next < hi && l.anchors[next].title != "" && l.anchors[next].titleLine <= s.first && l.lines[l.anchors[next].titleLine].Heading > 0 {
		return l.anchors[next]
	}
	switch {
	case peers[0].from > last.from && len(peers) == len(inside) && len(peers) > 1:
		// A row of addresses, and a row of values under it.
		if i := slices.Index(peers, s); i >= 0 {
			return inside[i]
		}
		return nil
	case peers[0].from > last.from && !last.foreign && !first.foreign && (s.first-last.last > 1 || l.at(s).Heading > 0):
		return nil // one value after them all
	case len(peers) > 1 && peers[0].from < first.from && peers[len(peers)-1].from < last.from && next < hi:
		return l.anchors[next]
	case next > lo && l.sameSection(l.anchors[next-1], s):
		return l.anchors[next-1]
	}
	return nil
}

func (l layout) at(s spot) extract.Block { return l.lines[s.first] }

func (l layout) holds(box *extract.Element, line int) bool {
	return box.Contains(l.lines[line].Element)
}

// sameSection reports whether a value is close enough below an address to be part of its entry.
func (l layout) sameSection(a *addressFind, s spot) bool { return s.first-a.last <= 24 }

// placeLabels returns for each place the names by which the text may call it, and no other place.
func placeLabels(places []*place) map[*place][][]string {
	labels := map[*place][][]string{}
	for _, pl := range places {
		own := [][]string{words(pl.addresses[0].value.City), words(pl.streets[0].Name)}
		for _, name := range pl.names[:min(len(pl.names), 4)] {
			own = append(own, slices.DeleteFunc(words(name.value), func(w string) bool { return captions.entries[w] }))
		}
		labels[pl] = slices.DeleteFunc(own, func(ws []string) bool { return len(ws) == 0 || len(ws) == 1 && len(ws[0]) < 4 })
	}
	unique := map[*place][][]string{}
	for pl, own := range labels {
		for _, label := range own {
			if !slices.ContainsFunc(places, func(other *place) bool {
				return other != pl && slices.ContainsFunc(labels[other], func(ws []string) bool { return hasPhrase(ws, label) })
			}) {
				unique[pl] = append(unique[pl], label)
			}
		}
	}
	return unique
}

// named returns the one place that a value's own label names, as in "Lakeside: 555-0168".
func (l layout) named(s spot) *place {
	if l.labels == nil || l.hasAddress(s.first) {
		return nil
	}
	texts := []string{l.before(s) + " " + head(l.line(s.first), shortLine)}
	if s.from > l.start[s.first] {
		texts[0] = tail(l.before(s), 24)
	}
	if above := s.first - 1; above >= 0 && len(l.line(above)) <= shortLine && !l.inAddress(above) && (!l.lines[above].Linked || l.lines[above].Heading > 0) {
		texts = append(texts, l.line(above))
	}
	for _, text := range texts {
		ws := words(text)
		var found []*place
		for pl, labels := range l.labels {
			if slices.ContainsFunc(labels, func(label []string) bool { return hasPhrase(ws, label) }) {
				found = append(found, pl)
			}
		}
		if len(found) == 1 {
			return found[0]
		}
	}
	return nil
}

func (p *page) inAddress(line int) bool {
	i := sort.Search(len(p.addresses), func(i int) bool { return p.addresses[i].last >= line })
	return i < len(p.addresses) && p.addresses[i].first <= line
}
