package restaurant

import (
	"slices"
	"strings"
)

var (
	parkedWords = newLexicon(`domain_is_for domain_for_sale domain_may_be domain_name_is buy_this_domain purchase_this_domain get_this_domain
		own_this_domain acquire_this_domain about_this_domain this_domain_is this_domain_has this_domain_name this_domain_may domain_has_expired
		domain_expired domain_parking parked_domain parked_free page_is_parked premium_domain domain_broker domain_owner domain_auction
		domain_marketplace domain_registration renew_this_domain account_has_been account_suspended website_expired related_searches
		dominio_esta_en dominio_en_venta este_dominio`)
	foodWords = newLexicon(eateries, `menu menus reservations takeout take_out carryout catering chef brunch lunch dinner breakfast appetizers entrees
		desserts cocktails wine wines beer beers happy_hour dishes sandwiches salads steak steaks oysters pasta noodles pastries espresso tea
		dine patio burger taco wings soup soups ribs pancakes bread chocolate ice_cream drinks eat meal meals flavors tapas curry pho`)
	vendorWords = newLexicon(`a_demo free_demo get_demo book_demo request_demo free_trial pricing software saas api integrations case_studies
		point_of_sale pos platform developers documentation changelog our_clients webinars whitepaper solutions`)
	otherTrades = newLexicon(`dentist dental orthodontics attorney attorneys law_firm lawyer plumbing plumber hvac roofing insurance realtor
		real_estate realty mortgage clinic patients physician chiropractic veterinary salon barbershop auto_repair dealership church worship
		ministries university admissions elementary library fitness accounting equipment supplies consulting contractor pharmacy hardware`)
	pressWords = newLexicon("advertise advertising editorial newsroom obituaries subscriber_services forums add_your_business claim_your_business write_a_review recipes")
)

// doubt returns the reason to think that the pages are no restaurant's, or "".
func (s *survey) doubt(r *Restaurant) string {
	home := s.pages[0]
	var hasAddress, hasPhone, shownHours, markedEatery, markedPlace bool
	for _, l := range r.Locations {
		hasAddress, hasPhone = hasAddress || l.Street != "", hasPhone || l.Phone != ""
	}
	for _, p := range s.pages {
		shownHours = shownHours || len(p.hours) > 0
		for _, b := range p.businesses {
			if b.kind == usersOwn {
				return ""
			}
			markedEatery = markedEatery || b.kind == eatery
			markedPlace = markedPlace || b.kind == eatery && (b.address.Street != "" || b.phone != "")
		}
	}
	if home.isParked() {
		return "the domain is parked or for sale"
	}

	title := words(head(home.doc.Title(), 3*reach) + " " + r.Name)
	summary := words(head(r.Description, 400))
	food, vendor, trade, press := map[string]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, ws := range [][]string{title, summary} {
		foodWords.collect(ws, food)
		vendorWords.collect(ws, vendor)
		otherTrades.collect(ws, trade)
	}
	links := home.doc.Links()
	for _, l := range links[:min(len(links), maxFinds)] {
		if len(l.Text) <= 30 {
			ws := words(l.Text)
			vendorWords.collect(ws, vendor)
			otherTrades.collect(ws, trade)
			pressWords.collect(ws, press)
		}
	}
	switch {
	case len(vendor) >= 3 || len(vendor) == 2 && !shownHours && !markedPlace:
		return "it is a vendor's site"
	case markedPlace && len(press) < 2:
		return ""
	case home.isEditorial() && !(shownHours && hasAddress && len(press) == 0), len(press) >= 2 && (!shownHours || len(r.Locations) != 1):
		return "it is an article, a recipe or a directory"
	}

	for _, p := range s.pages {
		ws := words(head(p.text, 2000) + " " + tail(p.text[min(len(p.text), 2000):], 500))
		foodWords.collect(ws, food)
		if p == home {
			otherTrades.collect(ws, trade)
		}
		if len(food) >= 8 {
			break
		}
	}
	delete(food, "menu") // every site has one, to find its way by
	named := foodNouns.in(title) || markedEatery
	offers := slices.ContainsFunc(slices.Concat(r.Links.Ordering, r.Links.Reservations), func(link string) bool {
		_, known := classify(link, "")
		return known
	})
	evidence := len(food) + points(named, 2) + points(offers, 3) - 2*len(trade)
	switch {
	case otherTrades.in(title) && len(food) < 6:
	case hasAddress && shownHours && evidence >= 0, hasAddress && hasPhone && evidence >= 1, hasAddress && evidence >= 2:
		return ""
	case (hasPhone || shownHours) && evidence >= 3 && len(vendor) == 0, offers && evidence >= 5:
		return ""
	case markedEatery && r.Name != "" && len(vendor)+len(press) == 0 && len(home.text) < 8000:
		return ""
	case len(r.Locations) == 0:
		return "it gives no address, phone or hours"
	}
	return "nothing says that it is a restaurant's"
}

// isParked reports whether a short page offers its domain for sale, or says that it has lapsed.
func (p *page) isParked() bool {
	if len(p.text) > 8000 {
		return false
	}
	text := p.doc.Title() + "\n" + p.text
	lower := strings.ToLower(text)
	if !strings.Contains(lower, "domain") && !strings.Contains(lower, "dominio") && !strings.Contains(lower, "for sale") &&
		!strings.Contains(lower, "parked") && !strings.Contains(lower, "expired") && !strings.Contains(lower, "suspended") {
		return false
	}
	ws := words(head(text, 10000))
	if parkedWords.in(ws) || slices.Contains(ws, "domain") && saleWords.in(ws) {
		return true
	}
	host := words(strings.TrimPrefix(p.url.Hostname(), "www."))
	return len(host) > 1 && (hasPhrase(ws, slices.Concat(host, []string{"is", "for", "sale"})) || hasPhrase(ws, slices.Concat(host, []string{"is", "parked"})) ||
		hasPhrase(ws, slices.Concat(host, []string{"may", "be", "for", "sale"})) || hasPhrase(ws, slices.Concat(host, []string{"has", "expired"})))
}

var saleWords = newLexicon("for_sale an_offer buy_now buy_it parked expired lease_to_own registrar auction escrow")

// isEditorial reports whether the page's markup calls it a recipe, a news story or a post.
func (p *page) isEditorial() bool {
	for _, n := range slices.Concat(p.doc.JSONLD(), p.doc.Microdata()) {
		if n.Is("Recipe", "NewsArticle", "DiscussionForumPosting", "SoftwareApplication") || n.Is("BlogPosting") && len(p.text) > 6000 {
			return true
		}
	}
	return false
}
