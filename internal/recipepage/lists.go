package recipepage

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/cookwords"
)

// A list is a stretch of rows that may be a recipe's ingredients.
type list struct {
	start, end int // in the page's rows
	lines      []Line
	label      int // the row of the heading that announces it, or -1
	announced  bool
	tally
}

func (l *list) stems() cookwords.StemSet { return StemsOf(l.lines) }

// StemsOf returns the stems of the words in lines.
func StemsOf(lines []Line) cookwords.StemSet {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return cookwords.NewStemSet(texts...)
}

// A tally counts the rows of a run by their traits.
type tally struct{ rows, amounts, measured, spoons, food, prose, foreign, linked, bare int }

func (t *tally) count(r *row) {
	t.rows++
	for _, c := range [...]struct {
		n  *int
		is bool
	}{
		{&t.amounts, r.is(cookwords.Amount) && !r.is(cookwords.BareAmount)},
		{&t.measured, r.is(cookwords.Measured) && !r.is(cookwords.BareAmount|cookwords.Prose)},
		{&t.spoons, r.is(cookwords.Spooned) && !r.is(cookwords.BareAmount|cookwords.Prose)},
		{&t.food, r.is(cookwords.Food) && !r.is(cookwords.Prose)},
		{&t.prose, r.is(cookwords.Prose)},
		{&t.foreign, r.is(cookwords.Foreign)},
		{&t.linked, r.Linked && !r.is(cookwords.Measured)},
		{&t.bare, r.is(cookwords.BareAmount)},
	} {
		if c.is {
			*c.n++
		}
	}
}

// plausible reports whether nothing speaks against the rows being ingredients.
func (t tally) plausible() bool {
	return t.rows > 0 && t.prose*3 <= t.rows && t.foreign*4 <= t.rows && t.bare*3 <= t.rows && (t.linked*4 <= t.rows*3 || t.rows <= 2)
}

func tallyOf(rows []row) (t tally) {
	for i := range rows {
		t.count(&rows[i])
	}
	return t
}

// findLists returns the lists of a page, which do not overlap.
func findLists(rows []row) []list {
	var lists []list
	for i, floor := 0, 0; i < len(rows); {
		end := runEnd(rows, i)
		t := tallyOf(rows[i:end])
		label := labelBefore(rows, i, floor)
		if !t.plausible() || !startsList(rows, i, end, label, t) {
			i = max(end, i+1)
			continue
		}
		l := list{start: i, end: i, label: label}
		l.announced = label >= 0 && rows[label].label == cookwords.Ingredients || ingredientBox(rows[i].holder) != nil
		if i > floor && i-1 != label && rows[i-1].label != cookwords.Steps && !isYield(&rows[i-1]) && label >= 0 &&
			(isHeadingLike(&rows[i-1]) || rows[i].item != nil && rows[i-1].holder.Tag == "li" && rows[i-1].holder.Contains(rows[i].holder)) {
			l.lines = append(l.lines, Line{Text: rows[i-1].Text, Heading: true})
		}
		l.take(rows, i, end)
		for more := len(l.lines) > 0; more; {
			more = l.extend(rows)
		}
		l.lines = WithoutRepeat(l.lines)
		lists = append(lists, l)
		i, floor = l.end, l.end
	}
	return lists
}

// startsList reports whether the run rows[i:end] is enough to start a list,
// which takes less under an ingredients heading.
func startsList(rows []row, i, end, label int, t tally) bool {
	switch {
	case t.measured > 0 || t.amounts >= 2:
		return true
	case label < 0:
		return false
	case t.amounts == 0:
		return t.rows >= 2 && (t.food > 0 || rows[i].item != nil && label >= i-2)
	}
	isGroup := isHeadingLike(&rows[i-1]) && end < len(rows) && isHeadingLike(&rows[end]) && rows[end].label == 0
	return t.food > 0 || rows[i].item != nil || isGroup || t.rows >= 2 && label == i-1
}

// runEnd returns the end of the run of like rows that starts at i.
func runEnd(rows []row, i int) int {
	first := &rows[i]
	end := i
	for ; end < len(rows); end++ {
		r := &rows[end]
		if r.label != 0 && (r.exact || r.item == nil) || isHeadingLike(r) && (r.Heading == 0 || r.item == nil || !r.is(cookwords.Amount)) && (end == i || !isLastItem(rows, end)) ||
			!sameBox(first, r) || r.item == nil && !fitsAmongLines(rows, end, i) {
			break
		}
	}
	return end
}

// isLastItem reports whether rows[i] is a food that ends a list, and so heads nothing however it is set.
func isLastItem(rows []row, i int) bool {
	r := &rows[i]
	return r.item != nil && r.is(cookwords.Food) && !cookwords.IsGroupHeading(r.Text) && (i+1 == len(rows) || rows[i+1].label != 0)
}

// fitsAmongLines reports whether rows[i], which is not in a list element,
// goes on the run that began at start.
func fitsAmongLines(rows []row, i, start int) bool {
	r := &rows[i]
	if n, _ := cookwords.CutStepNumber(r.Text); n > 0 && !r.is(cookwords.Measured) || isControl(r) || isYield(r) {
		return false
	}
	if !r.is(cookwords.Prose | cookwords.Foreign) {
		return true
	}
	// A wordy line between two ingredients is one too.
	return i > start && i+1 < len(rows) && sameBox(r, &rows[i+1]) && rows[i+1].is(cookwords.Amount) && cookwords.Length(r.Text) <= 22 && !r.is(cookwords.Foreign)
}

