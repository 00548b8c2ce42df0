package restaurant

import (
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/internal/address"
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
	byDomain
	witnesses
)

var votes = [witnesses]int{
	byEatery: 10, byFirm: 6, byWebSite: 2, bySiteName: 5, byTitle: 5, byInnerTitle: 2,
	byCopyright: 5, byLogo: 3, byHeading: 3, byWelcome: 2, byAddress: 2, byDomain: 3,
}

// A candidate is one name, however it is spelled.
type candidate struct {
	text    string
	source  Source
	words   []string // without fillers
	by      [witnesses]bool
	generic bool // "Thai Kitchen" is a name only if more than titles say so
	leads   bool // it opens a title, which settles a tie
	weight  int  // of the witness whose spelling is kept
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
	winner := b.winner()
	if winner == nil || winner.votes() <= votes[byTitle]+votes[byInnerTitle] && !strings.HasPrefix(strings.Join(winner.words, ""), b.domain) ||
		winner.text == strings.ToLower(winner.text) {
		b.hearDomain(s.pages[0])
		winner = b.winner()
	}
	// A slogan may be all that the title has, and the domain may say more than the name: "eatjuniper", "juniperatx".
	if winner == nil || winner.votes() <= votes[byTitle]+votes[byHeading] && sloganWords.in(words(winner.text)) && !echoes(b.domain, winner.words) {
		b.domain = bareDomain(b.domain, r.Locations)
		b.hearDomain(s.pages[0])
		winner = b.winner()
	}
	if winner == nil {
		b.hearTop(s.pages[0])
		winner = b.winner()
	}
	if winner != nil {
		r.Name, r.Sources["name"] = strings.Clone(winner.text), winner.source
	}
}

