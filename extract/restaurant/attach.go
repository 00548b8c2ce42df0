package restaurant

import (
	"slices"
	"sort"

	"github.com/politefetch/politefetch/extract"
)

// attach gives each phone and each set of hours in a page's text to the place
// that it speaks of. marked is the one place in the page's markup, if any.
func (s *survey) attach(p *page, marked *place) {
	l := layout{page: p, survey: s, subject: marked}
	l.anchors = slices.DeleteFunc(slices.Clone(p.addresses), func(a *addressFind) bool { return a.place == nil && a.role < doubtfulDoor })
	if h1 := slices.IndexFunc(p.lines, func(l extract.Block) bool { return l.Heading == 1 }); p != s.pages[0] && marked == nil {
		l.subject = l.namedIn(head(p.line(h1), reach), head(p.url.Path, reach), head(p.doc.Title(), reach))
	}

	var spots []spot
	for _, f := range p.phones {
		if f.placed && f.to > f.from {
			spots = append(spots, f.spot)
		}
	}
	for _, f := range p.phones {
		owner, bonus := &s.shared, 0
		if named := l.namedIn(f.label); named != nil {
			owner = named
		} else if f.placed {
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
			footer := p.footerOf(f.first)
			siteWide := footer != nil && !slices.ContainsFunc(l.anchors, func(a *addressFind) bool { return l.holds(footer, a.first) })
			owner.hours = append(owner.hours, claim[schedule]{schedule{f.Reading, f.oneMeal, siteWide}, p.source(textStrategy), fromText, f.score + bonus/2})
		}
	}
}

// A layout tells whose a value is by where it stands among a page's addresses.
type layout struct {
	*page
	survey  *survey
	anchors []*addressFind // those of places, and those that bring their own phone and hours
	subject *place         // the one that the page is about, if any
}

const (
	// nearLines is how far from an address a value counts as standing beside it.
	nearLines = 4
	// maxNamed is the most places that are told apart by name as well as by position.
	maxNamed = 50
)

var everywhere = newLexicon("all_locations both_locations all_shops both_shops all_stores both_stores all_restaurants both_restaurants all_cafes both_cafes")

// owner returns the place that a value belongs to, and a bonus for standing
// near its address. It returns nil for a value that goes with somebody else's
// address. peers are the spots of all values of its kind, in order.
func (l layout) owner(s spot, peers []spot) (*place, int) {
	a, sure := l.anchor(s, peers)
	near := a != nil && s.first-a.last <= nearLines && a.first-s.last <= nearLines
	if near && a.place == nil {
		// Past the stranger's own element and value, the page speaks for the restaurant again.
		served := slices.ContainsFunc(peers, func(o spot) bool { return o.from > a.from && o.first < s.first })
		box := l.lines[a.first].Element.Parent
		// So it does above the stranger's heading.
		above := s.last < a.first && slices.ContainsFunc(l.lines[s.last+1:a.first], func(b extract.Block) bool { return b.Heading > 0 })
		if !above && (!served || box == nil || l.holds(box, s.first)) {
			return nil, 0
		}
		near = false
	}
	if len(l.survey.places) == 1 {
		return l.survey.places[0], points(near, 4)
	}
	if everywhere.in(words(head(l.line(s.first), reach))) && !l.hasAddress(s.first) {
		return &l.survey.shared, 0
	}
	if named := l.named(s); named != nil && (!sure || !near || s.from < a.from) {
		return named, 4
	}
	switch {
	case l.subject != nil && (a == nil || !sure && s.from < l.anchors[0].from || sure && !near && a.place != l.subject):
		return l.subject, 0
	case a != nil && a.place != nil:
		return a.place, points(near, 4)
	}
	return &l.survey.shared, 0
}

// anchor returns the address that a value goes with, or nil if it goes with all
// or none. It is sure if an element holds the value and that place's address alone.
func (l layout) anchor(s spot, peers []spot) (a *addressFind, sure bool) {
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
	inside := l.anchors[lo:hi]
	switch {
	case lo == hi:
		return nil, false
	case slices.ContainsFunc(inside, func(a *addressFind) bool { return a.place != inside[0].place }):
		peers = slices.DeleteFunc(slices.Clone(peers), func(o spot) bool { return !l.holds(box, o.first) })
		return l.inOrder(s, peers, inside, next-lo), false
	case next == hi || next > lo && s.first-l.anchors[next-1].last <= l.anchors[next].first-s.last:
		return l.anchors[next-1], true
	}
	return l.anchors[next], true
}

// maxEntry is the most lines from an address to the end of its entry in a list of locations.
const maxEntry = 24

// inOrder finds a value's address where several places share an element, so
// that only their order can tell. next is the first address after the value.
func (l layout) inOrder(s spot, peers []spot, addresses []*addressFind, next int) *addressFind {
	if len(peers) == 0 {
		peers = []spot{s}
	}
	first, last := addresses[0], addresses[len(addresses)-1]
	var below *addressFind
	if next < len(addresses) {
		below = addresses[next]
	}
	allAfter := peers[0].from > last.from
	switch {
	case below != nil && below.title != "" && below.titleLine <= s.first && below.titleLine < below.first && l.lines[below.titleLine].Heading > 0:
		return below
	case allAfter && len(peers) == len(addresses):
		// A row of addresses, and a row of values under it.
		if i := slices.Index(peers, s); i >= 0 {
			return addresses[i]
		}
	case allAfter && last.place != nil && first.place != nil && (s.first-last.last > 1 || l.lines[s.first].Heading > 0):
		// One value after them all is for them all.
	case len(peers) > 1 && peers[0].from < first.from && peers[len(peers)-1].from < last.from:
		return below
	case next > 0 && s.first-addresses[next-1].last <= maxEntry:
		return addresses[next-1]
	}
	return nil
}

func (l layout) holds(box *extract.Element, line int) bool {
	return box.Contains(l.lines[line].Element)
}

// placeLabels returns for each place the names by which the text may call it, and no other place.
func placeLabels(places []*place) map[*place][][]string {
	if len(places) < 2 || len(places) > maxNamed {
		return nil
	}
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
	if l.survey.labels == nil || l.hasAddress(s.first) {
		return nil
	}
	texts := []string{l.before(s) + " " + head(l.line(s.first), shortLine)}
	if s.from > l.start[s.first] {
		texts[0] = tail(l.before(s), 24)
	}
	if above := s.first - 1; above >= 0 && len(l.line(above)) <= shortLine && !l.hasAddress(above) && (!l.lines[above].Linked || l.lines[above].Heading > 0) {
		texts = append(texts, l.line(above))
	}
	return l.namedIn(texts...)
}

// namedIn returns the place of the first text that names exactly one.
func (l layout) namedIn(texts ...string) *place {
	for _, text := range texts {
		ws := words(text)
		var found []*place
		for pl, labels := range l.survey.labels {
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
