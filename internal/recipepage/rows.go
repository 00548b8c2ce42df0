package recipepage

import (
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

// readRows returns the rows of a page's content.
func readRows(blocks []extract.Block) []row {
	rows := make([]row, 0, len(blocks))
	chrome := newChromeFinder(blocks)
	listed := false // the last block was a list in a paragraph
	for _, b := range blocks {
		if chrome.holds(b.Element) {
			continue
		}
		if label, rest, found := cutLabel(b.Text); found {
			rows = appendRow(rows, extract.Block{Text: label, Element: b.Element, Hidden: b.Hidden})
			b.Text = rest
		}
		parts := splitInline(b)
		if parts == nil && (listed || len(rows) > 0 && rows[len(rows)-1].label == cookwords.Ingredients) {
			parts = splitParagraph(b, listed)
			listed = parts != nil
		}
		if parts == nil {
			rows = appendRow(rows, b)
		}
		for _, part := range parts {
			rows = appendRow(rows, part)
		}
	}
	demoteHeadings(rows)
	rows = joinAmounts(joinItems(rows))
	for i := range rows {
		rows[i].slot = slotOf(rows, i)
	}
	return rows
}

func appendRow(rows []row, b extract.Block) []row {
	r := row{Block: b, holder: holderOf(b.Element)}
	if r.item = itemOf(r.holder); r.item != nil && !b.Linked {
		r.Text = WithoutExtras(r.Text, r.Element)
	}
	// Most of a page is menus, whose links need no closer look.
	if !b.Linked || cookwords.HasNumber(r.Text) {
		r.traits = cookwords.Read(r.Text)
	}
	if !r.is(cookwords.Prose|cookwords.Measured) && (!b.Linked || r.item == nil) {
		r.readLabel()
	}
	if r.item != nil && r.item.Tag == "tr" && !r.is(cookwords.Amount) {
		switch heads := headCells(r.item); {
		case heads == 1:
			r.Bold = true
		case heads > 1 && r.label == cookwords.Ingredients:
			r.exact = true
		case heads > 1:
			return rows // the names of the columns
		}
	}
	if r.label == cookwords.Control {
		if r.exact || !r.is(cookwords.Food) && r.Heading == 0 && strings.Count(r.Text, " ") > 2 {
			return rows
		}
		r.label = 0
	}
	return append(rows, r)
}

// headCells returns the number of cells in a short table row if all are <th>, or else 0.
func headCells(tr *extract.Element) (n int) {
	if len(tr.Multiline()) > 100 {
		return 0
	}
	for e := range tr.Descendants() {
		switch e.Tag {
		case "td":
			return 0
		case "th":
			n++
		}
	}
	return n
}

// demoteHeadings takes a run of headings for plain lines if it reads like
// ingredients: site builders offer headings as mere styles of text.
func demoteHeadings(rows []row) {
	for start := 0; start < len(rows); {
		end := start
		for end < len(rows) && rows[end].Heading > 0 && rows[end].Heading == rows[start].Heading && rows[end].label == 0 {
			end++
		}
		if t := tallyOf(rows[start:end]); t.measured >= 2 && t.amounts*2 >= t.rows {
			for i := start; i < end; i++ {
				rows[i].Heading = 0
			}
		}
		start = max(end, start+1)
	}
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

// isHeadingLike reports whether a row is set or worded as a heading.
func isHeadingLike(r *row) bool {
	if r.is(cookwords.Prose) || cookwords.StartsWithNumber(r.Text) && r.is(cookwords.Measured|cookwords.Food) {
		return false
	}
	return r.Heading > 0 || r.Bold && !r.is(cookwords.Amount) || r.holder.Tag == "caption" || r.holder.Tag == "legend" || cookwords.IsGroupHeading(r.Text)
}
