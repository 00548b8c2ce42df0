package restaurant

import (
	"regexp"
	"sort"
	"strings"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/phone"
)

// An addressFind is an address in a page's text.
type addressFind struct {
	spot
	address.Address
	title     string // the heading above it, which may name the location
	titleLine int
	role      role
	inProse   bool
	sure      bool // it cannot be a wine and the valley that it is from
	place     *place
}

// shortLine is the length up to which a line can be a heading or a label.
const shortLine = 48

func (p *page) findAddresses() {
	end := 0 // of the address before
	found := address.Find(p.text, maxFinds)
	if len(found) == 0 {
		found = p.findUnnumbered()
	}
	for _, m := range found {
		f := &addressFind{spot: p.spotAt(m.Start, m.End), Address: m.Address, sure: m.Sure}
		lead := tail(p.before(f.spot), m.Start-end)
		sentence := len(strings.Fields(lastClause(lead))) > 5
		f.inProse = sentence && (completeness(m.Address) <= 2 || len(p.line(f.first))-(m.End-m.Start) > 100)
		f.title, f.titleLine = p.titleAbove(f.spot, lead, end)
		f.role = p.roleAt(f, lead, end)
		p.addresses, end = append(p.addresses, f), m.End
	}
}

var unnumbered = regexp.MustCompile(`(?i)^(?:pier \d|(?:highway|hwy\.?|route|rte?\.?) \d+[a-z]?[,\n]|corner of .* (?:&|and) |` +
	`[\w .]+ (?:&|and) [\w .]+ (?:streets|sts|st|street|ave|avenue)\b|[\w .]+ (?:street|st|avenue|ave)\.? between |[a-z]+ (?:street|avenue|road|wharf)[,\n])`)

// findUnnumbered returns the first address that has a pier, a road or a corner, and no house number.
func (p *page) findUnnumbered() []address.Match {
	for i := range p.lines {
		// Only a ZIP code at the end of a line is looked for.
		if zip := tail(p.line(i), len("78701")); len(p.line(i)) > reach || len(zip) < len("78701") || strings.Trim(zip, "0123456789") != "" {
			continue
		}
		for first := i; first >= max(0, i-1); first-- {
			start, end := p.start[first], p.start[i]+len(p.line(i))
			if text := p.text[start:end]; len(text) <= 2*reach && unnumbered.MatchString(text) {
				if a, ok := address.Parse(text); ok && a.Region != "" {
					return []address.Match{{Address: a, Start: start, End: end, Sure: true}}
				}
			}
		}
	}
	return nil
}

// lastClause returns what follows the last full stop or bar.
func lastClause(text string) string {
	text = strings.TrimRight(text, " :-–—|·•")
	for _, mark := range []string{"!", "?", "|", "·", "•", ". "} {
		// A stop after a short word is an abbreviation's.
		if i := strings.LastIndex(text, mark); i >= 0 && (mark != ". " || i-strings.LastIndexAny(text[:i], " .") > 4) {
			text = text[i+len(mark):]
		}
	}
	return text
}

func (p *page) startsNumber(line int) bool { return strings.IndexAny(p.line(line), "0123456789") == 0 }

// titleAbove returns the words that may name the location whose address is at a spot.
func (p *page) titleAbove(s spot, lead string, limit int) (title string, line int) {
	usable := func(text string) bool {
		return len(text) <= shortLine && strings.Count(text, " ") < 6 && !strings.ContainsAny(text, "@©!?$") &&
			!mayHoldTime(text) && !captions.covers(words(text)) && len(phone.Find(text)) == 0 && !strings.EqualFold(head(text, len("call ")), "call ")
	}
	if lead = strings.Trim(lastClause(lead), " :-–—|·•,"); usable(lead) && len(words(lead)) <= 4 {
		return lead, s.first
	}
	footer := p.footerOf(s.first)
	for i := s.first - 1; i >= max(0, s.first-8) && p.start[i] >= limit; i-- {
		l := p.lines[i]
		if footer != nil && !footer.Contains(l.Element) {
			break
		}
		if usable(l.Text) && (l.Heading > 0 || i >= s.first-2 && (l.Bold || !strings.ContainsAny(l.Text, "0123456789"))) {
			return strings.TrimSuffix(l.Text, ":"), i
		}
	}
	return "", s.first
}

var townAfter = regexp.MustCompile(`^(?:,? in (?:the heart of )?(?:beautiful |historic )*[dD]owntown ((?:[A-Z][a-z]+ )?[A-Z][a-z]{2,})[.,!]| ?(?:\(.*\),? )?(NYC)\b)`)

// completeTowns gives a street the town on the line below it, if the title
// names that town too, and a town the state that the page puts after it elsewhere.
func (p *page) completeTowns() {
	for _, f := range p.addresses[:min(len(p.addresses), 8)] {
		if f.Region != "" {
			continue
		}
		if f.City == "" && p.takeTownNearby(f) {
			continue
		}
		about := head(p.doc.Title(), 3*reach) + "\n" + head(p.doc.Meta("description"), 400)
		if below := p.line(f.last + 1); f.City == "" && p.after(f.spot) == "" && len(below) <= 24 && !genericWords.in(words(below)) &&
			(strings.Contains(about, "in "+below) || strings.Contains(about, below+", ")) && below != "" {
			f.City = below
		}
		if town := townAfter.FindStringSubmatch(p.after(f.spot)); f.City == "" && town != nil {
			f.City = town[1] + town[2]
		}
		for _, text := range []string{about, p.text} {
			if _, rest, ok := strings.Cut(text, f.City+", "); ok && f.City != "" && f.Region == "" {
				if state := strings.FieldsFunc(head(rest, 16)+" -", func(r rune) bool { return strings.ContainsRune(" .,|\n", r) })[0]; state != strings.ToLower(state) {
					f.Region = address.Region(state)
				}
			}
		}
	}
}

// takeTownNearby completes a street by a "Salem, OR 97301" that stands above it, or below its phone.
func (p *page) takeTownNearby(f *addressFind) bool {
	for _, lines := range [][2]int{{f.first - 1, f.first - 1}, {f.last + 1, f.last + 2}, {f.last + 2, f.last + 2}} {
		town := p.line(lines[0])
		if lines[1] != lines[0] {
			town += ", " + p.line(lines[1])
		}
		if len(town) > shortLine || p.hasAddress(lines[0]) || p.hasAddress(lines[1]) {
			continue
		}
		if a, _ := address.Parse(f.Street + "\n" + town); a.Street == f.Street && a.Region != "" && a.City != "" &&
			strings.HasPrefix(town, a.City+",") && len(words(town)) <= len(words(a.City))+3 && !foodNouns.in(words(town)) &&
			// Without a ZIP code it may be a slogan, or the heading of the next location.
			(a.PostalCode != "" || lines[0] <= f.last+1 && !strings.Contains(a.City, " ")) {
			f.City, f.Region, f.PostalCode = a.City, a.Region, a.PostalCode
			return true
		}
	}
	return false
}

// hasAddress reports whether an address stands on a line, in whole or in part.
func (p *page) hasAddress(line int) bool {
	i := sort.Search(len(p.addresses), func(i int) bool { return p.addresses[i].last >= line })
	return i < len(p.addresses) && p.addresses[i].first <= line
}
