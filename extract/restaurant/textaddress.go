package restaurant

import (
	"slices"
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

// A role says what an address is for, if it is not where people eat.
type role int

const (
	ownDoor role = iota
	// These stand among the restaurant's own details: for mail, for parking.
	sideDoor
	// These bring their own phone and hours: an office, a sister restaurant, perhaps the web designer.
	otherDoor
	// These are surely not the restaurant's, even if it gives no other.
	strangersDoor
)

var (
	mailWords   = newLexicon("mailing mail correspondence postal_address remit attn privacy_policy")
	carWords    = newLexicon("parking garage valet park_at")
	officeWords = newLexicon(`corporate headquarters hq head_office main_office home_office business_office office offices
		administrative billing commissary warehouse franchise franchising oficina oficinas`)
	awayWords = newLexicon(`formerly previously moved_from former_location old_location old_address used_to permanently_closed closed_permanently
		now_closed coming_soon opening_soon sister_restaurant sister_restaurants our_sister our_friends proximamente`)
	// hereWords take back what an earlier word on the line said.
	hereWords = newLexicon("visit find_us moved_to now_at new_location new_address restaurant street_address physical dine box e_mail")
	// captions stand above an address without naming the place.
	captions = newLexicon(`address addresses location locations our find us visit come see contact info information hours and get in touch
		directions where we are were here located at map the to store phone direccion ubicacion contacto details open now home view more
		order online menu call only by`)
)

// roleOf returns what the last telling word of a label makes of an address, and that word.
func roleOf(label []string) (role, string) {
	for i := range slices.Backward(label) {
		rest := label[i:]
		if entry := mailWords.at(rest) + carWords.at(rest); entry != "" && (i == 0 || label[i-1] != "e") {
			return sideDoor, entry
		}
		if entry := officeWords.at(rest) + awayWords.at(rest); entry != "" {
			return otherDoor, entry
		}
		if entry := hereWords.at(rest); entry != "" && (i == 0 || label[i-1] != "sister") {
			return ownDoor, entry
		}
	}
	return ownDoor, ""
}

// shortLine is the length up to which a line can be a heading or a label.
const shortLine = 48

func (p *page) findAddresses() {
	end := 0 // of the address before
	for _, m := range address.Find(p.text, maxFinds) {
		f := &addressFind{spot: p.spotAt(m.Start, m.End), Address: m.Address, sure: m.Sure}
		lead := tail(p.before(f.spot), m.Start-end)
		sentence := len(strings.Fields(lastClause(lead))) > 5
		f.inProse = sentence && (completeness(m.Address) <= 2 || len(p.line(f.first))-(m.End-m.Start) > 100)
		f.title, f.titleLine = p.titleAbove(f.spot, lead, end)
		f.role = p.roleAt(f, lead, end)
		p.addresses, end = append(p.addresses, f), m.End
	}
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

// roleAt looks at the lead on an address's line, at a remark after it, and at
// the short lines just above it. It looks no further back than limit.
func (p *page) roleAt(f *addressFind, lead string, limit int) role {
	switch {
	case isPlaceholder(f.Address) || p.creditOnLine(f.spot):
		return strangersDoor
	case p.creditAbove(f.spot, limit) || isCredit(words(lead)) || agencyWords.in(words(lastClause(lead))) || makerWords.in(words(head(p.line(f.first), 3*reach))):
		return otherDoor
	}
	label := words(lastClause(lead))
	if r, entry := roleOf(label); entry != "" {
		return r
	}
	remark := p.after(f.spot)
	if remark == "" && !p.lines[min(f.last+1, len(p.lines)-1)].Linked && p.lines[min(f.last+1, len(p.lines)-1)].Heading == 0 && !p.startsNumber(f.last+2) {
		remark = p.line(f.last + 1)
	}
	if ws := words(head(remark, shortLine)); len(ws) > 0 && len(ws) <= 3 && !strings.Contains(remark, ":") {
		if awayWords.in(ws) && !slices.Contains(ws, "sister") {
			return otherDoor
		} else if p.after(f.spot) != "" && mailWords.at(ws) == "mailing" {
			return sideDoor
		}
	}
	for i := f.first - 1; i >= max(0, f.first-2) && p.start[i] >= limit && len(label) <= 1 && len(p.line(i)) <= shortLine && !p.lines[i].Linked; i-- {
		above := words(p.line(i))
		r, entry := roleOf(above)
		// "Corporate office" is a label, but "The Warehouse Grill" and "Free parking" are not.
		rest := slices.DeleteFunc(above, func(w string) bool {
			return captions.entries[w] || officeWords.entries[w] || strings.Contains(entry, w)
		})
		if entry != "" && (entry == "box" || len(rest) == 0 || awayWords.entries[entry] || strings.HasSuffix(p.line(i), ":")) {
			return r
		}
		if p.lines[i].Heading > 0 {
			break
		}
	}
	return ownDoor
}

func (p *page) startsNumber(line int) bool { return strings.IndexAny(p.line(line), "0123456789") == 0 }

// titleAbove returns the words that may name the location whose address is at a spot.
func (p *page) titleAbove(s spot, lead string, limit int) (title string, line int) {
	usable := func(text string) bool {
		return len(text) <= shortLine && strings.Count(text, " ") < 6 && !strings.ContainsAny(text, "@©!?$") &&
			!mayHoldTime(text) && !captions.covers(words(text)) && len(phone.Find(text)) == 0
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

// placeholderWords are those of the sample addresses that site builders and themes ship with.
var placeholderWords = newLexicon(`anytown any_town anywhere any_city anycity your_city yourcity your_town your_street street_name city_name
	some_city somewhere demo_street demo_st fake_st fake_street sample_street example_street example_st lorem ipsum terry_francois
	terry_francine 21th`)

func isPlaceholder(a address.Address) bool {
	return placeholderWords.in(words(a.Street+" "+a.City)) || a.PostalCode == "00000" || strings.EqualFold(a.City, "city") ||
		a.PostalCode == "12345" && !strings.EqualFold(a.City, "Schenectady")
}

// completeTowns gives a street the town on the line below it, if the title
// names that town too, and a town the state that the page puts after it elsewhere.
func (p *page) completeTowns() {
	for _, f := range p.addresses[:min(len(p.addresses), 8)] {
		if f.Region != "" {
			continue
		}
		about := head(p.doc.Title(), 3*reach) + "\n" + head(p.doc.Meta("description"), 400)
		if below := p.line(f.last + 1); f.City == "" && p.after(f.spot) == "" && len(below) <= 24 && !genericWords.in(words(below)) &&
			(strings.Contains(about, "in "+below) || strings.Contains(about, below+", ")) && below != "" {
			f.City = below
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

// hasAddress reports whether an address stands on a line, in whole or in part.
func (p *page) hasAddress(line int) bool {
	i := sort.Search(len(p.addresses), func(i int) bool { return p.addresses[i].last >= line })
	return i < len(p.addresses) && p.addresses[i].first <= line
}
