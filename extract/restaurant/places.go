package restaurant

import (
	"cmp"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
	"github.com/politefetch/politefetch/internal/phone"
)

// A place is one door, with all that the pages claim about it.
type place struct {
	addresses []claim[address.Address]
	names     []claim[string]
	phones    []claim[string]
	hours     []claim[schedule]

	streets  []address.Street // the spellings among addresses
	shown    int              // how often the text gives it
	standing bool             // the text gives it as an address, not in passing
	marked   businessKind     // the most telling kind of markup that gives it, or webSite for none
	dropped  bool
}

// A schedule is a week of hours, and how far it goes.
type schedule struct {
	hours.Reading
	oneMeal  bool
	siteWide bool // it stands in a footer that has no address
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
	// One address may name the neighbourhood and the other the city, so only two of a kind are told apart by town.
	ofAKind := zips && !sameZIP || a.PostalCode+known.PostalCode == "" && a.Region != "" && known.Region != ""
	if ofAKind && a.City != "" && known.City != "" && !address.SameCity(a.City, known.City) {
		return false
	}
	return slices.ContainsFunc(pl.streets, func(s address.Street) bool {
		s.Unit = ""
		alike := s.Number != "" && (sameZIP || !zips) && head(s.Name, 2) == head(street.Name, 2)
		// Two locations of one restaurant hardly ever share a long house number.
		alike = alike || len(s.Number) >= 3 && !strings.HasSuffix(s.Number, "000") && s.Number != "100" && (sameZIP || a.City == "" || known.City == "")
		return s.Same(street) || s.Number == street.Number && (alike || sameZIP && (s.Name == "" || len(s.Name) <= 3 || len(street.Name) <= 3))
	})
}

// placeIndex finds the place of an address among those with its house number.
type placeIndex map[string][]*place

// maxNamesakes bounds the places with one house number, so that finding one stays quick.
const maxNamesakes = 32

func (index placeIndex) find(a address.Address, street address.Street) *place {
	namesakes := index[street.Number]
	for _, pl := range namesakes[max(0, len(namesakes)-maxNamesakes):] {
		if pl.is(a, street) {
			return pl
		}
	}
	return nil
}

