package recipepage

import (
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// steps are the instructions that go with a list of ingredients.
type steps struct {
	lines     []Line
	end       int // in the page's rows
	announced bool
	numbered  bool
}

// stepsReach is how many rows after the ingredients the steps may start,
// unless a plain heading announces them.
const stepsReach = 80

func findSteps(rows []row, l *list) steps {
	for i := l.end; i < min(l.end+10*stepsReach, len(rows)); i++ {
		if rows[i].label == cookwords.Steps && (i < l.end+stepsReach || rows[i].Heading > 0 && rows[i].exact) {
			s := stepsUnder(rows, i, l)
			if len(s.lines) == 1 && usedShare(l, s) < 0.25 { // it may be only a remark
				if better := likeliestSteps(rows, s.end, l); usesIngredients(l, better) {
					s.lines, s.end = better.lines, better.end
				}
			}
			if len(s.lines) > 0 {
				return s
			}
		}
	}
	if s := likeliestSteps(rows, l.end, l); len(s.lines) > 0 {
		return s
	}
	for i := l.start - 1; i >= max(l.start-stepsReach, 0); i-- { // the ingredients may be in a side column
		if rows[i].label == cookwords.Steps {
			if s := stepsUnder(rows[:l.start], i, l); len(s.lines) > 0 {
				return s
			}
		}
	}
	return steps{end: l.end}
}

// likeliestSteps returns the first run of sentences after rows[from] that speaks
// of most ingredients, or else just the first. Adverts and notes may precede it.
func likeliestSteps(rows []row, from int, l *list) (best steps) {
	bestShare, runs := 0.0, 0
	for i := from; i < min(from+stepsReach, len(rows)) && runs < 6 && bestShare < 0.5; i++ {
		if !isStep(&rows[i]) {
			continue
		}
		s := collectSteps(rows, firstSentence(rows, from, i), 0, l)
		share := usedShare(l, s)
		trusted := isNumbered(rows, i) || i < from+stepsReach/4 && !otherBetween(rows[from:i])
		if trusted && len(best.lines) == 0 || share >= 0.5 && len(s.lines) > 1 {
			best, bestShare = s, share
		}
		i, runs = max(i, s.end-1), runs+1
	}
	return best
}

// firstSentence goes back from rows[i] over the items of its numbered list, or the
// sentences in its box, that are too short to be taken for steps alone.
func firstSentence(rows []row, floor, i int) int {
	for ; i > floor; i-- {
		r := &rows[i-1]
		if isOrdered(r.item) && isOrdered(rows[i].item) && r.item.Parent == rows[i].item.Parent {
			continue
		}
		if isStep(r) || !endsSentence(r.Text) || r.label != 0 || r.Linked || r.Bold || r.is(cookwords.Amount) || cookwords.Length(r.Text) <= 3 || !sameBox(r, &rows[i]) {
			break
		}
	}
	return i
}

func otherBetween(rows []row) bool {
	for i := range rows {
		if rows[i].label == cookwords.Other {
			return true
		}
	}
	return false
}

func stepsUnder(rows []row, label int, l *list) steps {
	for i := label + 1; i < min(label+12, len(rows)); i++ {
		r := &rows[i]
		if r.label == cookwords.Steps && rows[label].Heading > 0 && r.Heading > rows[label].Heading {
			continue
		}
		if r.label != 0 && (r.exact || r.Heading > 0 && r.Heading <= rows[label].Heading) {
			break
		}
		if n, rest := cookwords.CutStepNumber(r.Text); n > 0 && rest == "" {
			continue // the step is in the next box
		}
		if isStep(r) || !r.Linked && !isHeadingLike(r) && (endsSentence(r.Text) || i == label+1 && rows[label].exact && isOrdered(r.item) && !r.is(cookwords.Amount|cookwords.Foreign) || cookwords.Length(r.Text) > 3 && (isNumbered(rows, i) ||
			i == label+1 && rows[label].exact && !cookwords.HasNumber(r.Text) && (r.item == nil || r.item != rows[label].item))) {
			s := collectSteps(rows, i, rows[label].Heading, l)
			s.announced = true
			return s
		}
	}
	return steps{}
}

func isStep(r *row) bool {
	if r.Linked || r.Heading > 0 {
		return false
	}
	n, _ := cookwords.CutStepNumber(r.Text)
	return r.is(cookwords.Prose) || cookwords.Length(r.Text) > 3 && (n > 0 || endsSentence(r.Text) && !r.is(cookwords.Amount) && cookwords.Caption(r.Text) != cookwords.TotalTime && mentionsCooking(Line{Text: r.Text}))
}

// isNumbered reports whether rows[i] has a number, in it, above it or from its list.
func isNumbered(rows []row, i int) bool {
	if isOrdered(itemOf(rows[i].holder)) {
		return true
	}
	n, _ := cookwords.CutStepNumber(rows[i].Text)
	if n == 0 && i > 0 {
		n, _ = cookwords.CutStepNumber(rows[i-1].Text + ".")
	}
	return n > 0
}

func isOrdered(item *extract.Element) bool { return item != nil && item.Parent.Tag == "ol" }

func endsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "!")
}

