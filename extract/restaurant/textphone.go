package restaurant

import (
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/phone"
)

// A phoneFind is a phone number in a page's text, or behind a link.
type phoneFind struct {
	spot
	number string
	score  int
	placed bool   // it has a spot
	label  string // the text of a link that does not show the number
}

// sideLine is what a number loses if it reaches the business, but not its front desk.
const sideLine = 6

var (
	faxWords  = newLexicon("fax fx facsimile efax tty tdd")
	callWords = newLexicon("phone tel telephone call dial ph telefono llame llamanos llamenos voice restaurant main")
	sideWords = newLexicon(`catering cater events event private parties banquet banquets press media marketing pr sales careers jobs hiring
		employment office offices corporate headquarters text sms whatsapp cell mobile gift wholesale manager owner hotel accessibility ada
		disability difficulty assistance hotline support truck`)
	// strangerWords and, before a toll-free number, helpWords mark somebody else's line.
	strangerWords = newLexicon("taxi cab gambling towing towed health_department media_inquiries press_inquiries public_relations text_join")
	helpWords     = newLexicon("screen_reader accessibility disability hotline")
)

func (p *page) findPhones() {
	found := phone.Find(p.text)
	found = found[:min(len(found), maxFinds)]
	end, remarked := 0, false // of the number before
	for i, m := range found {
		f := phoneFind{spot: p.spotAt(m.Start, m.End), number: m.Number, placed: true}
		limit := end
		if a := p.addressBefore(f.spot); a != nil {
			limit = max(limit, a.to)
		}
		lead := tail(p.before(f.spot), m.Start-limit)
		if remarked && end == limit && end > p.start[f.first] {
			lead = strings.TrimLeft(strings.TrimLeft(lead, " -–("), "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz")
		}
		label, remark := words(lead), p.remark(f.spot)
		if len(label) == 0 {
			row := i+1 < len(found) && found[i+1].Start < p.start[f.first]+len(p.line(f.first))
			label = p.labelAbove(f.first, limit, row)
		}
		end, remarked = m.End, len(remark) > 0
		recent := label[max(0, len(label)-8):]
		called := callWords.in(recent) || len(recent) == 1 && (recent[0] == "p" || recent[0] == "t") || callWords.in(remark)
		if isFax(recent) || isFax(remark) || strings.HasSuffix(strings.TrimRight(lead, " :("), "📠") || len(label) == 0 && p.hasFaxIcon(f.first) || p.creditOnLine(f.spot) || p.creditAbove(f.spot, limit) ||
			m.Bare && !called && len(p.line(f.first)) > len("+1 2345678900") {
			continue
		}
		aside := isSideLine(recent) || isSideLine(remark) || isSideLine(p.headingAbove(f.first, limit))
		if strangerWords.in(recent) || phone.TollFree(f.number) && helpWords.in(words(p.before(f.spot))) {
			continue
		}
		f.score = points(called, 2) - points(aside, sideLine) - points(phone.TollFree(f.number), 2) - points(p.lines[f.first].Hidden, 1)
		p.phones = append(p.phones, f)
	}
	p.findPhoneLinks()
}

// labelAbove returns the words of a short line above a number that has no label
// beside it. Above a row of numbers, only the first word is the first one's.
func (p *page) labelAbove(line, limit int, row bool) []string {
	if line == 0 || p.start[line-1] < limit || len(p.line(line-1)) > shortLine || p.lines[line-1].Linked {
		return nil
	}
	label := words(p.line(line - 1))
	if row && faxWords.in(label) {
		return label[:1]
	}
	return label
}

// headingAbove returns the words of a heading that is a few lines above, with no address or number between.
func (p *page) headingAbove(line, limit int) []string {
	for i := line - 1; i >= max(0, line-3) && p.start[i] >= limit; i-- {
		if p.lines[i].Heading > 1 {
			return words(head(p.line(i), shortLine))
		}
	}
	return nil
}

