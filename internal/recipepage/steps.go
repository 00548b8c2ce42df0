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
}

// stepsReach is how many rows after the ingredients the steps may start.
const stepsReach = 80

func findSteps(rows []row, l *list) steps {
	for i := l.end; i < min(l.end+stepsReach, len(rows)); i++ {
		if rows[i].label == cookwords.Steps {
			if s := stepsUnder(rows, i); len(s.lines) > 0 {
				return s
			}
		}
	}
	for i := l.end; i < min(l.end+stepsReach/4, len(rows)); i++ {
		// Notes and equipment may come first, but only a numbered list is trusted after them.
		if r := &rows[i]; isStep(r) && (isNumbered(r) || !otherBetween(rows[l.end:i])) {
			return collectSteps(rows, i, 0)
		}
	}
	for i := l.start - 1; i >= max(l.start-stepsReach, 0); i-- { // the ingredients may be in a side column
		if rows[i].label == cookwords.Steps {
			if s := stepsUnder(rows[:l.start], i); len(s.lines) > 0 {
				return s
			}
		}
	}
	return steps{end: l.end}
}

func otherBetween(rows []row) bool {
	for i := range rows {
		if rows[i].label == cookwords.Other {
			return true
		}
	}
	return false
}

func stepsUnder(rows []row, label int) steps {
	for i := label + 1; i < min(label+12, len(rows)); i++ {
		r := &rows[i]
		if r.label != 0 && (r.exact || r.Heading > 0 && r.Heading <= rows[label].Heading) {
			break
		}
		if isStep(r) || !r.Linked && !isHeadingLike(r) && !r.is(cookwords.Amount|cookwords.Foreign) && endsSentence(r.Text) {
			s := collectSteps(rows, i, rows[label].Heading)
			s.announced = true
			return s
		}
	}
	return steps{}
}

func isStep(r *row) bool {
	return !r.Linked && r.Heading == 0 && (r.is(cookwords.Prose) || !r.is(cookwords.Amount|cookwords.Foreign) && isNumbered(r) && cookwords.Length(r.Text) > 2)
}

func isNumbered(r *row) bool {
	n, _ := cookwords.CutStepNumber(r.Text)
	return n > 0 || r.item != nil && r.item.Parent.Tag == "ol"
}

func endsSentence(text string) bool {
	return strings.HasSuffix(text, ".") || strings.HasSuffix(text, "。") || strings.HasSuffix(text, "!")
}

// collectSteps takes the rows from start on that are set like it, until a
// heading ends the section.
func collectSteps(rows []row, start, level int) steps {
	first := &rows[start]
	s := steps{end: start}
	for i := start; i < len(rows) && i-s.end < 6; i++ {
		r := &rows[i]
		n, _ := cookwords.CutStepNumber(r.Text)
		if n == 0 && i > start && (r.label == cookwords.Other && (r.exact || r.item == nil) || r.label == cookwords.Ingredients && r.exact ||
			r.Heading > 0 && r.Heading <= max(level, 1) && r.label != cookwords.Steps || r.label == cookwords.Steps && r.exact) {
			break
		}
		if isHeadingLike(r) || r.Linked || r.Hidden != first.Hidden || isControl(r) || !setAlike(first, r) || !r.is(cookwords.Prose) && cookwords.Length(r.Text) < 2 && !endsSentence(r.Text) {
			continue
		}
		s.lines, s.end = append(s.lines, Line{Text: r.Text}), i+1
	}
	return s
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

// within reports whether b lies in one of the nearest ancestors of a.
func within(a, b *extract.Element, levels int) bool {
	for ; a != nil && levels >= 0; a, levels = a.Parent, levels-1 {
		if a.Contains(b) {
			return true
		}
	}
	return false
}
