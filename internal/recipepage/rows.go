package recipepage

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// A row is what a reader sees as one line. It may be several blocks, such as
// an amount and a name that a style sheet sets side by side.
type row struct {
	extract.Block
	holder *extract.Element // the paragraph, list item or other box that it fills
	item   *extract.Element // the list item or table row that it is in, if near
	slot   *extract.Element // the largest element that holds it alone, if any
	traits cookwords.Traits
	label  cookwords.Label
	exact  bool // it is the label and no more
}

func (r *row) is(t cookwords.Traits) bool { return r.traits.Has(t) }

// maxCells is the most blocks that one row is made of.
const maxCells = 6

// readRows returns the rows of a page's content.
func readRows(blocks []extract.Block) []row {
	rows := make([]row, 0, len(blocks))
	chrome := chromeFinder{}
	for _, b := range blocks {
		if chrome.holds(b.Element) {
			continue
		}
		parts := splitInline(b)
		if n := len(rows); parts == nil && n > 0 && rows[n-1].label == cookwords.Ingredients {
			for _, text := range cookwords.SplitList(b.Text) {
				parts = append(parts, extract.Block{Text: text, Element: b.Element, Hidden: b.Hidden})
			}
		}
		if parts == nil {
			rows = appendRow(rows, b)
		}
		for _, part := range parts {
			rows = appendRow(rows, part)
		}
	}
	rows = joinAmounts(joinItems(rows))
	for i := range rows {
		rows[i].slot = slotOf(rows, i)
	}
	return rows
}

func appendRow(rows []row, b extract.Block) []row {
	r := row{Block: b, holder: holderOf(b.Element)}
	r.item = itemOf(r.holder)
	// Most of a page is menus, whose links need no closer look.
	if !b.Linked || cookwords.HasNumber(b.Text) {
		r.traits = cookwords.Read(b.Text)
	}
	if !r.is(cookwords.Prose|cookwords.Measured) && (!b.Linked || r.item == nil) {
		r.readLabel()
	}
	if r.label == cookwords.Control {
		if r.exact || !r.is(cookwords.Food) && r.Heading == 0 && strings.Count(r.Text, " ") > 2 {
			return rows
		}
		r.label = 0
	}
	return append(rows, r)
}

// splitInline splits a line that is really a list of like inline elements,
// which a style sheet sets one under the other. Otherwise it returns nil.
func splitInline(b extract.Block) []extract.Block {
	if len(b.Text) < 24 || !cookwords.HasNumber(b.Text[:24]) || len(b.Element.Multiline()) != len(b.Text) {
		return nil
	}
	var parts []extract.Block
	amounts, length := 0, 0
	for e := range b.Element.Descendants() {
		if e.Parent != b.Element || e.Text() == "" {
			continue
		}
		if len(parts) > 0 && e.Tag != parts[0].Element.Tag {
			return nil
		}
		if cookwords.StartsWithNumber(cookwords.TrimBullet(e.Text())) && !cookwords.IsAmount(e.Text()) {
			amounts++
		}
		parts, length = append(parts, extract.Block{Text: e.Text(), Element: e, Hidden: b.Hidden, Linked: b.Linked}), length+len(e.Text())+1
	}
	if amounts < 2 || len(parts) < 3 || amounts*2 < len(parts) || length < len(b.Text) {
		return nil
	}
	return parts
}

// slotOf returns the largest element that holds rows[i] and no other.
func slotOf(rows []row, i int) (slot *extract.Element) {
	e := rows[i].holder
	for up := 0; e != nil && up < 10; e, up = e.Parent, up+1 {
		if i > 0 && e.Contains(rows[i-1].holder) || i+1 < len(rows) && e.Contains(rows[i+1].holder) {
			break
		}
		slot = e
	}
	return slot
}

