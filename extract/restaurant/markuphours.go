package restaurant

import (
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/hours"
)

// maxEntries is far more entries than any week of hours has.
const maxEntries = 100

func markupHours(n extract.Node, now time.Time) hours.Week {
	var lines []string
	for value := range n.All("openingHours") {
		if lines = append(lines, linesOf(value)...); len(lines) > maxEntries {
			break
		}
	}
	w := hours.Read(strings.ReplaceAll(strings.Join(lines, "\n"), "00:00-00:00", "closed")).Week
	w.Override(specifiedHours(n, now))
	// Plug-ins for search engines ship with nine to five on all seven days.
	if w.Open() == 0 || !slices.ContainsFunc(w[:], func(day []hours.Span) bool {
		return !slices.Equal(day, []hours.Span{{Opens: 9 * 60, Closes: 17 * 60}})
	}) {
		return hours.Week{}
	}
	return w
}

var offerWords = newLexicon("happy_hour holiday delivery takeout pickup office")

// specifiedHours reads openingHoursSpecification. A season that is under way
// takes the place of the usual hours; one that is not, or a holiday, is ignored.
func specifiedHours(n extract.Node, now time.Time) hours.Week {
	var usual, season hours.Week
	count := 0
	for spec := range n.All("openingHoursSpecification") {
		if count++; count > maxEntries {
			break
		}
		from, hasFrom := date(spec.Get("validFrom"))
		through, hasEnd := date(spec.Get("validThrough"))
		span, ok := hours.Between(textOf(spec.Get("opens")), textOf(spec.Get("closes")))
		if !ok || hasFrom && from.After(now) || hasEnd && through.AddDate(0, 0, 1).Before(now) ||
			hasFrom && hasEnd && through.Before(from.AddDate(0, 0, 14)) || offerWords.in(words(head(textOf(spec.Get("name")), reach))) {
			continue
		}
		w := &usual
		if hasEnd {
			w = &season
		}
		for _, day := range specifiedDays(spec) {
			if span.Opens == span.Closes {
				w.Close(day)
			} else {
				w.Add(day, span)
			}
		}
	}
	usual.Override(season)
	return usual
}

func specifiedDays(spec extract.Node) []int {
	var names []string
	for day := range spec.All("dayOfWeek") {
		name := textOf(day) + day.Get("@id").Raw() + textOf(day.Get("name"))
		if names = append(names, head(name[strings.LastIndexAny(name, "/#")+1:], reach)); len(names) > 7 {
			break
		}
	}
	return hours.Days(strings.Join(names, ", "))
}

func date(n extract.Node) (time.Time, bool) {
	text := head(textOf(n), reach)
	for _, layout := range []string{time.DateOnly, "2006-1-2", "2006/1/2", "20060102", "1/2/2006", "January 2, 2006", "Jan 2, 2006", "2006-01", "2006"} {
		for _, text := range []string{text, head(text, len(time.DateOnly))} {
			if t, err := time.Parse(layout, text); err == nil {
				return t, true
			}
		}
	}
	return time.Time{}, false
}
