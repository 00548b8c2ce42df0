package restaurant

import (
	"slices"
	"strings"
)

var (
	// craftWords make a credit of a "by" that follows soon after.
	craftWords = newLexicon(`design designed developed development website site web webpage built created powered hosted hosting maintained managed
		made_with crafted_with marketing seo photography photos branding diseno disenado disenada sitio pagina hecho_con hecho elaborado realizado creado creada desarrollado desarrollo mantenido`)
	creditWords = newLexicon(`web_design website_design web_designer webmaster web_development web_developer web_studio design_studio
		digital_agency web_services site_design site_credit site_credits website_credits diseno_web desarrollo_web diseno_y site_from website_from
		design_and_development design_development design_and_hosting`)
	// agencyWords suggest a credit where nothing says so outright.
	agencyWords = newLexicon("website studios agency creative interactive digital graphics hosting designs")
	// agencyEnds are the last words of the names of those who make sites.
	agencyEnds = newLexicon("studio studios agency creative interactive digital graphics design designs media web labs marketing")
	// makerWords are said by the site's maker, wherever on the line.
	makerWords = newLexicon("like_this_site like_this_website designed_this built_this made_this need_a_website")
)

// isCredit reports whether the words credit those who made the site.
func isCredit(ws []string) bool {
	for i, w := range ws {
		if (w == "by" || w == "por") && craftWords.in(ws[max(0, i-4):i]) {
			return true
		}
	}
	studio := slices.ContainsFunc(ws, func(w string) bool { return w == "studio" || w == "estudio" || w == "agency" || w == "agencia" })
	return creditWords.in(ws) || studio && craftWords.in(ws)
}

// isAgency reports whether a name is like "Cactus Media".
func isAgency(name []string) bool {
	return len(name) >= 2 && (agencyEnds.entries[name[len(name)-1]] || name[0] == "sitio" || slices.Contains(name, "web")) && !slices.Contains(name, "social")
}

// creditOnLine reports whether a value follows "Site by ..." on its line.
func (p *page) creditOnLine(s spot) bool {
	lead := tail(p.text[p.start[s.first]:s.from], 2*reach)
	if _, rest, ok := strings.Cut(lead, "©"); ok && !isCredit(words(rest)) {
		return false
	}
	ws := words(lead)
	return isCredit(ws) && !slices.Contains(ws, "powered") || makerWords.in(ws) // a platform seldom leaves its address
}

// creditAbove reports whether a value shares a small element with a credit just above it, or
// stands in one that is marked as the credits. It looks no further back than limit.
func (p *page) creditAbove(s spot, limit int) bool {
	own := p.lines[s.first].Element
	for e, up := own, 0; e != nil && up < 2; e, up = e.Parent, up+1 {
		class := head(e.Attr("class"), 200)
		if (strings.Contains(class, "credit") || strings.Contains(class, "designer")) && p.endsWithin(e, s.first, 3) && !strings.Contains(e.Text(), "©") {
			return true
		}
	}
	for i := s.first - 1; i >= max(0, s.first-4) && p.start[i] >= limit && len(p.line(i)) <= 2*reach; i-- {
		if above := words(p.line(i)); isCredit(above) {
			box := p.lines[i].Element
			return (box.Contains(own) || box.Parent.Contains(own)) && !slices.Contains(above, "powered")
		}
		if p.lines[i].Heading > 0 {
			break
		}
	}
	return false
}