func (r *row) readLabel() {
	length := cookwords.Length(r.Text)
	if length > 12 {
		return
	}
	r.label, r.exact = cookwords.Heading(r.Text)
	if r.exact || r.label == cookwords.Control {
		return
	}
	// "Sift the dry ingredients" is a step, unless it is set as a heading.
	marked := r.Heading > 0 || r.Bold || strings.HasSuffix(r.Text, ":")
	if !marked && (r.item != nil || length > 5 || strings.HasSuffix(r.Text, ".")) || r.is(cookwords.Foreign) || r.Heading == 0 && cookwords.StartsWithNumber(r.Text) {
		r.label = 0
	}
}

func holderOf(e *extract.Element) *extract.Element {
	for range 16 {
		switch e.Tag {
		case "span", "a", "b", "strong", "em", "i", "u", "font", "label", "small", "mark", "sup", "sub":
			e = e.Parent
		default:
			return e
		}
	}
	return e
}

func itemOf(e *extract.Element) *extract.Element {
	for up := 0; e != nil && up < 6; e, up = e.Parent, up+1 {
		if e.Tag == "li" || e.Tag == "tr" {
			return e
		}
	}
	return nil
}

// A chromeFinder knows which elements are not the page's own content.
type chromeFinder struct {
	path   []*extract.Element // from the root to the last element asked about
	chrome *extract.Element
}

// holds must be asked about elements in the order of the page.
func (c *chromeFinder) holds(e *extract.Element) bool {
	if c.chrome.Contains(e) {
		return true
	}
	for len(c.path) > 0 && !c.path[len(c.path)-1].Contains(e) {
		c.path = c.path[:len(c.path)-1]
	}
	known := len(c.path)
	for a := e; a != nil && (known == 0 || a != c.path[known-1]); a = a.Parent {
		c.path = append(c.path, a)
	}
	slices.Reverse(c.path[known:])
	for i, a := range c.path[known:] {
		if isChrome(a) {
			c.chrome, c.path = a, c.path[:known+i]
			return true
		}
	}
	return false
}

func isChrome(e *extract.Element) bool {
	switch e.Tag {
	case "nav":
		// One that was never closed holds the whole page.
		for d := range e.Descendants() {
			if d.Tag == "main" || d.Tag == "article" || d.Tag == "nav" {
				return false
			}
		}
		return true
	case "code", "dialog":
		return true
	case "div", "section", "ol", "ul", "li", "article":
		id := e.Attr("id")
		return id == "comments" || strings.HasPrefix(id, "comment-") || id == "reviews"
	}
	return false
}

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
		if !isAmountCell(&rows[i]) {
			out = append(out, rows[i])
			continue
		}
		box, before, after := boxAround(rows[i].holder, out, rows[i+1:])
		switch cells := slices.Concat(out[len(out)-before:], rows[i:i+1+after]); {
		case box != nil && len(cells) <= maxCells && isOneAmount(cells):
			out = append(out[:len(out)-before], join(cells, box))
			i += after
		case box != nil && before == 1 && isName(&out[len(out)-1]) && alternates(rows[i+1:], box):
			// A grid of names and amounts, each name first.
			for out[len(out)-1] = join(cells[:2], cells[0].holder); alternates(rows[i+1:], box); i += 2 {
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

// alternates reports whether a name and an amount come next in box.
func alternates(rows []row, box *extract.Element) bool {
	return len(rows) > 1 && box.Contains(rows[1].holder) && isName(&rows[0]) && isAmountCell(&rows[1]) &&
		rows[0].holder.Tag != "dd"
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

// isHeadingLike reports whether a row is set or worded as a heading.
func isHeadingLike(r *row) bool {
	if r.is(cookwords.Prose) || cookwords.StartsWithNumber(r.Text) && r.is(cookwords.Measured|cookwords.Food) {
		return false
	}
	return r.Heading > 0 || r.Bold && !r.is(cookwords.Amount) || r.holder.Tag == "caption" || r.holder.Tag == "legend" || cookwords.IsGroupHeading(r.Text)
}