func isYield(r *row) bool {
	return !r.is(cookwords.Measured|cookwords.Food) && cookwords.HasNumber(r.Text) && cookwords.Length(r.Text) <= 6 && cookwords.Caption(r.Text) == cookwords.Yield
}

// labelBefore returns the row of the ingredients heading under which row i
// stands, or -1. Controls for servings and units may come between them.
func labelBefore(rows []row, i, floor int) int {
	prose := 0
	for j := i - 1; j >= max(floor, i-12); j-- {
		switch r := &rows[j]; {
		case r.label == cookwords.Ingredients || r.label == cookwords.Needs:
			return j
		case r.label != 0 && j > 0 && rows[j-1].label != cookwords.Ingredients && !r.Linked: // not a row of tabs
			return -1
		case r.is(cookwords.Prose):
			if prose++; prose > 1 {
				return -1
			}
		}
	}
	return -1
}

func (l *list) take(rows []row, from, to int) {
	l.end = to
	for to > from+1 && rows[to-1].Linked && rows[to-1].item == nil && !rows[to-1].is(cookwords.Amount|cookwords.Food) {
		to-- // links after a list are its buttons
	}
	for i := from; i < to; i++ {
		r := &rows[i]
		// A list item is kept unless it is plainly something else: a lost line is the worst fault.
		if !isYield(r) && (!r.is(cookwords.Foreign|cookwords.BareAmount) || r.item != nil && !r.is(cookwords.Foreign) && cookwords.Length(r.Text) > 2) {
			l.lines = append(l.lines, Line{Text: r.Text, Heading: i+1 < to && standsOut(rows[i:i+2])})
		}
		l.count(r)
	}
}

// standsOut reports whether the first of two rows is styled as a heading, unlike
// the ingredient after it, and names no amount: it heads them.
func standsOut(rows []row) bool {
	if rows[0].is(cookwords.Amount|cookwords.Prose) || !rows[1].is(cookwords.Amount) || cookwords.Length(rows[0].Text) > 6 {
		return false
	}
	if rows[0].item != rows[1].item && rows[0].item.Contains(rows[1].item) {
		return true
	}
	classes := func(r *row) string { return strings.ToLower(r.Element.Attr("class") + " " + r.holder.Attr("class")) }
	own, next := classes(&rows[0]), classes(&rows[1])
	return slices.ContainsFunc([]string{"head", "title", "group", "section"}, func(word string) bool {
		return strings.Contains(own, word) && !strings.Contains(next, word)
	}) && !strings.Contains(own, "name") && (rows[0].Element == rows[0].holder || rows[0].holder != rows[1].holder && rows[0].slot == nil)
}

// extend adds the next group of ingredients, if one follows.
func (l *list) extend(rows []row) bool {
	last := &rows[l.end-1]
	var heading *row
	for i := l.end; i < min(l.end+4, len(rows)); i++ {
		r := &rows[i]
		if r.label == cookwords.Other || r.label == cookwords.Steps && (r.exact || !groupFollows(rows, i+1)) || r.label == cookwords.Ingredients && r.exact {
			return false
		}
		end := runEnd(rows, i)
		t := tallyOf(rows[i:end])
		// A lone line without an amount, before more of them, heads them.
		heads := end == i+1 && t.amounts == 0 && r.item == nil && groupFollows(rows, end) && !sameBox(last, r) ||
			end == i+1 && t.amounts == 0 && end < len(rows) && r.item.Contains(rows[end].holder)
		if end > i && !heads && l.accepts(rows, heading, last, r, t) {
			if heading != nil {
				l.lines = append(l.lines, Line{Text: heading.Text, Heading: true})
			}
			l.take(rows, i, end)
			return true
		}
		switch {
		case r.is(cookwords.Prose) && (cookwords.Length(r.Text) > 30 || r.item != nil), end > i+1 && r.item != nil:
			return false
		case !r.is(cookwords.Prose) && !isControl(r) && (heading == nil || isHeadingLike(r)):
			heading = r
		}
	}
	return false
}

func groupFollows(rows []row, i int) bool {
	return i < len(rows) && rows[i].is(cookwords.Amount) && !rows[i].is(cookwords.BareAmount)
}

// accepts reports whether the run that starts with next goes on with the list.
func (l *list) accepts(rows []row, heading, last, next *row, t tally) bool {
	if !t.plausible() || next.Hidden != last.Hidden || !within(last.holder, next.holder, 7) {
		return false
	}
	alike := last.holder.Tag == next.holder.Tag && (last.item == nil || last.item.Parent.Tag == next.holder.Parent.Tag)
	if t.measured*2 >= t.rows || alike && t.amounts*2 >= t.rows && (t.food+t.measured > 0 || heading != nil && isHeadingLike(heading) || next == &rows[l.end] && t.rows <= 2) {
		return true
	}
	if !alike || t.prose > 0 && t.amounts == 0 || t.linked == t.rows && t.food == 0 {
		return false
	}
	// With few amounts, it must plainly stand in the same section.
	if heading != nil && l.label >= 0 && heading.Heading > 0 && heading.Heading <= rows[l.label].Heading && !cookwords.IsGroupHeading(heading.Text) {
		return t.food > 0 && (t.amounts > 0 || t.food*2 >= t.rows && next.item != nil)
	}
	return t.food > 0 && (heading != nil || next.item != nil) ||
		ingredientBox(last.holder).Contains(next.holder) && (next.item != nil || heading != nil) ||
		heading != nil && (next.item != nil || l.lines[0].Heading && isHeadingLike(heading)) && t.rows <= 12 && cookwords.Length(heading.Text) <= 5
}
