package recipe

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// A listReader flattens nested lists and sections into lines.
type listReader struct {
	lines []recipepage.Line
	seen  map[extract.Node]bool // references can loop, or repeat a long list
	last  *extract.Element      // microdata can nest a property in itself
}

func (l *listReader) firstVisit(v extract.Node, depth int) bool {
	if !v.IsItem() {
		if l.last.Contains(v.Element()) {
			return false
		}
		l.last = v.Element()
		return true
	}
	if l.seen == nil {
		l.seen = map[extract.Node]bool{}
	}
	known := l.seen[v]
	l.seen[v] = true
	return !known && depth < 8
}

func (l *listReader) add(text string, heading bool) {
	if text != "" {
		l.lines = append(l.lines, recipepage.Line{Text: text, Heading: heading})
	}
}

func readIngredients(values []extract.Node) []recipepage.Line {
	l := listReader{lines: make([]recipepage.Line, 0, len(values))}
	for _, v := range values {
		l.ingredient(v, len(values) == 1, 0)
	}
	if half := len(l.lines) / 2; half >= 3 && slices.Equal(l.lines[:half], l.lines[half:]) {
		l.lines = l.lines[:half] // once for wide screens and once for narrow ones
	}
	markCapitals(l.lines)
	return l.lines
}

// strayIngredients returns the ingredients that careless microdata marks
// outside any recipe, or inside a part of this one.
func strayIngredients(doc *extract.Document, it item) []recipepage.Line {
	var l listReader
	var skipped *extract.Element
	for e := range doc.Root().Descendants() {
		switch property := e.Attr("itemprop"); {
		case skipped.Contains(e):
		case e != it[0].Element() && strings.HasSuffix(e.Attr("itemtype"), "/Recipe"):
			skipped = e
		case property == "recipeIngredient" || property == "ingredients":
			skipped = e
			l.addIngredients(plain.Lines(cmp.Or(e.Attr("content"), e.Multiline())), false)
		}
	}
	return l.lines
}

func (l *listReader) ingredient(v extract.Node, alone bool, depth int) {
	if !l.firstVisit(v, depth) {
		return
	}
	if v.IsItem() {
		l.ingredientItem(v, depth)
		return
	}
	lines := v.Lines()
	if e := v.Element(); e != nil && e.Tag == "a" {
		lines = []string{textOf(v)}
	}
	if len(lines) == 1 && !cookwords.HasNumber(lines[0]) && isEmphasised(v.Raw()) {
		l.add(lines[0], true)
		return
	}
	l.addIngredients(lines, alone)
}

// addIngredients adds the lines of one value, which may be alone in its recipe.
func (l *listReader) addIngredients(lines []string, alone bool) {
	if len(lines) > 1 && !holdsSeveral(lines, alone) {
		lines = []string{strings.Join(lines, " ")}
	} else if alone && len(lines) == 1 {
		if parts := cookwords.SplitList(lines[0]); parts != nil {
			lines = parts
		}
	}
	for _, line := range lines {
		l.add(line, cookwords.IsGroupHeading(line))
	}
}

// ingredientItem reads a list of ingredients, or one that is given in fields.
func (l *listReader) ingredientItem(v extract.Node, depth int) {
	if members := (item{v}).values("itemListElement", "item", "recipeIngredient", "ingredients"); len(members) > 0 {
		if !v.Is("ListItem") {
			l.add(v.Get("name").Text(), true)
		}
		for _, member := range members {
			l.ingredient(member, false, depth+1)
		}
		return
	}
	name, amount := cmp.Or(v.Get("text").Text(), v.Get("name").Text()), cmp.Or(v.Get("requiredQuantity"), v.Get("amount"), v.Get("quantity"), v)
	quantity := cmp.Or(amount.Text(), amount.Get("value").Text())
	if strings.HasPrefix(name, quantity) {
		l.add(cmp.Or(v.Element().Text(), name), false)
		return
	}
	unit := cmp.Or(amount.Get("unitText").Text(), v.Get("unitText").Text(), v.Get("unit").Text())
	l.add(strings.Join(strings.Fields(quantity+" "+unit+" "+name), " "), false)
}

// holdsSeveral reports whether the lines of one value are several ingredients,
// and not one that a template has broken up.
func holdsSeveral(lines []string, alone bool) bool {
	if cookwords.Read(lines[0]).Has(cookwords.BareAmount) {
		return alone && len(lines) > 3
	}
	return alone || cookwords.IsGroupHeading(lines[0]) || slices.ContainsFunc(lines[1:], func(line string) bool {
		return cookwords.StartsWithNumber(cookwords.TrimBullet(line)) && !cookwords.Read(line).Has(cookwords.BareAmount)
	})
}

// isEmphasised reports whether a string is wholly one bold or heading element.
func isEmphasised(markup string) bool {
	if !strings.HasPrefix(markup, "<") {
		return false
	}
	for _, tag := range [...]string{"strong", "b", "h2", "h3", "h4", "h5"} {
		if strings.HasPrefix(markup, "<"+tag+">") && strings.HasSuffix(markup, "</"+tag+">") && strings.Count(markup, "<") == 2 {
			return true
		}
	}
	return false
}

