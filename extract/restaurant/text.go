package restaurant

import (
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/phone"
)

// textStrategy names the strategy that reads what a visitor sees.
const textStrategy = "text"

func (p *page) readText() {
	p.findAddresses()
	p.findPhones()
	p.findHours()
}

// An addressFind is an address in a page's text.
type addressFind struct {
	spot
	address.Address
	title     string // the heading above it, which may name the location
	titleLine int
	// foreign is set for an address where nobody eats: an office, a car park, the web designer's.
	foreign bool
	inProse bool
	place   *place
}

var (
	creditWords = newLexicon(`designed_by design_by developed_by website_by site_by built_by created_by powered_by hosted_by maintained_by
		managed_by crafted_by made_by marketing_by web_design website_design web_designer webmaster web_development web_studio design_studio
		digital_agency web_services site_design site_credit site_credits photography_by photos_by diseno_web disenado_por diseno_por sitio_por
		web_por creado_por desarrollado_por hecho_por pagina_por sitio_creado`)
	mailWords   = newLexicon("mailing mail_to by_mail mail_us send_mail postal_address correspondence po_box p_o_box post_office pmb remit")
	officeWords = newLexicon(`corporate headquarters hq head_office main_office home_office business_office office_address offices admin
		administrative billing commissary warehouse franchise franchising oficina oficinas`)
	awayWords = newLexicon(`formerly previously moved_from former_location old_location old_address used_to permanently_closed closed_permanently
		now_closed coming_soon opening_soon sister_restaurant sister_restaurants our_sister our_friends parking garage valet park_at`)
	// hereWords take back what an earlier word on the line said.
	hereWords = newLexicon("visit find_us located moved_to now_at new_location new_address restaurant street_address physical dine")
	// captions stand above an address without naming the place.
	captions = newLexicon(`address addresses location locations our find us visit come see contact info information hours and get in touch
		directions where we are were here located at map the to store phone direccion ubicacion contacto details open now home view more
		order online menu call`)
)

// isForeign reports whether the words that lead up to a value give it to somebody or something else.
func isForeign(label []string) bool {
	if creditWords.in(label) {
		return true
	}
	for i := len(label) - 1; i >= 0; i-- {
		if rest := label[i:]; mailWords.at(rest) != "" || officeWords.at(rest) != "" || awayWords.at(rest) != "" {
			return true
		} else if hereWords.at(rest) != "" {
			return false
		}
	}
	return false
}

// shortLine is the length up to which a line can be a heading or a label.
const shortLine = 48

func (p *page) findAddresses() {
	end := 0 // of the address before
	for _, m := range address.Find(p.text) {
		if len(p.addresses) == maxFinds {
			return
		}
		f := &addressFind{spot: p.spotAt(m.Start, m.End), Address: m.Address}
		lead := tail(p.before(f.spot), m.Start-end)
		f.inProse = len(p.line(f.first))-(m.End-m.Start) > 100 && len(words(lead)) > 5
		f.title, f.titleLine = p.titleAbove(f.spot, lead, end)
		f.foreign = isPlaceholder(m.Address) || p.labelledForeign(f.spot, lead, end)
		p.addresses, end = append(p.addresses, f), m.End
	}
}

// labelledForeign looks at the lead on a value's line, at the short lines just
// above it, and at a remark after it. It looks no further back than limit.
func (p *page) labelledForeign(s spot, lead string, limit int) bool {
	label := words(lead)
	if isForeign(label) || p.isCredit(s, limit) {
		return true
	}
	if remark := words(head(p.after(s), 24)); len(remark) > 0 && len(remark) <= 3 && !strings.Contains(p.after(s), ":") &&
		(mailWords.at(remark) == "mailing" || awayWords.in(remark) && !slices.Contains(remark, "parking")) {
		return true
	}
	for i := s.first - 1; i >= max(0, s.first-2) && p.start[i] >= limit && len(label) <= 1 && len(p.line(i)) <= shortLine; i-- {
		above := words(p.line(i))
		// A link is an entry of the menu, and a box number ends an address of its own.
		if p.lines[i].Linked || hereWords.in(above) && !isForeign(above) || slices.Contains(above, "box") {
			break
		}
		if isForeign(above) && (!slices.Contains(above, "parking") || len(above) == 1 || strings.HasSuffix(p.line(i), ":")) {
			return true
		}
		if p.lines[i].Heading > 0 {
			break
		}
	}
	return false
}

