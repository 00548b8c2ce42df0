package restaurant

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/site"
)

// A witness is a part of a page that tends to hold the name. Each votes once for a spelling.
type witness int

const (
	byEatery witness = iota
	byFirm
	byWebSite
	bySiteName
	byTitle
	byInnerTitle
	byCopyright
	byLogo
	byHeading
	byWelcome
	byAddress
	witnesses
)

var votes = [witnesses]int{
	byEatery: 10, byFirm: 6, byWebSite: 2, bySiteName: 5, byTitle: 5, byInnerTitle: 2,
	byCopyright: 5, byLogo: 3, byHeading: 3, byWelcome: 2, byAddress: 2,
}

const (
	cuisines = `american italian mexican chinese japanese thai indian vietnamese korean french greek mediterranean spanish cajun southern
		caribbean jamaican cuban peruvian lebanese turkish ethiopian asian latin irish german hawaiian persian vegan vegetarian halal kosher
		tex_mex mexicano mexicana italiano italiana`
	eateries = `restaurant restaurants restaurante ristorante trattoria osteria pizzeria taqueria cantina bistro brasserie cafe caffe coffee
		bakery bar pub gastropub tavern grill grille diner deli eatery kitchen steakhouse smokehouse brewery brewing taproom saloon izakaya
		cuisine food pizza sushi bbq barbecue seafood tacos burgers ramen dining cocina comida creamery winery`
	pageNames = `home homepage page main index welcome contact about menu menus location locations hours directions us our story gallery
		reservations order online ordering catering events official site website web untitled null undefined default logo image icon header
		footer my blog wordpress visit find info faq inicio contacto skip content wix com mysite new png jpg svg`
)

var (
	// genericWords alone make a slogan or a page's name, not a restaurant's.
	genericWords = newLexicon(cuisines, eateries, pageNames, `the a an and in of at on near to for me best top authentic fresh fine
		casual modern local family owned traditional classic great good delicious award winning breakfast brunch lunch dinner drinks
		cocktails wine beer craft takeout take out delivery downtown usa de y en`)
	foodNouns   = newLexicon(eateries)
	nameFillers = newLexicon("the and restaurant restaurants llc inc co")
	sloganWords = newLexicon("best near serving authentic voted located is are we your you our enjoy experience discover since in")

	separators = regexp.MustCompile(`\s*[|•·»«›—~]+\s*|(?:^|\s+)(?:[-–/>]+|::)(?:\s+|$)|:\s+|\s*[()]\s*`)
	greeting   = regexp.MustCompile(`(?i)^(?:welcome to|bienvenidos? a|contact|about|visit|home of|logo (?:of|for))\s+`)
	trailer    = regexp.MustCompile(`(?i)(?:[\s,]+(?:llc|l\.l\.c|inc|ltd|corp|logo(?: .*)?|home ?page|home|online ordering|official (?:web)?site|website)\.?|[\s!®™,*]+)+$`)
	notice     = regexp.MustCompile(`(?i)^(?:copyright|©|\(c\)|(?:19|20)\d\d\b|all rights reserved|by\b|[\s,.–-])+`)
	noticeEnd  = regexp.MustCompile(`(?i)\s*(?:all rights|todos los|powered by|proudly|designed|website|site by|privacy|\b(?:19|20)\d\d\b|[.,] |\.$).*`)
)

// A candidate is one name, however it is spelled.
type candidate struct {
	text   string
	source Source
	words  []string // without fillers
	by     [witnesses]bool
	weight int // of the witness whose spelling is kept
}

func (c *candidate) votes() (n int) {
	for w, yes := range c.by {
		n += points(yes, votes[w])
	}
	return n
}

// maxCandidates bounds the names that are weighed against each other.
const maxCandidates = 64

type ballot struct {
	candidates []*candidate
	towns      [][]string
	domain     string // "junipertable" for www.juniper-table.example
}

func nameWords(name string) []string {
	return slices.DeleteFunc(words(name), func(w string) bool { return nameFillers.entries[w] })
}

// name picks the name that most parts of the site agree on.
func (s *survey) name(r *Restaurant) {
	b := ballot{domain: s.pages[0].domain()}
	for _, l := range r.Locations[:min(len(r.Locations), maxNamed)] {
		b.towns = append(b.towns, words(l.City))
	}
	for i, p := range s.pages {
		for _, biz := range p.businesses {
			if biz.kind == usersOwn && biz.name != "" && biz.address.Street == "" {
				r.Name, r.Sources["name"] = biz.name, biz.source
				return
			}
		}
		b.hear(p, i == 0)
	}
	var winner *candidate
	top := 0
	for _, c := range b.candidates {
		if score := b.score(c); score > top {
			winner, top = c, score
		}
	}
	if winner != nil {
		r.Name, r.Sources["name"] = strings.Clone(winner.text), winner.source
	}
}