func (p *page) addressBefore(s spot) *addressFind {
	i, _ := slices.BinarySearchFunc(p.addresses, s.from, func(a *addressFind, from int) int { return a.to - 1 - from })
	if i == 0 {
		return nil
	}
	return p.addresses[i-1]
}

// isFax reports whether a label is a fax's alone, as "Phone/Fax" is not.
func isFax(label []string) bool {
	for i, w := range slices.Backward(label) {
		switch {
		case faxWords.entries[w], w == "f" && i == len(label)-1:
			before := slices.DeleteFunc(slices.Clone(label[max(0, i-2):i]), func(w string) bool { return w == "and" || w == "or" })
			return len(before) == 0 || !callWords.entries[before[len(before)-1]] || before[len(before)-1] == "restaurant" || before[len(before)-1] == "main"
		case callWords.entries[w]:
			return false
		}
	}
	return false
}

func isSideLine(label []string) bool {
	shared := slices.Contains(label, "text") && callWords.in(label) || slices.Contains(label, "reservations") || slices.Contains(label, "takeout")
	return sideWords.in(label) && !shared
}

func (p *page) hasFaxIcon(line int) bool {
	e := p.lines[line].Element
	if len(p.line(line)) > shortLine/2 || !p.endsWithin(e, line, 0) {
		return false
	}
	if e.Parent != nil && p.endsWithin(e.Parent, line, 0) {
		e = e.Parent
	}
	seen := 0
	for icon := range e.Descendants() {
		if seen++; seen > 8 {
			break
		} else if strings.Contains(icon.Attr("class"), "fax") {
			return true
		}
	}
	return strings.Contains(e.Attr("class"), "fax")
}

// remark returns the words in "555-0123 (fax)" or "555-0123 fax", but not a label for the next number.
func (p *page) remark(s spot) []string {
	after := strings.TrimLeft(p.after(s), " -–")
	if inside, _, closed := strings.Cut(after, ")"); closed && strings.HasPrefix(after, "(") && !strings.ContainsAny(inside, "0123456789") {
		return words(inside)
	}
	own := after
	if i := strings.IndexAny(after, "|•·,/"); i >= 0 {
		own = after[:i]
	}
	if ws := words(own); (len(ws) == 1 || len(ws) == 2 && ws[0] == "fax" && !strings.ContainsAny(own, "0123456789")) && !strings.Contains(own, ":") && (own != after || !p.startsNumber(s.last+1) || p.startsNumber(s.first)) {
		return ws
	}
	return nil
}

// findPhoneLinks backs the numbers that are links, and adds those that only an icon or a "Call us" leads to.
func (p *page) findPhoneLinks() {
	linked := map[string]bool{}
	shown := len(p.phones)
	for _, l := range linksOf(p.doc) {
		target, ok := strings.CutPrefix(l.URL, "tel:")
		if !ok || len(p.phones) >= maxFinds {
			continue
		}
		if plain, err := url.PathUnescape(target); err == nil {
			target = plain
		}
		number, text := phone.Parse(head(target, reach)), head(l.Text, reach)
		// A link that shows one number and dials another has not been kept up.
		if written := phone.Find(text); len(written) > 0 {
			linked[written[0].Number] = true
			continue
		}
		label := words(text)
		if number == "" || isFax(label) {
			continue
		}
		f := phoneFind{number: number, label: text, score: -points(isSideLine(label), sideLine)}
		if line := p.lineOf(l.Element); line >= 0 {
			f.spot, f.placed = spot{p.start[line], p.start[line], line, line}, true
			if isCredit(words(head(p.line(line), 3*reach))) && l.Text != "" {
				continue
			}
		}
		p.phones = append(p.phones, f)
	}
	for i, f := range p.phones[:shown] {
		p.phones[i].score += points(linked[f.number] && f.score >= 0, 2)
	}
}