// markCapitals takes a line in capitals for a heading, if the next is not.
func markCapitals(lines []recipepage.Line) {
	for i := 1; i < len(lines); i++ {
		text := lines[i-1].Text
		if !strings.ContainsFunc(text, unicode.IsLower) && len(text) > 3 && strings.ContainsFunc(text, unicode.IsUpper) &&
			!cookwords.HasNumber(text) && strings.ContainsFunc(lines[i].Text, unicode.IsLower) && cookwords.Read(text)&cookwords.Food == 0 {
			lines[i-1].Heading = true
		}
	}
}

// setIngredients replaces the ingredients and their groups.
func (r *Recipe) setIngredients(lines []recipepage.Line) {
	r.Ingredients, r.Groups = nil, nil
	var heading string
	var groups []Group
	for _, line := range lines {
		if line.Heading {
			heading = strings.Clone(strings.Trim(plain.Text(line.Text), " :：-=*#_"))
			continue
		}
		text := tidyIngredient(line.Text)
		if text == "" {
			continue
		}
		if label, exact := cookwords.Heading(heading); exact && label == cookwords.Ingredients {
			heading = ""
		}
		if heading != "" || groups == nil {
			groups, heading = append(groups, Group{Name: heading}), ""
		}
		group := &groups[len(groups)-1]
		group.Ingredients, r.Ingredients = append(group.Ingredients, text), append(r.Ingredients, text)
	}
	if len(groups) > 1 || len(groups) == 1 && groups[0].Name != "" {
		r.Groups = groups
	}
}

var templateSlips = strings.NewReplacer("(, ", "(", "( ", "(", " )", ")", " ,", ",", " ()", "", "▢", "", "☐", "")

// tidyIngredient removes bullets, and the punctuation that templates leave
// around an empty field or an author's own brackets.
func tidyIngredient(line string) string {
	if line = cookwords.TrimBullet(line); strings.ContainsAny(line, "(,▢☐") {
		line = plain.Squeeze(templateSlips.Replace(line))
		if before, note, found := strings.Cut(line, "(("); found && strings.HasSuffix(note, "))") && strings.Count(note, "(") == 0 {
			line = before + "(" + note[:len(note)-1]
		}
	}
	if !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return ""
	}
	return strings.Clone(line)
}

func readSteps(values []extract.Node) []string {
	var l listReader
	for _, v := range values {
		l.step(v, 0)
	}
	return tidySteps(l.lines)
}

func (l *listReader) step(v extract.Node, depth int) {
	if !l.firstVisit(v, depth) {
		return
	}
	if !v.IsItem() {
		headings := headingsIn(v)
		for _, line := range v.Lines() {
			l.add(line, headings[line])
		}
		return
	}
	properties := []string{"text", "itemListElement", "item", "step", "steps", "description", "name"}
	if v.Is("HowToSection", "ItemList", "HowTo") {
		properties = []string{"itemListElement", "step", "steps", "text"}
	}
	parts := item{v}.values(properties...)
	for _, part := range parts {
		l.step(part, depth+1)
	}
	if len(parts) == 0 && v.Is("HowToStep") && !l.last.Contains(v.Element()) {
		l.last = v.Element()
		l.add(v.Element().Text(), false)
	}
}

// headingsIn returns the texts of the heading elements in a value.
func headingsIn(v extract.Node) map[string]bool {
	root := v.Element()
	if raw := v.Raw(); root == nil && (strings.Contains(raw, "</h") || strings.Contains(raw, "</strong></p>")) {
		root = extract.NewDocument([]byte(raw), "", "").Root()
	}
	var headings map[string]bool
	for e := range root.Descendants() {
		if e.Tag == "strong" || e.Tag == "b" || len(e.Tag) == 2 && e.Tag[0] == 'h' {
			if headings == nil {
				headings = map[string]bool{}
			}
			if text := e.Text(); len(text) <= 80 && !strings.HasSuffix(text, ".") {
				headings[text] = true
			}
		}
	}
	return headings
}

// tidySteps drops headings, bullets, and numbers that only count the steps.
func tidySteps(lines []recipepage.Line) []string {
	steps := make([]string, 0, len(lines))
	previous := 0
	for _, line := range lines {
		text := cookwords.TrimBullet(line.Text)
		if n, rest := cookwords.CutStepNumber(text); n > 0 && (rest == "" || len(lines) > 1 && (n == 1 || n == previous+1)) {
			text, previous = rest, n
		}
		if line.Heading || isStepHeading(text) || !strings.ContainsFunc(text, unicode.IsLetter) {
			continue
		}
		steps = append(steps, strings.Clone(text))
	}
	if len(steps) == 0 {
		return nil
	}
	return steps
}

func isStepHeading(text string) bool {
	if len(text) > 60 {
		return false
	}
	label, exact := cookwords.Heading(text)
	return exact && label == cookwords.Steps || cookwords.IsGroupHeading(text) && cookwords.Length(text) <= 6 && !strings.HasSuffix(text, ".")
}
