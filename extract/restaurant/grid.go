package restaurant

import (
	"slices"
	"strconv"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
)

// A grid holds the text of a small table's cells, row by row. All rows are equally long.
type grid [][]string

// A table past these bounds is a menu or the frame of a whole page.
const (
	maxRows, maxColumns = 16, 12
	maxCell             = 200
	maxTables           = 50
)

// unfoldTables puts the lines of each table in the order in which a visitor
// reads them, where that is not row by row.
func unfoldTables(lines []extract.Block) []extract.Block {
	var out []extract.Block
	seen, done := map[*extract.Element]bool{}, 0
	for i := 0; i < len(lines) && len(seen) < maxTables; i++ {
		table := lines[i].Element
		for up := 0; table != nil && table.Tag != "table" && up < 6; up++ {
			table = table.Parent
		}
		if table == nil || table.Tag != "table" || seen[table] {
			continue
		}
		seen[table] = true
		unfolded := gridOf(table).unfold()
		if len(unfolded) == 0 {
			continue
		}
		out = append(out, lines[done:i]...)
		for _, l := range unfolded {
			l.Element, l.Hidden = table, lines[i].Hidden
			out = append(out, l)
		}
		for done = i; done < len(lines) && table.Contains(lines[done].Element); {
			done++
		}
	}
	if out == nil {
		return lines
	}
	return append(out, lines[done:]...)
}

// gridOf returns nil for a table that is large, holds another, or has cells that span rows.
func gridOf(table *extract.Element) (g grid) {
	width := 0
	for e := range table.Descendants() {
		switch {
		case e.Tag == "table" || len(g) > maxRows || width > maxColumns:
			return nil
		case e.Tag == "tr":
			g = append(g, nil)
		case (e.Tag == "td" || e.Tag == "th") && len(g) > 0:
			if len(e.Multiline()) > maxCell || e.HasAttr("rowspan") {
				return nil
			}
			span, _ := strconv.Atoi(e.Attr("colspan"))
			row := &g[len(g)-1]
			*row = append(*row, slices.Repeat([]string{e.Multiline()}, min(max(span, 1), maxColumns))...)
			width = max(width, len(*row))
		}
	}
	if len(g) < 2 || width < 2 {
		return nil
	}
	for i, row := range g {
		g[i] = append(row, make([]string, width-len(row))...)
	}
	return g
}

// unfold returns the table's lines, or none if it reads well row by row.
func (g grid) unfold() []extract.Block {
	var lines []extract.Block
	add := func(heading int, cells ...string) {
		for text := range strings.SplitSeq(strings.Join(cells, " "), "\n") {
			if text = strings.TrimSpace(text); text != "" {
				lines = append(lines, extract.Block{Text: text, Heading: heading})
			}
		}
	}
	switch {
	case g == nil:
	case g.hasWeekInEachColumn():
		for j := 1; j < len(g[0]); j++ {
			add(6, g[0][j])
			for _, row := range g[1:] {
				if strings.Trim(row[j], "-–— ") != "" {
					add(0, row[0], row[j])
				}
			}
		}
	case g.hasLabels() && g.joinTowns():
		for _, row := range g {
			add(0, row...)
		}
	case !g.hasLabels() && (g.hasLocationsSideBySide() || g.joinTowns()), g.hasListInEachColumn():
		for j := range g[0] {
			for _, row := range g {
				add(0, row[j])
			}
		}
	case len(g) == 3 && count(g[0], namesDays) >= 3 && count(g[1], isOneTime) >= 2:
		// A row of opening times above a row of closing times.
		for j, days := range g[0] {
			if namesDays(days) {
				add(0, days, g[1][j], g[2][j])
			}
		}
	case count(g[0], labelsColumn) > 0 && !mayHoldTime(strings.Join(g[0], " ")) && count(g[1], hasStreet) == 1:
		// A location in each row, and headings that its cells need.
		for _, row := range g[1:] {
			for j, cell := range row {
				if labelsColumn(g[0][j]) && cell != "" {
					cell = g[0][j] + ": " + cell
				}
				add(0, cell)
			}
		}
	case slices.ContainsFunc(g, func(row []string) bool { return isPartLabel(row[0]) }) && len(g[0]) == 2:
		for _, row := range g {
			add(0, slices.DeleteFunc(row, isPartLabel)...)
		}
	}
	return lines
}

// hasWeekInEachColumn reports whether the days go down the side, and each
// column has a heading of its own: a meal, the happy hour, a location.
func (g grid) hasWeekInEachColumn() bool {
	return !slices.Contains(g[0][1:], "") && g[0][1] != g[0][len(g[0])-1] && count(g[0], mayHoldTime) == 0 && !namesDays(g[0][0]) &&
		slices.ContainsFunc(g[1:], func(row []string) bool { return count(row[1:], isRange) >= 2 && namesDays(row[0]) })
}

// hasListInEachColumn reports whether each column has a heading, and below it days with their times.
func (g grid) hasListInEachColumn() bool {
	return count(g[0], mayHoldTime)+count(g[0], namesDays) == 0 && g[0][0] != g[0][1] && count(g[1], func(cell string) bool {
		if !mayHoldTime(cell) {
			return false
		}
		l := hours.Classify(cell)
		return l.Days && l.Times
	}) == len(g[1])
}

// hasLabels reports whether a row starts with a word such as "Fax" or "Monday", which needs the cell beside it.
func (g grid) hasLabels() bool {
	return slices.ContainsFunc(g, func(row []string) bool { return !strings.ContainsAny(row[0], "0123456789") && labelsColumn(row[0]) })
}

func (g grid) hasLocationsSideBySide() bool {
	return slices.ContainsFunc(g[:len(g)-1], func(row []string) bool { return count(slices.Compact(slices.Clone(row)), hasStreet) >= 2 })
}

// joinTowns moves a town up into the cell of its street, and reports whether there was one.
func (g grid) joinTowns() (joined bool) {
	for i, row := range g[:len(g)-1] {
		for j, cell := range row {
			if j > 0 && row[j-1] == cell || j+1 < len(row) && row[j+1] == cell {
				continue // it spans columns
			}
			both := cell + "\n" + g[i+1][j]
			if found := address.Find(both, 1); len(found) > 0 && found[0].Sure && found[0].Start < len(cell) && found[0].End > len(cell) && !hasStreet(g[i+1][j]) {
				row[j], g[i+1][j], joined = both, "", true
			}
		}
	}
	return joined
}

func count(cells []string, is func(string) bool) (n int) {
	for _, cell := range cells {
		n += points(is(cell), 1)
	}
	return n
}

func hasStreet(cell string) bool { return len(address.Find(cell, 1)) > 0 }
func isOneTime(cell string) bool { return mayHoldTime(cell) && !isRange(cell) }

func isRange(cell string) bool {
	if !mayHoldTime(cell) {
		return false
	}
	r := hours.Read("daily " + cell)
	return r.Week.Open() > 0
}

func namesDays(cell string) bool {
	l := hours.Classify(head(cell, shortLine))
	return l.Days && !l.Times && l.Chatter == 0
}

func labelsColumn(cell string) bool { return namesDays(cell) || faxWords.in(words(cell)) }

var partLabels = newLexicon("city town state zip zipcode zip_code postal_code postcode")

// isPartLabel reports whether a text only says which part of an address comes next.
func isPartLabel(text string) bool {
	return len(text) >= len("zip") && len(text) <= len("postal code:") && partLabels.entries[strings.ToLower(strings.TrimSuffix(text, ":"))]
}