// collectSteps takes the rows from start on that are set alike, until a
// heading of the given level, or another section, ends them.
func collectSteps(rows []row, start, level int, l *list) steps {
	// A remark often comes before the real, numbered steps.
	for i := start + 1; i < min(start+4, len(rows)) && !isNumbered(rows, start) && rows[i].label == 0; i++ {
		if isStep(&rows[i]) && isNumbered(rows, i) {
			start = i
		}
	}
	first := &rows[start]
	section := sectionOf(first.holder, rows[min(l.start, len(rows)-1)].holder)
	s := steps{end: start, numbered: isNumbered(rows, start)}
	for i := start; i < len(rows) && (i-s.end < 6 || i-s.end < 24 && section.Contains(rows[i].holder)); i++ {
		r := &rows[i]
		if i > start && endsSteps(r, level) {
			break
		}
		if isHeadingLike(r) && !endsSentence(r.Text) || r.Linked || r.Hidden != first.Hidden || isControl(r) || r.holder.Tag == "figcaption" && first.holder.Tag != "figcaption" ||
			!r.is(cookwords.Prose) && !endsSentence(r.Text) && (cookwords.Length(r.Text) < 2 && !isOrdered(r.item) || r.is(cookwords.Measured) && cookwords.StartsWithNumber(r.Text)) {
			continue
		}
		if i > start && isRemark(r) {
			continue
		}
		if setAlike(first, r) || section.Contains(r.holder) && sameShape(first, r) {
			s.lines, s.end = append(s.lines, Line{Text: r.Text}), i+1
		}
	}
	return s
}

// isRemark reports whether a paragraph starts like "Note:" or "Tip:".
func isRemark(r *row) bool {
	lead, _, found := strings.Cut(r.Text[:min(len(r.Text), 24)], ":")
	label, exact := cookwords.Heading(lead)
	return found && exact && label == cookwords.Other && itemOf(r.holder) == nil
}

func endsSteps(r *row, level int) bool {
	if n, _ := cookwords.CutStepNumber(r.Text); n > 0 {
		return false
	}
	switch r.label {
	case cookwords.Other:
		return itemOf(r.holder) == nil || itemOf(r.holder).Tag == "tr" && r.exact
	case cookwords.Ingredients, cookwords.Steps:
		return r.exact && itemOf(r.holder) == nil
	}
	return r.Heading > 0 && r.Heading <= max(level, 1) && !cookwords.IsGroupHeading(r.Text)
}

// sectionOf returns the largest element near e that holds it and not the ingredients.
func sectionOf(e, ingredients *extract.Element) (section *extract.Element) {
	for up := 0; e != nil && up < 8 && !e.Contains(ingredients); e, up = e.Parent, up+1 {
		section = e
	}
	return section
}

func sameShape(a, b *row) bool {
	return (itemOf(a.holder) == nil) == (itemOf(b.holder) == nil) && (b.is(cookwords.Prose) || endsSentence(b.Text)) &&
		(itemOf(a.holder) != nil || a.holder.Tag == b.holder.Tag && firstClass(a.holder) == firstClass(b.holder))
}

// setAlike reports whether two rows are items of the same or of sibling lists.
func setAlike(a, b *row) bool {
	if a.item != nil && b.item != nil {
		return a.item.Parent == b.item.Parent || a.item.Parent.Tag == b.item.Parent.Tag && within(a.item, b.item, 4)
	}
	if x, y := itemOf(a.holder), itemOf(b.holder); x != nil && y != nil && x.Tag == "li" {
		return x.Parent == y.Parent && (a.holder.Tag == b.holder.Tag || b.is(cookwords.Prose))
	}
	if a.item != nil {
		return false
	}
	return sameBox(a, b) || b.item != nil && b.item.Parent.Parent == a.holder.Parent && b.is(cookwords.Prose) ||
		a.holder.Tag == b.holder.Tag && b.is(cookwords.Prose) && firstClass(a.holder) == firstClass(b.holder) &&
			firstClass(a.holder.Parent) == firstClass(b.holder.Parent) && within(a.holder, b.holder, 6)
}