func (b *ballot) winner() (winner *candidate) {
	top := 0
	for _, c := range b.candidates {
		if score := b.score(c); score > top {
			winner, top = c, score
		}
	}
	return winner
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

	headings, notices := 0, 0
	for i, l := range p.lines {
		switch {
		case len(l.Text) > 3*reach || notices > 16:
		case strings.Contains(l.Text, "©") || strings.Contains(l.Text, "opyright") || strings.Contains(l.Text, "OPYRIGHT"):
			notices++
			b.add(owner(l.Text), byCopyright, text)
		case len(l.Text) > 11 && strings.EqualFold(l.Text[:11], "welcome to "):
			notices++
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

// add counts a witness's vote for each part of its text that can be a name.
func (b *ballot) add(text string, w witness, source Source) {
	if text == "" || len(text) > 3*reach {
		return
	}
	for i, part := range separators.Split(text, 6) {
		part = strings.TrimSpace(trailer.ReplaceAllString(greeting.ReplaceAllString(part, ""), ""))
		part = b.withoutTown(part)
		if c := b.vote(part, w, source); c != nil && i == 0 && w == byTitle {
			c.leads = true
		}
		// "Juniper Table, a wood-fired kitchen", "Juniper Table in Austin"
		for _, joint := range []string{", ", " in ", " is ", ". "} {
			if first, _, ok := strings.Cut(part, joint); ok && len(first) > 3 && !genericWords.covers(words(first)) {
				b.vote(first, w, source)
			}
		}
	}
}

// withoutTown takes "Austin TX" off the end of a name. A town alone stays, as it may be part of the name.
func (b *ballot) withoutTown(name string) string {
	cut := strings.LastIndexAny(name, " -,")
	if cut < 0 || address.Region(name[cut+1:]) == "" {
		return name
	}
	rest := strings.TrimRight(name[:cut], " -,")
	for _, town := range b.towns {
		if start := len(rest) - len(strings.Join(town, " ")); start > 0 && len(town) > 0 && slices.Equal(words(rest[start:]), town) {
			rest = strings.TrimRight(rest[:start], " -,")
			return strings.TrimSuffix(strings.TrimSuffix(rest, " in"), " of")
		}
	}
	return name
}

// hearDomain looks for the words of the domain in the text, as they are written there.
func (b *ballot) hearDomain(p *page) {
	fields := strings.Fields(head(p.text, 4000))
	for i, first := range fields {
		if len(b.domain) < 4 || first[0] < 'A' || first[0] > 'Z' || !strings.Contains(head(b.domain, 4), strings.ToLower(first[:1])) {
			continue
		}
		for n := min(5, len(fields)-i); n > 0; n-- {
			if text := strings.TrimRight(strings.Join(fields[i:i+n], " "), ".,!:;"); len(text) <= shortLine && b.isDomain(nameWords(text)) &&
				!nameFillers.entries[strings.Trim(fields[i+n-1], ".,!")] && len(words(fields[i+n-1])) > 0 {
				b.vote(text, byDomain, p.source(textStrategy))
				return
			}
		}
	}
}

// hearTop takes a line like "Juniper Grill" at the top of a page that has no title or heading to speak of.
func (b *ballot) hearTop(p *page) {
	for _, l := range p.lines[:min(len(p.lines), 3)] {
		if len(l.Text) <= shortLine && !l.Linked && isCapitalised(l.Text) && foodNouns.in(words(l.Text)) {
			b.add(l.Text, byHeading, p.source(textStrategy))
		}
	}
}

// vote returns the candidate that the text spells, or nil if it can be no name.
func (b *ballot) vote(text string, w witness, source Source) *candidate {
	all := words(text)
	ws := nameWords(text)
	generic := b.isGeneric(all) && !b.isDomain(ws)
	if len(ws) == 0 || len(all) > 8 || generic && (!foodNouns.in(all) || len(ws) < 2 || otherPages.covers(all)) || isHostName(text) || draftSite.MatchString(text) ||
		platforms.covers(all) && !echoes(b.domain, ws) && w != byEatery && w != byTitle {
		return nil
	}
	key := strings.Join(ws, "")
	i := slices.IndexFunc(b.candidates, func(c *candidate) bool { return strings.Join(c.words, "") == key })
	if i < 0 {
		if len(b.candidates) == maxCandidates {
			return nil
		}
		i, b.candidates = len(b.candidates), append(b.candidates, &candidate{words: ws, generic: generic})
	}
	c := b.candidates[i]
	c.by[w] = true
	// A spelling in mixed case beats one that a style has put in capitals.
	if weight := votes[w] + points(strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper), 20); weight > c.weight {
		c.text, c.source, c.weight = text, source, weight
	}
	return c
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
	vouched := c.by[byEatery] || c.by[byFirm] || c.by[byCopyright] || c.by[byLogo] || c.by[byWelcome] ||
		c.by[byTitle] && (c.by[byHeading] || c.by[bySiteName])
	if c.generic && !vouched {
		return 0
	}
	// A site builder titles a site with its owner's handle, until that is changed.
	if c.text == b.domain && slices.ContainsFunc(b.candidates, func(other *candidate) bool {
		return other != c && (other.by[byCopyright] || other.by[byLogo] || other.by[byWelcome]) && echoes(b.domain, other.words) && !ownerWords.in(other.words)
	}) {
		return 1
	}
	score := 4*c.votes() - points(c.generic, 20)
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
	case echoes(b.domain, c.words):
		score += 12
	case c.by == [witnesses]bool{byAddress: true} && !foodNouns.in(words(c.text)):
		return 0 // any line may stand above an address
	}
	all := words(c.text)
	inTown := slices.ContainsFunc(b.towns, func(town []string) bool { return hasPhrase(all, town) })
	slogan := sloganWords.in(all) || c.text != strings.ToLower(c.text) && !isCapitalised(c.text) && len(all) > 2
	score -= points(ownerWords.in(all) && !c.by[byTitle] || hostWords.in(all) && !c.leads && !foodNouns.in(all), 24) - points(c.leads, 1)
	return max(1, score-points(slogan, 14)-points(inTown, 6)-points(strings.Contains(c.text, ","), 6)-4*max(0, len(all)-5))
}
