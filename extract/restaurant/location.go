package restaurant

import (
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
)

// locations settles each place's claims.
func (s *survey) locations() []Location {
	if len(s.places) <= 1 {
		pl := &s.shared
		if len(s.places) == 1 {
			pl = s.places[0]
			pl.phones, pl.hours = append(pl.phones, s.shared.phones...), append(pl.hours, s.shared.hours...)
		}
		if l := pl.settle(); len(l.Sources) > 0 {
			return []Location{l}
		}
		return nil
	}

	// What the site says once for all its places holds for each, unless any has its own.
	ownPhones := slices.ContainsFunc(s.places, func(pl *place) bool { return len(pl.phones) > 0 })
	ownHours := slices.ContainsFunc(s.places, func(pl *place) bool { return len(pl.hours) > 0 })
	onePhone := !slices.ContainsFunc(s.shared.phones, func(c claim[string]) bool { return c.value != s.shared.phones[0].value })
	oneWeek := !slices.ContainsFunc(s.shared.hours, func(c claim[hours.Reading]) bool {
		return conflicts(&c.value.Week, &s.shared.hours[0].value.Week) > 0
	})
	locations := make([]Location, len(s.places))
	for i, pl := range s.places {
		if !ownPhones && onePhone {
			pl.phones = s.shared.phones[:min(1, len(s.shared.phones))]
		}
		if !ownHours && oneWeek {
			pl.hours = s.shared.hours[:min(maxNamesakes, len(s.shared.hours))]
		}
		locations[i] = pl.settle()
		if names := best(pl.names); len(names) > 0 {
			locations[i].Name, locations[i].Sources["name"] = names[0].value, names[0].source
		}
	}
	return locations
}

func (pl *place) settle() Location {
	l := Location{Sources: map[string]Source{}}
	pl.settleAddress(&l)
	if c, ok := pl.phone(); ok {
		l.Phone, l.Sources["phone"] = c.value, c.source
	}
	pl.settleHours(&l)
	return l
}

// settleAddress takes each part from the most trusted claim that has it.
func (pl *place) settleAddress(l *Location) {
	claims := best(pl.addresses)
	for _, c := range claims {
		for _, part := range []struct {
			key   string
			field *string
			value string
		}{
			{"street", &l.Street, c.value.Street}, {"city", &l.City, c.value.City},
			{"region", &l.Region, c.value.Region}, {"postal_code", &l.PostalCode, c.value.PostalCode},
		} {
			if *part.field == "" && part.value != "" {
				*part.field, l.Sources[part.key] = strings.Clone(part.value), c.source
			}
		}
		l.Country = "US"
	}
	// A suite that only one of the spellings gives is still the suite.
	if street := address.ParseStreet(l.Street); street.Unit == "" && len(claims) > 0 && claims[0].rank != fromUser {
		for _, c := range claims[1:min(len(claims), maxNamesakes)] {
			if other := address.ParseStreet(c.value.Street); other.Unit != "" && other.Same(street) && c.rank == claims[0].rank {
				l.Street, l.Sources["street"] = strings.Clone(c.value.Street), c.source
				break
			}
		}
	}
}

// phone returns the number with the best standing. A number gains from being
// repeated, and from markup that agrees; the markup's own is used only where
// the text has none but a side line.
func (pl *place) phone() (claim[string], bool) {
	if len(pl.phones) == 0 {
		return claim[string]{}, false
	}
	mentions, marked := map[string]int{}, map[string]bool{}
	for _, c := range pl.phones {
		mentions[c.value] += points(c.rank == fromText, 1)
		marked[c.value] = marked[c.value] || c.rank == fromMarkup
	}
	claims := slices.Clone(pl.phones)
	for i := range claims {
		if c := &claims[i]; c.rank == fromText {
			if c.score += min(mentions[c.value]-1, 3) + points(marked[c.value], 3); c.score < -1 {
				c.rank = fromMarkup
			}
		}
	}
	return best(claims)[0], true
}

// conflicts counts the days that two weeks both know, and disagree on.
func conflicts(a, b *hours.Week) int {
	n := 0
	for day := range a {
		n += points(a[day] != nil && b[day] != nil && !slices.Equal(a[day], b[day]), 1)
	}
	return n
}

// settleHours starts from the most trusted week. Other meals add to it, and
// other weeks fill the days that it omits, unless they contradict it.
func (pl *place) settleHours(l *Location) {
	claims := best(pl.hours)
	if len(claims) == 0 {
		return
	}
	first := claims[0]
	var w hours.Week
	var disputed [7]bool
	for _, c := range claims {
		other := &c.value.Week
		clash := conflicts(&w, other) > 0
		for day, spans := range other {
			switch {
			case spans == nil:
			case c.rank == first.rank && c.value.Seasonal && first.value.Seasonal && w[day] != nil && !slices.Equal(w[day], spans):
				disputed[day] = true // summer's or winter's: we do not know which is now
			case c.rank == fromText && first.value.Meals && c.value.Meals && len(w[day]) > 0 && !overlap(w[day], spans):
				for _, s := range spans {
					w.Add(day, s)
				}
			case w[day] == nil && (!c.value.Partial || first.value.Partial) && (!clash || c.value.Meals && first.value.Meals || c.rank < first.rank && w.Known() <= 3):
				w[day], l.Sources[dayKey(time.Weekday(day))] = spans, c.source
			}
		}
	}
	for day := range w {
		if disputed[day] {
			w[day] = nil
			delete(l.Sources, dayKey(time.Weekday(day)))
		}
	}
	l.Hours = fromWeek(w)
}

func overlap(a, b []hours.Span) bool {
	return slices.ContainsFunc(a, func(s hours.Span) bool { return slices.ContainsFunc(b, s.Overlaps) })
}
