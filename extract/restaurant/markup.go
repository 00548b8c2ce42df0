package restaurant

import (
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/phone"
)

var businessTypes = map[businessKind][]string{
	eatery: {
		"Restaurant", "FoodEstablishment", "BarOrPub", "CafeOrCoffeeShop", "Bakery", "Brewery", "FastFoodRestaurant",
		"IceCreamShop", "Winery", "Distillery", "NightClub", "Cafe", "Bar", "Pizzeria",
	},
	localBusiness: {"LocalBusiness", "EntertainmentBusiness", "Store", "FoodService"},
	organization:  {"Organization", "Corporation", "Place"},
	webSite:       {"WebSite"},
}

// othersProperties lead to somebody else: an event's venue, the site's maker.
var othersProperties = []string{"creator", "author", "provider", "sponsor", "performer", "organizer", "containedInPlace", "areaServed", "worksFor"}

// readMarkup is the strategy for JSON-LD and for microdata, which share their vocabulary.
func (p *page) readMarkup(nodes []extract.Node, strategy string) {
	others, held := map[extract.Node]bool{}, map[extract.Node]bool{}
	for _, n := range nodes {
		for a := range n.All("address") {
			held[a] = true
		}
		for _, property := range othersProperties {
			others[n.Get(property)] = true
		}
		if n.Get("startDate").Exists() {
			others[n.Get("location")] = true
		}
	}
	found := len(p.businesses)
	for _, n := range nodes {
		kind, ok := kindOf(n)
		if strategy == "microdata" && n.Is("PostalAddress") && !held[n] && !others[n] {
			kind, ok = organization, true
		}
		if !ok || others[n] && kind < eatery || others[n] && !n.Get("telephone").Exists() && !n.Get("servesCuisine").Exists() {
			continue
		}
		b := business{
			source: p.source(strategy), kind: kind, name: textOf(n.Get("name")), description: textOf(n.Get("description")),
			week: markupHours(n, time.Now()), links: markupLinks(n),
		}
		if b.name == "" {
			b.name = textOf(n.Get("legalName"))
		}
		for _, holder := range []extract.Node{n, n.Get("address"), n.Get("contactPoint")} {
			if b.phone == "" {
				b.phone = phone.Parse(head(textOf(holder.Get("telephone")), reach))
			}
		}
		addresses := markupAddresses(n)
		if len(addresses) == 1 {
			b.address, addresses = addresses[0], nil
		}
		p.businesses = append(p.businesses, b)
		for _, a := range addresses {
			p.businesses = append(p.businesses, business{source: b.source, kind: kind, address: a})
		}
		if len(p.businesses)-found >= maxFinds {
			return
		}
	}
}

// maxValue is longer than any name, address or description. It keeps microdata
// whose values hold one another from costing the square of its size.
const maxValue = 4000

func linesOf(n extract.Node) []string {
	if len(n.Raw()) > maxValue {
		return nil
	}
	return n.Lines()
}

func textOf(n extract.Node) string { return strings.Join(linesOf(n), " ") }

func kindOf(n extract.Node) (businessKind, bool) {
	for kind := eatery; kind >= webSite; kind-- {
		if n.Is(businessTypes[kind]...) {
			return kind, true
		}
	}
	// Sites make up types such as "MexicanRestaurant".
	return eatery, slices.ContainsFunc(n.Types(), func(t string) bool { return strings.HasSuffix(t, "Restaurant") })
}

func markupAddresses(n extract.Node) []address.Address {
	var found []address.Address
	holders := []extract.Node{n}
	for holder := range n.All("address") {
		if holders = append(holders, holder); len(holders) > maxFinds {
			break
		}
	}
	for _, holder := range holders {
		if a, ok := markupAddress(holder); ok && !isPlaceholder(a) {
			found = append(found, a)
		}
	}
	return found
}

// markupAddress reads a PostalAddress, whose street often holds the whole address, or a plain text.
func markupAddress(n extract.Node) (address.Address, bool) {
	if !n.IsItem() {
		return address.Parse(strings.Join(linesOf(n), "\n"))
	}
	var lines []string
	for part := range n.All("streetAddress") {
		// A further value may be the suite, or another spelling of it all.
		if len(lines) > 0 && !suiteWords.in(words(head(textOf(part), len("suite ")))) || len(lines) > 1 {
			break
		}
		lines = append(lines, linesOf(part)...)
	}
	street := strings.Join(lines, ", ")
	country := n.Get("addressCountry")
	if country.IsItem() {
		country = country.Get("name")
	}
	if street == "" || len(street) > 200 || !unitedStates.covers(words(head(textOf(country), reach))) {
		return address.Address{}, false
	}
	a, ok := address.Parse(street)
	city := textOf(n.Get("addressLocality"))
	if a.Region == "" && a.PostalCode == "" && (a.City == "" || city != "" && !address.SameCity(a.City, city)) {
		// A pier or a corner has no house number, and is an address all the same.
		ok = ok || city != "" && !slices.Contains(words(street), "box")
		a = address.Address{Street: strings.TrimRight(street, ", ")}
	}
	city, state, _ := strings.Cut(city, ",")
	if city != "" {
		a.City = city
	}
	if region := address.Region(strings.TrimPrefix(textOf(n.Get("addressRegion")), "US-") + state); region != "" {
		a.Region = region
	}
	if code := postalCode(textOf(n.Get("postalCode"))); code != "" {
		a.PostalCode = code
	}
	return a, ok
}

var suiteWords = newLexicon("suite ste unit floor")

var unitedStates = newLexicon("us usa u_s u_s_a united_states of america en")

// postalCode returns a ZIP code, with the leading zeros that a number loses, or "".
func postalCode(text string) string {
	digits := strings.NewReplacer("-", "", " ", "", ",", "").Replace(strings.TrimSuffix(text, ".0"))
	switch n := len(digits); {
	case strings.Trim(digits, "0123456789") != "":
	case n >= 3 && n <= 5:
		return "00"[:5-n] + digits
	case n >= 7 && n <= 9:
		digits = "00"[:9-n] + digits
		return digits[:5] + "-" + digits[5:]
	}
	return ""
}

func markupLinks(n extract.Node) []link {
	var links []link
	add := func(value extract.Node, label string) {
		if kind, ok := classify(value.Raw(), label); ok {
			links = append(links, link{kind, value.Raw()})
		}
	}
	add(n.Get("hasMap"), "map")
	add(n.Get("acceptsReservations"), "reservations")
	for _, property := range []string{"sameAs", "potentialAction"} {
		count := 0
		for value := range n.All(property) {
			if count++; count > maxEntries {
				break
			}
			target := value.Get("target")
			if target.IsItem() {
				target = target.Get("urlTemplate")
			}
			switch {
			case value.Is("OrderAction"):
				add(target, "order online")
			case value.Is("ReserveAction"):
				add(target, "reservations")
			default:
				add(value, "")
			}
		}
	}
	return links
}