// domain returns the letters and digits of the host's name, without its ending.
func (p *page) domain() string {
	labels := strings.Split(site.Key(p.url), ".")
	return strings.Join(words(strings.Join(labels[:len(labels)-1], "")), "")
}

func (b *ballot) hear(p *page, home bool) {
	eateries := 0
	for _, biz := range p.businesses {
		w := byFirm
		switch {
		case biz.kind == webSite:
			w = byWebSite
		case biz.kind == eatery && eateries == 0:
			w, eateries = byEatery, 1
		case biz.kind == eatery:
			w = byAddress // a branch, or a stall in a food hall
		}
		b.add(biz.name, w, biz.source)
	}
	text := p.source(textStrategy)
	b.add(p.doc.Meta("og:site_name"), bySiteName, text)
	title := byInnerTitle
	if home {
		title = byTitle
	}
	b.add(p.doc.Title(), title, text)
	b.add(p.doc.Meta("og:title"), title, text)
	b.add(p.logo(), byLogo, text)

	headings := 0
	for i, l := range p.lines {
		switch {
		case len(l.Text) > 3*reach:
		case strings.Contains(l.Text, "©") || strings.Contains(l.Text, "opyright") || strings.Contains(l.Text, "OPYRIGHT"):
			b.add(owner(l.Text), byCopyright, text)
		case len(l.Text) > 11 && strings.EqualFold(l.Text[:11], "welcome to "):
			b.add(l.Text, byWelcome, text)
		case l.Heading == 1 && headings < 2 && (home || i < 10):
			headings++
			b.add(l.Text, byHeading, text)
		}
	}
	for _, a := range p.addresses[:min(len(p.addresses), 4)] {
		if a.place != nil {
			b.add(a.title, byAddress, text)
		}
	}
}

// owner returns the name in a copyright notice, which stands after the sign or else before it.
func owner(line string) string {
	at := strings.Index(line, "©")
	if i := strings.Index(strings.ToLower(line), "copyright"); at < 0 || i >= 0 && i < at {
		at = min(max(i, 0), len(line))
	}
	for _, text := range []string{notice.ReplaceAllString(line[at:], ""), line[:at]} {
		if name := separators.Split(noticeEnd.ReplaceAllString(text, ""), 2)[0]; strings.TrimSpace(name) != "" {
			return name
		}
	}
	return ""
}

// logo returns the description of the first image that calls itself a logo.
func (p *page) logo() string {
	images := 0
	for e := range p.doc.Root().Descendants() {
		if e.Tag != "img" {
			continue
		}
		if alt := e.Attr("alt"); alt != "" && !strings.Contains(head(alt, 200), ".png") && !strings.Contains(head(alt, 200), ".jpg") &&
			strings.Contains(strings.ToLower(head(alt+" "+e.Attr("class")+" "+e.Parent.Attr("class")+" "+e.Attr("src"), 1000)), "logo") {
			return alt
		}
		if images++; images == 8 {
			break
		}
	}
	return ""
}

// add counts a witness's vote for each part of its text that can be a name.
func (b *ballot) add(text string, w witness, source Source) {
	if text == "" || len(text) > 3*reach {
		return
	}
	for _, part := range separators.Split(text, 6) {
		part = strings.TrimSpace(trailer.ReplaceAllString(greeting.ReplaceAllString(part, ""), ""))
		b.vote(part, w, source)
		// "Juniper Table, a wood-fired kitchen", "Juniper Table in Austin"
		for _, joint := range []string{", ", " in ", " is ", ". "} {
			if first, _, ok := strings.Cut(part, joint); ok && len(first) > 3 {
				b.vote(first, w, source)
			}
		}
	}
}

func (b *ballot) vote(text string, w witness, source Source) {
	all := words(text)
	if len(all) == 0 || len(all) > 8 || b.isGeneric(all) && !b.isDomain(nameWords(text)) || isHostName(text) {
		return
	}
	ws := nameWords(text)
	key := strings.Join(ws, "")
	i := slices.IndexFunc(b.candidates, func(c *candidate) bool { return strings.Join(c.words, "") == key })
	if i < 0 {
		if len(b.candidates) == maxCandidates {
			return
		}
		i, b.candidates = len(b.candidates), append(b.candidates, &candidate{words: ws})
	}
	c := b.candidates[i]
	c.by[w] = true
	// A spelling in mixed case beats one that a style has put in capitals.
	if weight := votes[w] + points(strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper), 20); weight > c.weight {
		c.text, c.source, c.weight = text, source, weight
	}
}