// isCredit reports whether a value follows "Site by ..." on its line or, in one small element, just below it.
func (p *page) isCredit(s spot, limit int) bool {
	if creditWords.in(words(tail(p.text[p.start[s.first]:s.from], 3*reach))) {
		return true
	}
	for i := s.first - 1; i >= max(0, s.first-4) && p.start[i] >= limit && p.lines[i].Heading == 0; i-- {
		if len(p.line(i)) > 2*reach {
			break
		}
		if above := words(p.line(i)); creditWords.in(above) {
			box := p.lines[i].Element
			if !box.Contains(p.lines[s.first].Element) {
				box = box.Parent
			}
			// "Powered by" names a platform, which leaves no address.
			return box.Contains(p.lines[s.first].Element) && !slices.Contains(above, "powered")
		}
	}
	return false
}

// titleAbove returns the words that may name the location whose address is at a spot.
func (p *page) titleAbove(s spot, lead string, limit int) (title string, line int) {
	usable := func(text string) bool {
		return len(text) <= shortLine && !captions.covers(words(text)) && !strings.ContainsAny(text, "@©!?") && len(phone.Find(text)) == 0
	}
	if lead = strings.Trim(lead, " :-–—|·•,"); usable(lead) && len(words(lead)) <= 4 {
		return lead, s.first
	}
	title, line = "", s.first
	for i := s.first - 1; i >= max(0, s.first-8) && p.start[i] >= limit; i-- {
		l := p.lines[i]
		if !usable(l.Text) {
			continue
		}
		if l.Heading > 0 || l.Bold && i >= s.first-2 {
			return strings.TrimSuffix(l.Text, ":"), i
		}
		if title == "" && i >= s.first-2 && !strings.ContainsAny(l.Text, "0123456789") {
			title, line = strings.TrimSuffix(l.Text, ":"), i
			break
		}
	}
	return title, line
}

// placeholderWords are those of the sample addresses that site builders and themes ship with.
var placeholderWords = newLexicon(`anytown any_town anywhere any_city anycity your_city yourcity your_town your_street street_name city_name
	some_city somewhere demo_street demo_st fake_st fake_street sample_street example_street example_st lorem ipsum terry_francois
	terry_francine 21th`)

func isPlaceholder(a address.Address) bool {
	return placeholderWords.in(words(a.Street+" "+a.City)) || a.PostalCode == "00000" || strings.EqualFold(a.City, "city") ||
		a.PostalCode == "12345" && !strings.EqualFold(a.City, "Schenectady")
}

// A phoneFind is a phone number in a page's text, or behind a link.
type phoneFind struct {
	spot
	number string
	score  int
	placed bool // it has a spot
}

var (
	faxWords  = newLexicon("fax f fx facsimile efax tty tdd")
	callWords = newLexicon("phone tel telephone call dial p t ph telefono llame llamanos llamenos voice restaurant main")
	// sideLines are numbers that reach the business, but not its front desk.
	sideLines = newLexicon(`catering cater events event private parties banquet banquets press media marketing pr sales careers jobs hiring
		employment office text sms whatsapp cell mobile gift wholesale manager owner hotel accessibility ada disability difficulty assistance
		hotline support booking truck`)
)

