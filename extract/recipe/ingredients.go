package recipe

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// maxLines is the most values, and the most lines, in a list of ingredients
// or of steps. A longer list is refused whole.
const maxLines = 1000

var errLongList = fmt.Errorf("%w: its list of ingredients has more than 1,000 lines", extract.ErrNoData)

// A listReader flattens nested lists and sections into lines.
type listReader struct {
	lines  []recipepage.Line
	values int
	seen   map[extract.Node]bool // references can loop, or repeat a long list
	last   *extract.Element      // microdata can nest a property in itself
}

func (l *listReader) firstVisit(v extract.Node, depth int) bool {
	if l.values++; l.overflows() {
		return false
	}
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

func (l *listReader) overflows() bool { return max(l.values, len(l.lines)) > maxLines }

func (l *listReader) add(text string, heading bool) {
	if text != "" && !l.overflows() {
		l.lines = append(l.lines, recipepage.Line{Text: text, Heading: heading})
	}
}

func readIngredients(values []extract.Node) ([]recipepage.Line, error) {
	l := listReader{lines: make([]recipepage.Line, 0, min(len(values), maxLines))}
	for _, v := range values {
		l.ingredient(v, len(values) == 1, 0)
	}
	if l.overflows() {
		return nil, errLongList
	}
	if half := len(l.lines) / 2; half >= 3 && slices.Equal(l.lines[:half], l.lines[half:]) {
		l.lines = l.lines[:half] // once for wide screens and once for narrow ones
	} else if l.last != nil {
		l.lines = recipepage.WithoutRepeat(l.lines)
	}
	if len(l.lines) > 1 && !cookwords.HasNumber(l.lines[0].Text) {
		label, exact := cookwords.Heading(l.lines[0].Text)
		l.lines[0].Heading = l.lines[0].Heading || exact && label == cookwords.Ingredients
	}
	markCapitals(l.lines)
	return l.lines, nil
}

// strayLines returns the ingredients and steps of careless microdata, which
// marks some outside any recipe, or inside a part of this one.
func strayLines(doc *extract.Document, it item) (ingredients, steps []recipepage.Line) {
	var l, s listReader
	var skipped *extract.Element
	for e := range doc.Root().Descendants() {
		switch property := e.Attr("itemprop"); {
		case skipped.Contains(e):
		case e != it[0].Element() && strings.HasSuffix(e.Attr("itemtype"), "/Recipe"):
			skipped = e
		case strings.EqualFold(property, "recipeIngredient") || strings.EqualFold(property, "ingredients"):
			skipped = e
			l.addIngredients(plain.Lines(cmp.Or(e.Attr("content"), e.Multiline())), false)
		case strings.EqualFold(property, "recipeInstructions"):
			skipped = e
			s.addSteps(plain.Lines(cmp.Or(e.Attr("content"), e.Multiline())), setApart(e))
		}
	}
	if l.overflows() || s.overflows() {
		return nil, nil
	}
	return l.lines, s.lines
}

func (l *listReader) ingredient(v extract.Node, alone bool, depth int) {
	if !l.firstVisit(v, depth) {
		return
	}
	if v.IsItem() {
		l.ingredientItem(v, depth)
		return
	}
	raw, e := v.Raw(), v.Element()
	lines := plain.Lines(raw)
	switch {
	case isBlank(raw):
		return
	case e != nil && e.Tag == "a":
		lines = []string{textOf(v)}
	case e != nil && len(lines) == 1:
		lines[0] = recipepage.WithoutExtras(lines[0], e)
	case alone:
		lines = linesOf(raw)
	}
	if len(lines) == 1 && !cookwords.HasNumber(lines[0]) && (isEmphasised(raw) && !cookwords.IsSeasoning(lines[0]) || isSetAsHeading(e)) {
		l.add(lines[0], true)
		return
	}
	first := len(l.lines)
	l.addIngredients(lines, alone || len(lines) > 1 && (strings.Contains(raw, "</li>") || e != nil && (e.Tag == "ul" || e.Tag == "ol")))
	if len(l.lines) > first+2 {
		headings := headingsIn(v)
		for i := first; i < len(l.lines)-1; i++ {
			line := &l.lines[i]
			line.Heading = line.Heading || headings[line.Text] && !cookwords.HasNumber(line.Text)
		}
	}
}

// linesOf returns the lines of a value, which may be a list that was encoded twice.
func linesOf(raw string) []string {
	var list []string
	if strings.HasPrefix(raw, `["`) && json.Unmarshal([]byte(raw), &list) == nil {
		raw = strings.Join(list, "\n")
	}
	return plain.Lines(raw)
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
	if members := (item{v}).values("itemListElement", "item", "items", "recipeIngredient", "ingredients"); len(members) > 0 {
		if !v.Is("ListItem") {
			l.add(field(v.Get("name")), true)
		}
		for _, member := range members {
			l.ingredient(member, false, depth+1)
		}
		return
	}
	line := inFields(v)
	// Microdata may leave a note outside the fields.
	if shown := shownText(v); shown != "" && (strings.HasPrefix(shown, line) || !cookwords.HasNumber(line)) {
		line = shown
	}
	if l.add(line, false); line != "" || v.Element() != nil || v.Get("@type").Exists() {
		return
	}
	for heading := range v.Properties() { // lists under their headings, as keys
		if strings.IndexFunc(heading, unicode.IsUpper) == 0 && !l.overflows() {
			l.add(heading, true)
			for member := range v.All(heading) {
				l.ingredient(member, false, depth+1)
			}
		}
	}
}

// inFields returns the line of an ingredient whose amount, unit and name are apart.
func inFields(v extract.Node) string {
	name := cmp.Or(field(v.Get("text")), field(v.Get("name")), textOf(v.Get("ingredient")), textOf(v.Get("typeOfGood")))
	amount := cmp.Or(v.Get("requiredQuantity"), v.Get("amount"), v.Get("quantity"), v.Get("amountOfThisGood"), v.Get("value"), v)
	quantity := quantityOf(amount)
	if quantity == "" || quantity == "0" || strings.HasPrefix(name, quantity+" ") {
		return name
	}
	return strings.Join(strings.Fields(quantity+" "+cmp.Or(unitOf(amount), unitOf(v))+" "+name), " ")
}

// quantityOf returns a number or a range, which may be given in fields.
func quantityOf(v extract.Node) string {
	return cmp.Or(field(v), field(v.Get("value")), strings.Trim(field(v.Get("minValue"))+"-"+field(v.Get("maxValue")), "-"))
}

func unitOf(v extract.Node) string {
	return cmp.Or(field(v.Get("unitText")), textOf(v.Get("unit")), unitCodes[v.Get("unitCode").Raw()])
}

// unitCodes are the kitchen's units among the UN/CEFACT codes, which schema.org uses.
var unitCodes = map[string]string{
	"GRM": "g", "KGM": "kg", "MLT": "ml", "CLT": "cl", "DLT": "dl", "LTR": "l", "ONZ": "oz", "LBR": "lb", "OZA": "fl oz", "G21": "cup", "G24": "tbsp", "G25": "tsp",
	"SEC": "s", "MIN": "min", "HUR": "h", "DAY": "d",
}

// holdsSeveral reports whether the lines of one value are several ingredients,
// and not one that a template has broken up.
func holdsSeveral(lines []string, alone bool) bool {
	if cookwords.Read(lines[0]).Has(cookwords.BareAmount) {
		return alone && len(lines) > 3
	}
	foods := len(lines) > 2 && !slices.ContainsFunc(lines[1:], func(line string) bool { return !cookwords.Read(line).Has(cookwords.Food) })
	return alone || foods || cookwords.IsGroupHeading(lines[0]) || slices.ContainsFunc(lines[1:], func(line string) bool {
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

// isSetAsHeading reports whether e names no food, and is a heading or is filled by one or by bold type.
func isSetAsHeading(e *extract.Element) bool {
	if e == nil {
		return false
	}
	for _, d := range append([]*extract.Element{e}, slices.Collect(e.Descendants())...) {
		if d.Multiline() == e.Multiline() && (d.Tag == "h2" || d.Tag == "h3" || d.Tag == "h4" || d.Tag == "h5" || d != e && d.Tag == "strong") {
			return !cookwords.Read(e.Multiline()).Has(cookwords.Food)
		}
	}
	return false
}

// markCapitals takes lines in capitals for headings, if the lines after them
// are not. A lone one in mid-list is more likely a brand or an abbreviation.
func markCapitals(lines []recipepage.Line) {
	var found []int
	for i := range len(lines) - 1 {
		if headsInCapitals(lines[i].Text, lines[i+1].Text) && cookwords.HasNumber(lines[i+1].Text) {
			found = append(found, i)
		}
	}
	for _, i := range found {
		lines[i].Heading = lines[i].Heading || i == 0 || len(found) > 1
	}
}

// setIngredients replaces the ingredients and their groups.
func (r *Recipe) setIngredients(lines []recipepage.Line) {
	r.Ingredients, r.Groups = nil, nil
	if len(lines) > maxLines {
		return
	}
	var heading string
	var groups []Group
	for _, line := range lines {
		if line.Heading {
			heading = strings.Clone(strings.Trim(plain.Text(line.Text), " :：-=*#_[]【】"))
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

var (
	templateSlips = strings.NewReplacer("(, ", "(", "( ", "(", " )", ")", " ,", ",", " ()", "", "▢", "", "☐", "")
	// slips are quicker to look for, and spare most lines the replacer.
	slips = []string{"(,", "( ", " )", " ,", "()", "((", "▢", "☐"}
)

// tidyIngredient removes bullets, and the punctuation that templates leave
// around an empty field, or in it, or around an author's own brackets.
func tidyIngredient(line string) string {
	if strings.Contains(line, "null") || strings.Contains(line, "undefined") {
		line = strings.Join(slices.DeleteFunc(strings.Fields(line), func(word string) bool { return word == "null" || word == "undefined" }), " ")
	}
	if line = cookwords.TrimBullet(plain.WithoutMarkdown(line)); slices.ContainsFunc(slips, func(slip string) bool { return strings.Contains(line, slip) }) {
		line = plain.Squeeze(templateSlips.Replace(line))
		if before, note, found := strings.Cut(line, "(("); found && strings.HasSuffix(note, "))") && isBalanced(note[:len(note)-2]) {
			line = before + "(" + note[:len(note)-1]
		}
	}
	if !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }) {
		return ""
	}
	return strings.Clone(line)
}

// isNotice reports whether a line speaks of the ingredients and names none: "Sign in to see the ingredients".
func isNotice(line string) bool {
	label, _ := cookwords.Heading(line)
	return label == cookwords.Ingredients && !cookwords.Read(line).Has(cookwords.Amount|cookwords.Food)
}

func isBalanced(s string) bool {
	depth := 0
	for i := 0; i < len(s) && depth >= 0; i++ {
		switch s[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}
