package restaurant

import (
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/address"
)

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
	mailWords = newLexicon("mailing mail correspondence postal_address remit attn privacy_policy emails_from checks_to requests_to resume_to resumes_to")
	carWords  = newLexicon(`parking garage valet park_at park_in_the lot_at gps rideshare
		entrance_at entrance_is side_entrance back_entrance rear_entrance enter_at enter_through`)
	officeWords = newLexicon(`corporate headquarters hq head_office main_office home_office business_office office offices
		administrative billing commissary warehouse franchise franchising oficina oficinas`)
	awayWords = newLexicon(`formerly previously moved_from former_location old_location old_address used_to permanently_closed closed_permanently
		now_closed coming_soon opening_soon coming_spring coming_summer coming_fall coming_winter coming_early coming_late
		production_facility not_open_to closed_to_the sister_restaurant sister_restaurants our_sister our_friends proximamente`)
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

// roleAt looks at the lead on an address's line, at a remark after it, and at
// the short lines just above it. It looks no further back than limit.
func (p *page) roleAt(f *addressFind, lead string, limit int) role {
	switch {
	case isPlaceholder(f.Address) || p.creditOnLine(f.spot) || namesSister(words(lastClause(lead))):
		return strangersDoor
	case p.creditAbove(f.spot, limit) || isCredit(words(lead)) ||
		agencyWords.in(words(lastClause(lead))) || makerWords.in(words(head(p.line(f.first), 3*reach))):
		return otherDoor
	}
	// A firm's notice gives its seat, and many a template 123 Main Street.
	switch r := p.labelledRole(f, lead, limit); {
	case r != ownDoor:
		return r
	case strings.Contains(lead, "©") && firmWords.in(words(lead)) || isAgency(words(f.title)) || isSample(f.Address) || isAside(lead) || p.standsApart(f, limit):
		return doubtfulDoor
	}
	return ownDoor
}

// namesSister reports whether a label is like "Visit our sister restaurant Moss at".
func namesSister(label []string) bool {
	_, entry := roleOf(label)
	return strings.Contains(entry, "sister") && !slices.Contains(label, "to") && !slices.Contains(label, "of")
}

// asideWords lead up to a supplier's address, or to a road on the way.
var asideWords = newLexicon("also_try comes_from come_from sourced grown raised supplied benefit benefits proceeds donate donations exit turn from_the from_route")

var whereWords = newLexicon("located location across find_us visit_us we_are moved_to")

// isAside reports whether a sentence that leads up to an address is about something else than where to find the restaurant.
func isAside(lead string) bool {
	ws := words(lastClause(lead))
	return len(ws) > 3 && asideWords.in(ws) && !whereWords.in(ws)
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

// placeholderWords are those of the sample addresses that site builders and themes ship with.
var placeholderWords = newLexicon(`anytown any_town anywhere any_city anycity your_city yourcity your_town your_street street_name city_name
	some_city somewhere demo_street demo_st fake_st fake_street sample_street example_street example_st lorem ipsum terry_francois
	terry_francine 21th divi_st 459_broadway`)

func isSample(a address.Address) bool { return hasPhrase(words(a.Street), []string{"123", "main"}) }

func isPlaceholder(a address.Address) bool {
	return placeholderWords.in(words(a.Street+" "+a.City)) || a.PostalCode == "00000" || strings.EqualFold(a.City, "city") ||
		isSample(a) && a.PostalCode == "10001" || a.PostalCode == "12345" && !strings.EqualFold(a.City, "Schenectady")
}
