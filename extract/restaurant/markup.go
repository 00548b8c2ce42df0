package restaurant

import (
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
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
	others := map[extract.Node]bool{}
	for _, n := range nodes {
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
		if !ok || others[n] && kind < eatery || others[n] && !n.Get("telephone").Exists() && !n.Get("servesCuisine").Exists() {
			continue
		}
		b := business{
			source: p.source(strategy), kind: kind, name: n.Get("name").Text(), description: n.Get("description").Text(),
			week: markupHours(n, time.Now()), links: markupLinks(n),
		}
		if b.name == "" {
			b.name = n.Get("legalName").Text()
		}
		for _, holder := range []extract.Node{n, n.Get("address"), n.Get("contactPoint")} {
			if b.phone == "" {
				b.phone = phone.Parse(head(holder.Get("telephone").Text(), reach))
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
		return address.Parse(strings.Join(n.Lines(), "\n"))
	}
	street := strings.Join(n.Get("streetAddress").Lines(), ", ")
	country := n.Get("addressCountry")
	if country.IsItem() {
		country = country.Get("name")
	}
	if street == "" || len(street) > 200 || !unitedStates.covers(words(head(country.Text(), reach))) {
		return address.Address{}, false
	}
	a, ok := address.Parse(street)
	city := n.Get("addressLocality").Text()
	if a.Region == "" && a.PostalCode == "" && (a.City == "" || city != "" && !address.SameCity(a.City, city)) {
		// A pier or a corner has no house number, and is an address all the same.
		ok = ok || city != "" && !mailWords.in(words(street))
		a = address.Address{Street: strings.TrimRight(street, ", ")}
	}
	city, state, _ := strings.Cut(city, ",")
	if city != "" {
		a.City = city
	}
	if region := address.Region(n.Get("addressRegion").Text() + state); region != "" {
		a.Region = region
	}
	if code := postalCode(n.Get("postalCode").Text()); code != "" {
		a.PostalCode = code
	}
	return a, ok
}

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

// maxEntries is far more entries than any week of hours has.
const maxEntries = 100

func markupHours(n extract.Node, now time.Time) hours.Week {
	w := specifiedHours(n, now)
	if w.Known() == 0 {
		var lines []string
		for value := range n.All("openingHours") {
			if lines = append(lines, value.Lines()...); len(lines) > maxEntries {
				break
			}
		}
		w = hours.Read(strings.ReplaceAll(strings.Join(lines, "\n"), "00:00-00:00", "closed")).Week
	}
	// Plug-ins for search engines ship with nine to five on all seven days.
	if w.Open() == 0 || !slices.ContainsFunc(w[:], func(day []hours.Span) bool {
		return !slices.Equal(day, []hours.Span{{Opens: 9 * 60, Closes: 17 * 60}})
	}) {
		return hours.Week{}
	}
	return w
}

var offerWords = newLexicon("happy_hour holiday delivery takeout pickup office")

// specifiedHours reads openingHoursSpecification. A season that is under way
// takes the place of the usual hours; one that is not, or a holiday, is ignored.
func specifiedHours(n extract.Node, now time.Time) hours.Week {
	var usual, season hours.Week
	count := 0
	for spec := range n.All("openingHoursSpecification") {
		if count++; count > maxEntries {
			break
		}
		from, hasFrom := date(spec.Get("validFrom"))
		through, hasEnd := date(spec.Get("validThrough"))
		span, ok := hours.Between(spec.Get("opens").Text(), spec.Get("closes").Text())
		if !ok || hasFrom && from.After(now) || hasEnd && through.AddDate(0, 0, 1).Before(now) ||
			hasFrom && hasEnd && through.Before(from.AddDate(0, 0, 14)) || offerWords.in(words(head(spec.Get("name").Text(), reach))) {
			continue
		}
		w := &usual
		if hasEnd {
			w = &season
		}
		for _, day := range specifiedDays(spec) {
			if span.Opens == span.Closes {
				w.Close(day)
			} else {
				w.Add(day, span)
			}
		}
	}
	for day, spans := range season {
		if spans != nil {
			usual[day] = spans
		}
	}
	return usual
}

func specifiedDays(spec extract.Node) []int {
	var names []string
	for day := range spec.All("dayOfWeek") {
		name := day.Text() + day.Get("@id").Raw() + day.Get("name").Text()
		if names = append(names, head(name[strings.LastIndexAny(name, "/#")+1:], reach)); len(names) > 7 {
			break
		}
	}
	return hours.Days(strings.Join(names, ", "))
}

func date(n extract.Node) (time.Time, bool) {
	for _, layout := range []string{time.DateOnly, "2006-1-2", "1/2/2006"} {
		if t, err := time.Parse(layout, head(n.Raw(), len(time.DateOnly))); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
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
