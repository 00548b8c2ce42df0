package restaurant

import (
	"regexp"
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
	// These only look like somebody else's: they are the restaurant's if it gives no other.
	doubtfulDoor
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
		now_closed coming_soon opening_soon production_facility not_open_to closed_to_the sister_restaurant sister_restaurants our_sister our_friends proximamente`)
	// otherSections head a part of a page that is about other people's places, or the restaurant's outings.
	otherSections = newLexicon(`sister sisters our_friends partners suppliers purveyors our_farms our_farmers producers stockists retailers where_to_buy
		where_to_stay where_to_park parking nearby hotels lodging accommodations attractions things_to_do farmers_market farmers_markets festivals
		upcoming this_week pop_ups other_concepts our_concepts family_of_restaurants part_of_the production_facility`)
	firmWords = newLexicon("inc llc corp corporation group holdings enterprises")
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
	case p.creditAbove(f.spot, limit) || isCredit(words(lead)) ||
		agencyWords.in(words(lastClause(lead))) || makerWords.in(words(head(p.line(f.first), 3*reach))):
		return otherDoor
	}
	// A firm's notice gives its seat, a day in the calendar an outing, and many a template 123 Main Street.
	switch r := p.labelledRole(f, lead, limit); {
	case r != ownDoor:
		return r
	case isDated(lead) || p.inOtherSection(f.first):
		return otherDoor
	case strings.Contains(lead, "©") && firmWords.in(words(lead)) || isAgency(words(f.title)) || isSample(f.Address):
		return doubtfulDoor
	}
	return ownDoor
}

// labelledRole returns what the words beside an address call it.
func (p *page) labelledRole(f *addressFind, lead string, limit int) role {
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

var dayOfYear = regexp.MustCompile(`(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.? \d\d?(?:\b|st|nd|rd|th)`)

// isDated reports whether a text gives a date and a time of day.
func isDated(text string) bool { return mayHoldTime(text) && dayOfYear.MatchString(text) }

// inOtherSection reports whether a line stands under a heading such as "Our
// sister restaurants", directly or below a lesser heading that names one.
func (p *page) inOtherSection(line int) bool {
	level, lesser, footer := 7, line, p.footerOf(line)
	for i := line - 1; i >= max(0, line-maxEntry) && level > 2; i-- {
		l := p.lines[i]
		if l.Heading == 0 && len(l.Text) <= shortLine && strings.HasSuffix(l.Text, ":") {
			l.Heading = 6
		}
		if l.Heading < 2 || l.Heading >= level {
			continue
		}
		if ws := words(head(l.Text, reach)); otherSections.in(ws) && !captions.in(slices.DeleteFunc(ws, isSmallWord)) && p.footerOf(i) == footer {
			// The section ends with the element that its heading opens. On a flat page, only nearness tells.
			box := l.Element.Parent
			if box != nil && i > 0 && !box.Contains(p.lines[i-1].Element) && box.Contains(p.lines[min(i+1, line)].Element) {
				return box.Contains(p.lines[line].Element)
			}
			return line-lesser <= 2 && (lesser < line || line-i <= 2)
		}
		if level == 7 {
			if lesser = i; len(words(l.Text)) > 0 && captions.covers(words(l.Text)) {
				return false // "Find us"
			}
		}
		level = l.Heading
	}
	return false
}

// isSmallWord reports whether a word of a caption could be in any heading.
func isSmallWord(w string) bool { return len(w) <= 3 || w == "visit" || w == "where" }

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
	terry_francine 21th divi_st 459_broadway`)

func isSample(a address.Address) bool { return hasPhrase(words(a.Street), []string{"123", "main"}) }

func isPlaceholder(a address.Address) bool {
	return placeholderWords.in(words(a.Street+" "+a.City)) || a.PostalCode == "00000" || strings.EqualFold(a.City, "city") ||
		isSample(a) && a.PostalCode == "10001" || a.PostalCode == "12345" && !strings.EqualFold(a.City, "Schenectady")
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
