package recipepage

import (
	"slices"

	"github.com/politefetch/politefetch/internal/cookwords"
)

// maxParts is the most parts of one dish, such as a cake, its filling and its icing.
const maxParts = 8

// partsOf returns the lists that make one dish with best, each under an
// ingredients heading of its own; or nil. They are parts, and not dishes, if they
// are headed "For the ..." or if no steps come between them.
func partsOf(rows []row, lists []list, best *list) (parts []*list) {
	if best.label < 0 {
		return nil
	}
	for i := range lists {
		l := &lists[i]
		if l.label < 0 || l.amounts == 0 || rows[l.label].Text != rows[best.label].Text || rows[l.start].Hidden != rows[best.start].Hidden {
			continue
		}
		if len(parts) == maxParts {
			return nil
		}
		parts = append(parts, l)
	}
	for i := 1; i < len(parts); i++ {
		between := rows[parts[i-1].end:parts[i].label]
		named := len(between) > 0 && cookwords.IsGroupHeading(between[len(between)-1].Text)
		adjacent := len(between) <= 2 && !slices.ContainsFunc(between, func(r row) bool { return r.is(cookwords.Prose) || r.label != 0 || r.Linked })
		if !named && !adjacent || slices.ContainsFunc(parts[:i], func(earlier *list) bool { return overlap(earlier.stems(), parts[i]) >= 0.6 }) {
			return nil
		}
	}
	return parts
}

// joinParts sets the ingredients and the steps to those of all the parts.
func (r *Recipe) joinParts(rows []row, parts []*list) {
	r.Ingredients, r.Steps = nil, nil
	for i, l := range parts {
		if l.label > 0 && rows[l.label-1].Heading != 1 && isHeadingLike(&rows[l.label-1]) {
			r.Ingredients = append(r.Ingredients, Line{Text: rows[l.label-1].Text, Heading: true})
		}
		r.Ingredients = append(r.Ingredients, l.lines...)
		end := len(rows)
		if i+1 < len(parts) {
			end = parts[i+1].label
		}
		if s := findSteps(rows[:end], l); s.end > l.end {
			r.Steps = append(r.Steps, s.lines...)
		}
	}
}