// place adds a claim to the place of its address, which may be a new one.
func (s *survey) place(index placeIndex, c claim[address.Address]) *place {
	street := address.ParseStreet(c.value.Street)
	pl := index.find(c.value, street)
	if pl == nil {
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
	for _, p := range s.pages {
		for _, f := range p.addresses {
			if f.role == ownDoor {
				s.show(index, p, f)
			}
		}
		for i, b := range p.businesses {
			if b.address.Street != "" {
				pl := s.place(index, claim[address.Address]{b.address, b.source, b.rank(), completeness(b.address) + int(b.kind)})
				p.businesses[i].place, pl.marked = pl, max(pl.marked, b.kind)
			}
		}
	}
	// A label that gave an address away was misread if the site gives it elsewhere as its own, or has no other.
	// Where only the surroundings spoke against it, a street named in passing is no rival.
	doubted := !slices.ContainsFunc(s.places, func(pl *place) bool { return pl.standing || pl.marked > webSite }) && s.hasOneDoubtfulDoor()
	for _, p := range s.pages {
		for _, f := range p.addresses {
			if f.role != ownDoor && f.role != strangersDoor && (index.find(f.Address, address.ParseStreet(f.Street)) != nil ||
				doubted && f.role == doubtfulDoor && (f.sure || len(s.places) == 0) || len(s.places) == 0 && len(p.addresses) == 1) {
				s.show(index, p, f)
			}
		}
	}
	if len(s.places) == 0 {
		s.readSummaries(index)
	}
	s.dropStrays()
	for _, p := range s.pages {
		for _, b := range p.businesses {
			cmp.Or(b.place, &s.shared).take(b)
		}
	}
	s.labels = placeLabels(s.places)
	for _, p := range s.pages {
		for _, f := range p.addresses {
			if f.place != nil && f.place.dropped {
				f.place = nil
			}
		}
		s.attach(p, p.markedPlace())
	}
}

// readSummaries takes the address and the phone from a title or a meta
// description, for a site that shows them only in a picture.
func (s *survey) readSummaries(index placeIndex) {
	for _, p := range s.pages {
		summary := head(p.doc.Title(), 3*reach) + "\n" + head(p.doc.Meta("description"), 400)
		found := address.Find(summary, 2)
		if len(found) != 1 || !found[0].Sure || isPlaceholder(found[0].Address) {
			continue
		}
		b := business{source: p.source(textStrategy), kind: organization, address: found[0].Address}
		if numbers := phone.Find(summary); len(numbers) == 1 && !faxWords.in(words(summary)) {
			b.phone = numbers[0].Number
		}
		b.place = s.place(index, claim[address.Address]{value: b.address, source: b.source})
		b.place.marked, p.businesses = organization, append(p.businesses, b)
		return
	}
}

// hasOneDoubtfulDoor reports whether all the doubtful addresses have one house number.
func (s *survey) hasOneDoubtfulDoor() bool {
	numbers := map[string]bool{}
	for _, p := range s.pages {
		for _, f := range p.addresses {
			if f.role == doubtfulDoor {
				numbers[address.ParseStreet(f.Street).Number] = true
			}
		}
	}
	return len(numbers) == 1
}

// show records that a page's text gives an address.
func (s *survey) show(index placeIndex, p *page, f *addressFind) {
	source := p.source(textStrategy)
	f.place = s.place(index, claim[address.Address]{f.Address, source, fromText, completeness(f.Address) - points(f.inProse, 1)})
	f.place.shown++
	if !f.inProse && f.sure {
		f.place.standing = true
	}
	if f.title != "" {
		f.place.names = append(f.place.names, claim[string]{f.title, source, fromText, points(p.lines[f.titleLine].Heading > 0, 1)})
	}
}

// markedPlace returns the one place that a page's markup is about, or nil.
func (p *page) markedPlace() (only *place) {
	for _, b := range p.businesses {
		if b.place != nil && !b.place.dropped {
			if only != nil && only != b.place {
				return nil
			}
			only = b.place
		}
	}
	return only
}

func (pl *place) take(b business) {
	if b.name != "" {
		pl.names = append(pl.names, claim[string]{b.name, b.source, b.rank(), int(b.kind)})
	}
	if b.phone != "" {
		pl.phones = append(pl.phones, claim[string]{b.phone, b.source, b.rank(), int(b.kind)})
	}
	if b.week.Known() > 0 {
		pl.hours = append(pl.hours, claim[schedule]{schedule{Week: b.week}, b.source, b.rank(), int(b.kind)})
	}
}

// dropStrays removes a street that is only mentioned in passing, the one address
// of markup that the text has left behind, and the office of a firm that has restaurants.
func (s *survey) dropStrays() {
	var standing, marked, unmarked, eateries int
	var mostShown *place
	listed := s.listed()
	for _, pl := range s.places {
		if mostShown == nil || pl.shown > mostShown.shown {
			mostShown = pl
		}
		standing += points(pl.standing, 1)
		marked += points(pl.marked > webSite, 1)
		eateries += points(pl.marked >= localBusiness, 1)
		unmarked += points((pl.standing || listed[pl]) && pl.marked == webSite, 1)
	}
	for _, pl := range s.places {
		switch {
		case pl.standing || pl.marked == usersOwn:
		case pl.marked > webSite:
			pl.dropped = pl.shown == 0 && (marked == 1 && unmarked > 0 || pl.marked == organization && eateries > 0)
		case standing+marked > 0:
			pl.dropped = !listed[pl]
		default:
			pl.dropped = !listed[pl] && (len(listed) > 0 || pl != mostShown)
		}
	}
	s.places = slices.DeleteFunc(s.places, func(pl *place) bool { return pl.dropped })
}

// listed returns the places that stand as entries of a list, even if without a
// state or a ZIP code: outside prose, and with a phone or hours just after them.
func (s *survey) listed() map[*place]bool {
	entries := map[*place]bool{}
	for _, p := range s.pages {
		for i, f := range p.addresses {
			near := func(o spot) bool {
				return o.from >= f.from && o.first <= f.last+2 && (i+1 == len(p.addresses) || o.from < p.addresses[i+1].from)
			}
			if f.place != nil && !f.inProse && (slices.ContainsFunc(p.phones, func(o phoneFind) bool { return o.placed && near(o.spot) }) ||
				slices.ContainsFunc(p.hours, func(o hoursFind) bool { return near(o.spot) })) {
				entries[f.place] = true
			}
		}
	}
	return entries
}
