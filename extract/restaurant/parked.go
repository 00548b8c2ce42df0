package restaurant

import (
	"slices"
	"strings"
)

var (
	parkedWords = newLexicon(`domain_is_for domain_for_sale domain_may_be domain_name_is buy_this_domain purchase_this_domain get_this_domain
		own_this_domain acquire_this_domain about_this_domain this_domain_is this_domain_has this_domain_name this_domain_may domain_has_expired
		domain_expired domain_parking parked_domain parked_free page_is_parked premium_domain domain_broker domain_owner domain_auction
		domain_marketplace domain_registration renew_this_domain has_been_suspended account_suspended website_expired related_searches sponsored_listings site_is_parked
		dominio_esta_en dominio_en_venta este_dominio`)
	// saleWords tell on a line that speaks of a domain, or names the site's own.
	saleWords = newLexicon(`for_sale an_offer make_offer buy purchase acquire parked expired lapsed lease_to_own registrar auction escrow
		is_available be_yours en_venta`)
)

// tradeInNames are the words of those who sell domains. No one of them is enough.
var tradeInNames = newLexicon(`domain domains dominio for_sale an_offer make_offer lease_to_own escrow broker brokers bid bids be_yours premium_name
	recently_registered registrar registration whois renew expired web_address buy_now asking_price
	accepting_offers price_on_request this_name brand_name secure_transfer`)

// maxParked is more text than a parked domain's page has.
const maxParked = 8000

// isParked reports whether a short page offers its domain for sale, or says that it has lapsed.
func (p *page) isParked() bool {
	if len(p.text) > maxParked {
		return false
	}
	host := strings.TrimPrefix(strings.ToLower(p.url.Hostname()), "www.")
	signs, aboutName := map[string]bool{}, false
	for line := range strings.Lines(strings.ToLower(head(p.doc.Title(), 3*reach) + "\n" + p.text)) {
		ws := words(line)
		if slices.Contains(ws, "gift") {
			continue
		}
		// "Order at ours.example" names the site, but does not start with it.
		at := strings.Index(line, host)
		ownName := host != "" && at >= 0 && !strings.Contains(line, "@"+host) && (at < 24 || slices.Contains(ws, "expired"))
		named := slices.Contains(ws, "domain") && !strings.Contains(line, "at the domain") || slices.Contains(ws, "dominio")
		if parkedWords.in(ws) || (ownName || named) && saleWords.in(ws) && !foodWords.in(ws[:min(2, len(ws))]) {
			return true
		}
		if !named || !hasStreet(line) { // not "12 Domain Dr"
			tradeInNames.collect(ws, signs)
		}
		aboutName = aboutName || ownName && !strings.Contains(line, "©")
	}
	aboutName = aboutName || signs["domain"] || signs["domains"] || signs["dominio"] || signs["web address"] || signs["this name"]
	return aboutName && len(signs) >= 2 || signs["recently registered"] || signs["premium name"]
}
