package recipepage

import (
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// maxCells is the most blocks that one row is made of.
const maxCells = 6

// joinItems makes one row of the blocks in a list item or a table row.
func joinItems(rows []row) []row {
	out := rows[:0]
	for i := 0; i < len(rows); {
		end := i + 1
		for rows[i].item != nil && end < len(rows) && rows[end].item == rows[i].item {
			end++
		}
		holdsMore := end < len(rows) && rows[i].item.Contains(rows[end].holder) || len(out) > 0 && rows[i].item.Contains(out[len(out)-1].holder)
		if cells := rows[i:end]; rows[i].item != nil && !holdsMore && isOneRow(cells) {
			out = append(out, join(cells, rows[i].item))
		} else {
			for _, r := range cells {
				if len(cells) > 1 {
					r.item = nil // it only lays out the page
				}
				out = append(out, r)
			}
		}
		i = end
	}
	return out
}

func isOneRow(cells []row) bool {
	if len(cells) == 1 {
		return true
	}
	whole := 0
	for i, c := range cells {
		if c.label != 0 && c.exact || c.is(cookwords.Prose) && (!cells[0].is(cookwords.Amount) || i == 1 && cells[0].is(cookwords.BareAmount) && !cells[0].is(cookwords.Measured)) {
			return false
		}
		if c.is(cookwords.Amount) && !c.is(cookwords.BareAmount) {
			whole++
		}
	}
	return len(cells) <= maxCells && whole <= 1 && (whole == 0 || !isHeadingLike(&cells[0]))
}

// join makes one row of cells, without the controls and notes among them.
func join(cells []row, holder *extract.Element) row {
	r := cells[0]
	r.holder = holder
	if len(cells) == 1 {
		return r
	}
	var texts []string
	for i, c := range cells {
		repeated := i > 0 && c.Text == cells[i-1].Text
		if i == 0 || !repeated && c.Hidden == r.Hidden && !isControl(&c) && !c.is(cookwords.Prose) {
			texts = append(texts, c.Text)
			r.Linked, r.Bold = r.Linked && c.Linked, r.Bold && c.Bold
		}
	}
	r.Text, r.Heading, r.label = strings.Join(texts, " "), 0, 0
	r.traits = cookwords.Read(r.Text)
	return r
}

func isControl(r *row) bool {
	for e, up := r.Element, 0; e != nil && up < 3; e, up = e.Parent, up+1 {
		if e.Tag == "button" {
			return true
		}
	}
	return false
}

// joinAmounts joins each amount that stands alone with the name that it belongs to.
func joinAmounts(rows []row) []row {
	out := make([]row, 0, len(rows))
	for i := 0; i < len(rows); i++ {
		if hasNote(rows, i) {
			out = append(out, join(rows[i:i+2], pairBox(rows, i)))
			i++
			continue
		}
		if !isAmountCell(&rows[i]) {
			out = append(out, rows[i])
			continue
		}
		box, before, after := boxAround(rows[i].holder, out, rows[i+1:])
		switch cells := slices.Concat(out[len(out)-before:], rows[i:i+1+after]); {
		case box != nil && len(cells) <= maxCells && isOneAmount(cells):
			out = append(out[:len(out)-before], join(cells, box))
			i += after
		case after > 1 && isUnit(&rows[i+1]) && isName(&rows[i+2]) && cookwords.Key(rows[i].Text) == "":
			out = append(out, join(rows[i:i+3], rows[i+2].holder))
			i += 2
		case box != nil && before > 0 && alternates(rows[i+1:], box) && opensGrid(&out[len(out)-1], &rows[i+1]) && (before == 1 || endsInAmount(rows[i+1:], box)):
			// A grid of names and amounts, each name first.
			for out[len(out)-1] = join(cells[before-1:before+1], cells[before-1].holder); alternates(rows[i+1:], box); i += 2 {
				out = append(out, join(rows[i+1:i+3], rows[i+1].holder))
			}
		case after > 0 && isName(&rows[i+1]) && rows[i].is(cookwords.BareAmount):
			out = append(out, join(rows[i:i+2], rows[i+1].holder))
			i++
		default:
			out = append(out, rows[i])
		}
	}
	return out
}

// hasNote reports whether an ingredient shares a box with just one more row,
// which is set differently: "1 onion", then "finely chopped".
func hasNote(rows []row, i int) bool {
	if i+1 == len(rows) || rows[i].item != nil || !rows[i].is(cookwords.Amount) || isAmountCell(&rows[i]) {
		return false
	}
	r, note := &rows[i], &rows[i+1]
	return strings.IndexFunc(note.Text, unicode.IsUpper) != 0 && isName(note) && !note.is(cookwords.Amount|cookwords.Food) && !isHeadingLike(note) && pairBox(rows, i) != nil &&
		(r.holder.Parent != note.holder.Parent || r.holder.Tag != note.holder.Tag || firstClass(r.holder) != firstClass(note.holder))
}

// pairBox returns the element that holds rows[i] and the next row but no other, or nil.
func pairBox(rows []row, i int) *extract.Element {
	for e, up := rows[i].holder, 0; e != nil && up < 3; e, up = e.Parent, up+1 {
		if i > 0 && e.Contains(rows[i-1].holder) || i+2 < len(rows) && e.Contains(rows[i+2].holder) {
			break
		}
		if e.Contains(rows[i+1].holder) {
			return e
		}
	}
	return nil
}

// opensGrid reports whether first is a name like second, and not a heading over them.
func opensGrid(first, second *row) bool {
	return isName(first) && first.Bold == second.Bold && first.holder.Tag == second.holder.Tag && firstClass(first.holder) == firstClass(second.holder)
}

// alternates reports whether a name and an amount come next in box.
func alternates(rows []row, box *extract.Element) bool {
	return len(rows) > 1 && box.Contains(rows[1].holder) && isName(&rows[0]) && isAmountCell(&rows[1]) &&
		rows[0].holder.Tag != "dd"
}

// endsInAmount reports whether up to 100 names and amounts alternate to the end of box.
func endsInAmount(rows []row, box *extract.Element) bool {
	for n := 0; n < 100 && alternates(rows, box); n++ {
		rows = rows[2:]
	}
	return len(rows) == 0 || !box.Contains(rows[0].holder)
}

func isUnit(r *row) bool {
	return len(r.Text) <= 24 && !cookwords.HasNumber(r.Text) && cookwords.Read("1 "+r.Text).Has(cookwords.BareAmount)
}

func isAmountCell(r *row) bool {
	return r.item == nil && r.Heading == 0 && r.is(cookwords.Amount) && (r.is(cookwords.BareAmount) || cookwords.IsAmount(r.Text))
}

func isName(r *row) bool {
	return r.item == nil && !r.is(cookwords.BareAmount|cookwords.Prose) && r.label == 0 && !cookwords.StartsWithNumber(r.Text) && !strings.HasSuffix(r.Text, ":")
}

// isOneAmount reports whether cells are one ingredient, whose amount may be in several cells.
func isOneAmount(cells []row) bool {
	amounts := 0
	for i, c := range cells {
		if c.is(cookwords.Prose) || c.exact || cookwords.StartsWithNumber(c.Text) && !isAmountCell(&c) && i == 0 || c.item != nil {
			return false
		}
		if isAmountCell(&c) && c.Text[0] != '(' && (i == 0 || !isAmountCell(&cells[i-1])) {
			amounts++
		}
	}
	return amounts == 1
}

// boxAround returns the smallest element around e that holds a name, and how
// many of the rows before and after e it holds, up to maxCells.
func boxAround(e *extract.Element, earlier, later []row) (box *extract.Element, before, after int) {
	for up := 0; e != nil && up < 5; e, up = e.Parent, up+1 {
		named := false
		for before < min(len(earlier), maxCells) && e.Contains(earlier[len(earlier)-1-before].holder) {
			before, named = before+1, true
		}
		for after < min(len(later), maxCells) && e.Contains(later[after].holder) {
			named = named || !cookwords.Read("1 "+later[after].Text).Has(cookwords.BareAmount) // not just a unit
			after++
		}
		if named {
			return e, before, after
		}
	}
	return nil, 0, 0
}