func (p *page) findPhones() {
	end := 0 // of the number before
	for _, m := range phone.Find(p.text) {
		if len(p.phones) == maxFinds {
			break
		}
		f := phoneFind{spot: p.spotAt(m.Start, m.End), number: m.Number, placed: true}
		lead := tail(p.before(f.spot), m.Start-end)
		label := words(lead)
		if len(label) == 0 && f.first > 0 && p.start[f.first-1] >= end && len(p.line(f.first-1)) <= shortLine && !p.lines[f.first-1].Linked {
			label = words(p.line(f.first - 1))
		}
		limit := end
		end = m.End
		called, remark := callWords.in(label[max(0, len(label)-4):]), p.remark(f.spot)
		if isFax(label) || len(remark) > 0 && faxWords.at(remark) != "" || p.isCredit(f.spot, limit) ||
			m.Bare && !called && len(p.line(f.first)) > len("+1 2345678900") {
			continue
		}
		f.score = points(called, 2) - points(phone.TollFree(f.number), 2) - points(p.lines[f.first].Hidden, 1) -
			points(sideLines.in(label[max(0, len(label)-8):]) && !isShared(label) || sideLines.in(remark) || officeWords.in(label), 6)
		p.phones = append(p.phones, f)
	}
	p.findPhoneLinks()
}

// isFax reports whether the last of "phone" and "fax" in a label is a fax's alone.
func isFax(label []string) bool {
	for i := len(label) - 1; i >= max(0, len(label)-5); i-- {
		switch w := label[i : i+1]; {
		case faxWords.in(w) && (len(w[0]) > 1 || i == len(label)-1):
			shared := i > 0 && callWords.in(label[i-1:i]) || i > 1 && label[i-1] == "and" && callWords.in(label[i-2:i-1])
			return !shared || len(w[0]) == 1 || len(label[i-1]) == 1
		case callWords.in(w):
			return i > 0 && faxWords.in(label[i-1:i]) && i == len(label)-1 && label[i-1] == "fax"
		}
	}
	return false
}

func isShared(label []string) bool {
	return hasPhrase(label, []string{"call", "or", "text"}) || hasPhrase(label, []string{"call", "text"})
}

// remark returns the words in "555-0123 (fax)" or "555-0123 fax", but not a label for the next number.
func (p *page) remark(s spot) []string {
	after := strings.TrimLeft(p.after(s), " -–")
	if inside, _, closed := strings.Cut(after, ")"); closed && strings.HasPrefix(after, "(") {
		return words(inside)
	}
	own, _, parted := strings.Cut(strings.NewReplacer("•", "|", "·", "|", ",", "|").Replace(after), "|")
	if ws := words(own); len(ws) == 1 && !strings.Contains(own, ":") && (parted || !strings.HasSuffix(own, ".")) {
		return ws
	}
	return nil
}

// findPhoneLinks backs the numbers that are links, and adds those that only an icon or a "Call us" leads to.
func (p *page) findPhoneLinks() {
	shown := len(p.phones)
	for _, l := range p.doc.Links() {
		target, ok := strings.CutPrefix(l.URL, "tel:")
		if !ok || len(p.phones) >= maxFinds {
			continue
		}
		if plain, err := url.PathUnescape(target); err == nil {
			target = plain
		}
		number := phone.Parse(head(target, reach))
		if i := slices.IndexFunc(p.phones, func(f phoneFind) bool { return f.number == number }); i >= 0 {
			if i < shown && p.phones[i].score <= 2 && p.phones[i].score >= 0 {
				p.phones[i].score += 3
			}
			continue
		}
		// A link that shows one number and dials another was not kept up; nor is a fax's any use.
		label := words(head(l.Text, reach))
		if number == "" || len(phone.Find(head(l.Text, reach))) > 0 || faxWords.in(label) {
			continue
		}
		f := phoneFind{number: number, score: -points(sideLines.in(label), 6)}
		if line := p.lineOf(l.Element); line >= 0 {
			f.spot, f.placed = spot{p.start[line], p.start[line], line, line}, true
			if creditWords.in(words(head(p.line(line), 3*reach))) {
				continue
			}
		}
		p.phones = append(p.phones, f)
	}
}
