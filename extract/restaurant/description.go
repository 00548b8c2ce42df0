package restaurant

import "strings"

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
