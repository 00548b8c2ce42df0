package restaurant

import (
	"slices"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
)

// A place is one door, with all that the pages claim about it.
type place struct {
	addresses []claim[address.Address]
	names     []claim[string]
	phones    []claim[string]
	hours     []claim[hours.Reading]

	streets  []address.Street // the spellings among addresses
	shown    int              // how often the text gives it
	standing bool             // the text gives it as an address, not in passing
	marked   bool             // markup gives it
}

// A claim is a value that a strategy found.
type claim[T any] struct {
	value  T
	source Source
	rank   rank
	score  int // among claims of one rank
}

// A rank orders strategies by trust.
type rank int

const (
	fromMarkup rank = iota
	fromText
	fromUser
)

func (b business) rank() rank {
	if b.kind == usersOwn {
		return fromUser
	}
	return fromMarkup
}

// best sorts claims, the most trusted first, and otherwise in the order of the pages.
func best[T any](claims []claim[T]) []claim[T] {
	slices.SortStableFunc(claims, func(a, b claim[T]) int {
		if a.rank != b.rank {
			return int(b.rank - a.rank)
		}
		return b.score - a.score
	})
	return claims
}

// is reports whether an address is this place's. Two spellings of a street are
// one door if the number and the ZIP code agree, as are two suites of one house.
func (pl *place) is(a address.Address, street address.Street) bool {
	known := pl.addresses[0].value
	zips := a.PostalCode != "" && known.PostalCode != ""
	sameZIP := zips && address.SameZIP(a.PostalCode, known.PostalCode)
	if !sameZIP && a.City != "" && known.City != "" && zips && !address.SameCity(a.City, known.City) {
		return false
	}
	return slices.ContainsFunc(pl.streets, func(s address.Street) bool {
		s.Unit = ""
		alike := s.Number != "" && (sameZIP || !zips) && head(s.Name, 2) == head(street.Name, 2)
		return s.Same(street) || s.Number == street.Number && (alike || sameZIP && (s.Name == "" || len(s.Name) <= 3 || len(street.Name) <= 3))
	})
}

// placeIndex finds the place of an address among those with its house number.
type placeIndex map[string][]*place

// maxNamesakes bounds the places with one house number, so that finding one stays quick.
const maxNamesakes = 32

func (s *survey) place(index placeIndex, c claim[address.Address]) *place {
	street := address.ParseStreet(c.value.Street)
	namesakes := index[street.Number]
	namesakes = namesakes[max(0, len(namesakes)-maxNamesakes):]
	var pl *place
	if i := slices.IndexFunc(namesakes, func(pl *place) bool { return pl.is(c.value, street) }); i >= 0 {
		pl = namesakes[i]
	} else {
		pl = &place{}
		index[street.Number], s.places = append(index[street.Number], pl), append(s.places, pl)
	}
	pl.addresses = append(pl.addresses, c)
	if len(pl.streets) < maxNamesakes && !slices.Contains(pl.streets, street) {
		pl.streets = append(pl.streets, street)
	}
	return pl
}

// completeness scores an address by its parts.
func completeness(a address.Address) int {
	return points(a.City != "", 2) + points(a.Region != "", 2) + points(a.PostalCode != "", 2)
}

// findPlaces gathers the addresses of all pages into places, and gives each place its phones and hours.
func (s *survey) findPlaces() {
	index := placeIndex{}
	marked := make([][]*place, len(s.pages))
	for i, p := range s.pages {
		for _, f := range p.addresses {
			if f.foreign {
				continue
			}
			f.place = s.place(index, claim[address.Address]{f.Address, p.source(textStrategy), fromText, completeness(f.Address) - points(f.inProse, 1)})
			f.place.shown++
			f.place.standing = f.place.standing || !f.inProse && (f.Region != "" || f.PostalCode != "")
			if f.title != "" {
				f.place.names = append(f.place.names, claim[string]{f.title, p.source(textStrategy), fromText, points(p.lines[f.titleLine].Heading > 0, 1)})
			}
		}
		marked[i] = make([]*place, len(p.businesses))
		for j, b := range p.businesses {
			if b.address.Street != "" {
				marked[i][j] = s.place(index, claim[address.Address]{b.address, b.source, b.rank(), completeness(b.address) + int(b.kind)})
				marked[i][j].marked = true
			}
		}
	}
	s.dropStrays()
	kept := make(map[*place]bool, len(s.places))
	for _, pl := range s.places {
		kept[pl] = true
	}
	for i, p := range s.pages {
		for _, f := range p.addresses {
			if !kept[f.place] {
				f.place = nil
			}
		}
		var only *place // the one place that the page's markup is about
		if distinct := slices.Compact(slices.DeleteFunc(slices.Clone(marked[i]), func(pl *place) bool { return !kept[pl] })); len(distinct) == 1 {
			only = distinct[0]
		}
		for j, b := range p.businesses {
			if pl := marked[i][j]; pl != nil {
				pl.take(b)
			} else {
				s.shared.take(b)
			}
		}
		s.attach(p, only)
	}
}

func (pl *place) take(b business) {
	if b.name != "" {
		pl.names = append(pl.names, claim[string]{b.name, b.source, b.rank(), int(b.kind)})
	}
	if b.phone != "" {
		pl.phones = append(pl.phones, claim[string]{b.phone, b.source, b.rank(), int(b.kind)})
	}
	if b.week.Known() > 0 {
		pl.hours = append(pl.hours, claim[hours.Reading]{hours.Reading{Week: b.week}, b.source, b.rank(), int(b.kind)})
	}
}

// dropStrays removes a street that is only mentioned in passing, and the one
// address of markup that the text has left behind.
func (s *survey) dropStrays() {
	var standing, marked, unmarked int
	var mostShown *place
	listed := s.listed()
	for _, pl := range s.places {
		if mostShown == nil || pl.shown > mostShown.shown {
			mostShown = pl
		}
		standing += points(pl.standing, 1)
		marked += points(pl.marked, 1)
		unmarked += points(pl.standing && !pl.marked, 1)
	}
	s.places = slices.DeleteFunc(s.places, func(pl *place) bool {
		switch {
		case pl.standing || best(pl.addresses)[0].rank == fromUser:
			return false
		case pl.marked:
			return pl.shown == 0 && marked == 1 && unmarked > 0
		case standing+marked > 0:
			return !listed[pl]
		}
		return !listed[pl] && (len(listed) > 0 || pl != mostShown)
	})
}

// listed returns the places that stand as entries of a list, even if without a
// state or a ZIP code: outside prose, and with a phone or hours beside them.
func (s *survey) listed() map[*place]bool {
	entries := map[*place]bool{}
	for _, p := range s.pages {
		for _, f := range p.addresses {
			near := func(o spot) bool { return o.first >= f.first-1 && o.first <= f.last+2 }
			if f.place != nil && !f.inProse && (slices.ContainsFunc(p.phones, func(o phoneFind) bool { return o.placed && near(o.spot) }) ||
				slices.ContainsFunc(p.hours, func(o hoursFind) bool { return near(o.spot) })) {
				entries[f.place] = true
			}
		}
	}
	return entries
}
