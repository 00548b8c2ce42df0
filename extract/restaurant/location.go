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
	oneWeek := !slices.ContainsFunc(s.shared.hours, func(c claim[schedule]) bool {
		return conflicts(&c.value.Week, &s.shared.hours[0].value.Week) > 0
	})
	s.discountCommonPhones()
	s.dropCommonHours()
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

// discountCommonPhones puts a number that stands beside every address, as one
// in a site's header does, behind a place's own.
func (s *survey) discountCommonPhones() {
	first, common := map[string]*place{}, map[string]bool{}
	for _, pl := range s.places {
		for _, c := range pl.phones {
			if first[c.value] == nil {
				first[c.value] = pl
			}
			common[c.value] = common[c.value] || first[c.value] != pl
		}
	}
	for _, pl := range s.places {
		if slices.ContainsFunc(pl.phones, func(c claim[string]) bool { return !common[c.value] && c.score >= 0 }) {
			for i, c := range pl.phones {
				pl.phones[i].score -= points(common[c.value], sideLine)
			}
		}
	}
}

// dropCommonHours takes the hours in a footer, which every page shows, from a place that has a week of its own.
func (s *survey) dropCommonHours() {
	for _, pl := range s.places {
		if slices.ContainsFunc(pl.hours, func(c claim[schedule]) bool {
			return c.rank == fromText && !c.value.siteWide && c.value.Week.Known() >= 5
		}) {
			pl.hours = slices.DeleteFunc(pl.hours, func(c claim[schedule]) bool { return c.value.siteWide })
		}
	}
}

func (pl *place) settle() Location {
	l := Location{Sources: map[string]Source{}}
	pl.settleAddress(&l)
	if c, ok := pl.phone(); ok {
		l.Phone, l.Sources["phone"] = c.value, c.source
	}
	if l.Street != "" && l.Region+l.PostalCode+l.Phone != "" {
		l.Country = "US"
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
	}
	// A suite that only one of the spellings gives is still the suite.
	if street := address.ParseStreet(l.Street); street.Unit == "" && len(claims) > 0 && claims[0].rank != fromUser {
		for _, c := range claims[1:min(len(claims), maxNamesakes)] {
			if other := address.ParseStreet(c.value.Street); other.Unit != "" && other.Same(street) {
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

// within reports whether all the time that one week is open, the other is too.
func within(part, whole *hours.Week) bool {
	for day, spans := range part {
		for _, s := range spans {
			if !slices.ContainsFunc(whole[day], func(w hours.Span) bool { return w.Opens <= s.Opens && s.Closes <= w.Closes }) {
				return false
			}
		}
	}
	return true
}

// leadingHours returns the claims with the one to start from first. A meal's or
// the kitchen's hours give way to a week that takes them in.
func (pl *place) leadingHours() []claim[schedule] {
	claims := best(slices.Clone(pl.hours))
	i := slices.IndexFunc(claims, func(c claim[schedule]) bool { return !c.value.oneMeal })
	if i < 0 {
		return nil
	}
	if first := claims[i].value; first.Meals && first.Week.Longest() <= 6*60 || first.Partial {
		if j := slices.IndexFunc(claims, func(c claim[schedule]) bool {
			return !c.value.Meals && !c.value.Partial && within(&first.Week, &c.value.Week)
		}); j >= 0 {
			i = j
		}
	}
	first := claims[i]
	return slices.Insert(slices.Delete(claims, i, i+1), 0, first)
}

// settleHours starts from the most trusted week. Other meals add to it, and
// other weeks fill the days that it omits, unless they contradict it.
func (pl *place) settleHours(l *Location) {
	claims := pl.leadingHours()
	var w hours.Week
	var disputed [7]bool
	for _, c := range claims {
		first := claims[0]
		clash := conflicts(&w, &c.value.Week) > 0
		meal := c.rank == fromText && first.rank == fromText && c.value.Meals && c.source == first.source
		fills := (!c.value.Partial || first.value.Partial) && (!c.value.oneMeal && !clash || meal && first.value.Meals)
		for day, spans := range c.value.Week {
			switch {
			case c.rank == first.rank && c.value.Seasonal && first.value.Seasonal && !slices.Equal(first.value.Week[day], spans):
				// Summer's or winter's: the page does not say which is now.
				disputed[day] = true
			case spans == nil:
			case w[day] == nil:
				if fills {
					w[day], l.Sources[dayKey(time.Weekday(day))] = spans, c.source
				}
			case meal && len(w[day]) > 0:
				for _, s := range spans {
					if !slices.ContainsFunc(w[day], s.Overlaps) {
						w.Add(day, s)
					}
				}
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