func isHostName(text string) bool {
	return !strings.Contains(text, " ") && (strings.HasPrefix(text, "www.") || strings.Contains(text, "://") ||
		slices.ContainsFunc([]string{".com", ".net", ".org", ".example"}, func(end string) bool { return strings.HasSuffix(strings.ToLower(text), end) }))
}

// isGeneric reports whether the words say only what kind of place or page it is, and where.
func (b *ballot) isGeneric(ws []string) bool {
	text := " " + strings.Join(ws, " ") + " "
	for _, town := range b.towns {
		if name := " " + strings.Join(town, " "); len(town) > 0 {
			text = strings.ReplaceAll(strings.ReplaceAll(text, name+" ", " "), name+"s ", " ")
		}
	}
	rest := strings.Fields(text)
	for n := min(2, len(rest)); n > 0; n-- {
		if len(rest) >= n && address.Region(strings.Join(rest[len(rest)-n:], " ")) != "" {
			rest = rest[:len(rest)-n]
			break
		}
	}
	return genericWords.covers(rest)
}

func (b *ballot) isDomain(ws []string) bool {
	key := strings.Join(ws, "")
	domain := strings.NewReplacer("restaurants", "", "restaurant", "", "and", "").Replace(strings.TrimPrefix(b.domain, "the"))
	return key != "" && (key == b.domain || key == domain)
}

// score adds to a name's own votes some of those for its longer and shorter forms, and what the domain says.
func (b *ballot) score(c *candidate) int {
	score := 4 * c.votes()
	for _, other := range b.candidates {
		switch {
		case other == c:
		case hasPhrase(other.words, c.words):
			score += other.votes() * 3 / 2
		case hasPhrase(c.words, other.words) && foodNouns.in(words(c.text)):
			score += other.votes() * 2
		case hasPhrase(c.words, other.words):
			score += other.votes() / 2
		}
	}
	key := strings.Join(c.words, "")
	switch {
	case b.isDomain(c.words):
		score += 24
	case len(key) >= 4 && strings.Contains(b.domain, key), len(b.domain) >= 4 && strings.HasPrefix(key, b.domain):
		score += 20
	case slices.ContainsFunc(c.words, func(w string) bool { return len(w) >= 4 && !genericWords.entries[w] && strings.Contains(b.domain, w) }):
		score += 12
	}
	all := words(c.text)
	inTown := slices.ContainsFunc(b.towns, func(town []string) bool { return hasPhrase(all, town) })
	return max(1, score-points(sloganWords.in(all), 14)-points(inTown, 6)-points(strings.Contains(c.text, ","), 6)-4*max(0, len(all)-5))
}

// boilerplate marks a text that is not the restaurant's own account of itself.
var boilerplate = newLexicon("just_another_wordpress lorem_ipsum cookies javascript browser all_rights subscribe newsletter im_a_paragraph privacy")

// describe takes the markup's description, or the home page's summary, or its first paragraph.
func (s *survey) describe(r *Restaurant) {
	var claims []claim[string]
	for i, p := range s.pages {
		for _, b := range p.businesses {
			if b.description != "" && (b.kind >= localBusiness || i == 0) {
				claims = append(claims, claim[string]{b.description, b.source, b.rank(), points(i == 0, 8) + 2*int(b.kind)})
			}
		}
	}
	home := s.pages[0]
	for _, name := range []string{"description", "og:description"} {
		claims = append(claims, claim[string]{home.doc.Meta(name), home.source(textStrategy), fromMarkup, 11})
	}
	for _, l := range home.lines[:min(len(home.lines), 100)] {
		if len(l.Text) >= 60 && !l.Linked && !l.Hidden && strings.HasSuffix(strings.TrimRight(l.Text, "!"), ".") && !mayHoldTime(l.Text) {
			claims = append(claims, claim[string]{l.Text, home.source(textStrategy), fromMarkup, 0})
		}
	}
	for _, c := range best(claims) {
		if ws := words(head(c.value, 400)); c.rank == fromUser || len(ws) >= 3 && len(c.value) <= 2000 && !boilerplate.in(ws) {
			r.Description, r.Sources["description"] = strings.Clone(c.value), c.source
			return
		}
	}
}
