package restaurant

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract"
)

var (
	foodWords = newLexicon(eateries, `menu menus reservations takeout take_out carryout catering chef brunch lunch dinner breakfast appetizers entrees
		desserts cocktails wine wines beer beers happy_hour dishes sandwiches salads steak steaks oysters pasta noodles pastries espresso tea
		dine patio burger taco wings soup soups ribs pancakes bread chocolate ice_cream drinks eat meal meals flavors tapas curry pho
		drink margaritas whiskey spirits draft chicken fries cakes donuts bagels gelato juice smoothies dumplings burritos subs lobster
		omakase seatings tasting_menu small_plates scones kebab kebabs gyros falafel shawarma dim_sum boba mariscos antojitos desayuno almuerzo
		enchiladas tamales pupusas tortas fajitas quesadillas nachos empanadas hibachi teriyaki sashimi tempura pad_thai biryani tandoori
		brisket pulled_pork hoagies cheesesteaks calzones lasagna waffles omelets crepes croissants cupcakes lattes shrimp crawfish`)
	vendorWords = newLexicon(`a_demo free_demo get_demo book_demo request_demo free_trial pricing software saas api integrations case_studies
		point_of_sale pos platform developers documentation changelog our_clients webinars whitepaper solutions`)
	otherTrades = newLexicon(`dentist dental orthodontics attorney attorneys law_firm lawyer plumbing plumber hvac roofing insurance realtor
		real_estate realty mortgage clinic patients physician chiropractic veterinary salon barbershop auto_repair dealership church worship
		ministries university admissions elementary library fitness accounting equipment supplies consulting contractor pharmacy hardware
		supply a_quote free_estimate free_estimates remodeling showroom cabinets haircuts stylist stylists manicure an_appointment bookstore books florist jewelry`)
	roundUp    = regexp.MustCompile(`(?i)^(?:the )?(?:\d+ (?:best|top|essential)|top \d+|best \d+) `)
	menuWords  = newLexicon("menu menus reservations reserve")
	billLabels = newLexicon("food drink drinks eat eats food_drink food_drinks food_and_drink wine_list tap_list on_tap")
	pressWords = newLexicon("advertise advertising editorial newsroom obituaries subscriber_services forums add_your_business claim_your_business write_a_review recipes")
)

// evidence is what speaks for and against the pages being a restaurant's.
type evidence struct {
	address, phone, hours bool // hours only in the text: plug-ins put them in any site's markup
	officeHours           bool // they end by six, and leave out Saturday
	markedEatery          bool // markup calls it a restaurant or the like
	markedPlace           bool // and gives an address or a phone
	offers                bool // it links to an ordering or booking service
	menuLink              bool
	bill                  bool // the home page is itself a menu, or links to one as "Food" or "Drinks"
	card                  bool // it says where it is, and has no room to say what
	named                 bool // its title or name says "grill" or the like
	otherTitle            bool // or "dental" or the like

	food, vendor, trade, press map[string]bool // the telling words found
}

func (s *survey) weigh(r *Restaurant) evidence {
	e := evidence{food: map[string]bool{}, vendor: map[string]bool{}, trade: map[string]bool{}, press: map[string]bool{}}
	for _, l := range r.Locations {
		e.address, e.phone = e.address || l.Country != "" || l.City != "", e.phone || l.Phone != ""
	}
	e.offers = slices.ContainsFunc(slices.Concat(r.Links.Ordering, r.Links.Reservations), func(link string) bool {
		_, known := classify(link, "")
		return known
	})
	home := s.pages[0]
	title := words(head(home.doc.Title(), 3*reach) + " " + r.Name)
	// A name's last word says what the place is: a Church Street Cafe is no church.
	name := words(r.Name)
	e.named = foodNouns.in(title)
	e.otherTitle = otherTrades.in(title) && !foodNouns.in(name[max(0, len(name)-1):])
	e.bill = home.isBill()
	e.card = home.isCard(r)
	about := slices.Concat(title, words(head(r.Description, 400)))
	foodWords.collect(about, e.food)
	vendorWords.collect(about, e.vendor)
	otherTrades.collect(about, e.trade)

	links := home.doc.Links()
	for _, l := range links[:min(len(links), maxFinds)] {
		if len(l.Text) > 30 {
			continue
		}
		if ws := words(l.Text); !isCredit(ws) {
			vendorWords.collect(ws, e.vendor)
			otherTrades.collect(ws, e.trade)
			pressWords.collect(ws, e.press)
			e.bill = e.bill || len(ws) > 0 && billLabels.covers(ws) && billLabels.in(words(tail(l.URL, reach)))
			e.menuLink = e.menuLink || menuWords.in(ws) && (menuWords.in(words(tail(l.URL, reach))) || !strings.Contains(l.URL, "#") && l.URL != home.doc.URL())
		}
	}
	for i, p := range s.pages {
		for _, f := range p.hours {
			e.hours = true
			e.officeHours = e.officeHours || len(f.Week[time.Saturday]) == 0 && len(f.Week[time.Monday]) == 1 && f.Week[time.Monday][0].Closes <= 18*60
		}
		for _, b := range p.businesses {
			e.markedEatery = e.markedEatery || b.kind == eatery
			e.markedPlace = e.markedPlace || b.kind == eatery && (b.address.Street != "" || b.phone != "")
		}
		if i == 0 || len(e.food) < 8 {
			ws := words(head(p.text, 6000) + " " + tail(p.text[min(len(p.text), 6000):], 1000))
			foodWords.collect(ws, e.food)
			// Further down, a restaurant's story may well mention the old hardware store or the church next door.
			otherTrades.collect(ws[:min(len(ws), 40)], e.trade)
		}
	}
	if !e.otherTitle {
		own := name
		for _, l := range r.Locations[:min(len(r.Locations), maxNamed)] {
			own = append(own, words(l.Street+" "+l.City)...)
		}
		for _, w := range own {
			delete(e.trade, w)
		}
	}
	delete(e.food, "menu") // every site has one, to find its way by
	return e
}

// doubt returns the reason to think that the pages are no restaurant's, or "".
func (s *survey) doubt(r *Restaurant) string {
	for _, p := range s.pages {
		if slices.ContainsFunc(p.businesses, func(b business) bool { return b.kind == usersOwn }) {
			return ""
		}
	}
	home := s.pages[0]
	if home.isParked() {
		return "the domain is parked or for sale"
	}
	e := s.weigh(r)
	storefront := e.address && e.hours && len(r.Locations) == 1
	// A "Juniper Bakery" at juniper.example may well list its ingredients, or link to recipes.
	name := words(r.Name)
	ownSite := storefront && e.phone && !e.officeHours && foodNouns.in(name) && echoes(home.domain(), name)
	switch {
	case len(e.vendor) >= 3 || len(e.vendor) == 2 && !e.hours && !e.markedPlace && !e.offers:
		return "it is a vendor's site"
	case ownSite:
	case len(e.press) >= 2 && (!storefront || !e.menuLink), roundUp.MatchString(head(home.doc.Title(), reach)),
		!e.markedPlace && !storefront && home.isEditorial(e.menuLink):
		return "it is an article, a recipe or a directory"
	case e.markedPlace:
		return ""
	}
	weight := len(e.food) + points(e.named || e.markedEatery, 2) + points(e.offers, 3) + points(e.menuLink || e.bill, 1) - 2*len(e.trade)
	unopposed := len(e.vendor)+len(e.press) == 0
	switch {
	case (e.otherTitle || len(e.trade) >= 2 && !e.offers) && len(e.food) < 6 && (!e.menuLink || len(e.food) < 2 || len(e.trade) > 1):
	case e.address && (e.hours && weight >= 0 && !e.officeHours || (e.phone || e.hours && unopposed) && weight >= 1 || weight >= 2),
		e.card && unopposed && len(e.trade) == 0 && !e.officeHours,
		len(r.Locations) > 0 && (weight >= 3 && e.hours || weight >= 2 && unopposed),
		r.Name != "" && unopposed && (weight >= 3 && (e.offers || e.menuLink || e.bill) || e.markedEatery && len(home.text) < 8000):
		return ""
	case len(r.Locations) == 0:
		return "it gives no address, phone or hours"
	}
	return "nothing says that it is a restaurant's"
}

// maxCard is the most text on a page that is no more than a business card.
const maxCard = 1000

// isCard reports whether a short page gives a name and one address, and either
// links to a profile or a map, or is a contact page with a phone.
func (p *page) isCard(r *Restaurant) bool {
	if len(p.text) > maxCard || r.Name == "" || len(r.Locations) != 1 || r.Locations[0].Street == "" || tradeInNames.in(words(p.text)) {
		return false
	}
	return len(r.Links.Social)+len(r.Links.Maps) > 0 || r.Locations[0].Phone != "" && slices.Contains(words(head(p.doc.Title(), reach)), "contact")
}

var billTitles = newLexicon("menu menus dinner lunch brunch breakfast")

// isBill reports whether a page is titled as a menu, and has prices or the warning about raw food.
func (p *page) isBill() bool {
	if !billTitles.in(words(head(p.doc.Title(), reach))) {
		return false
	}
	prices := 0
	for _, l := range p.lines {
		_, last, _ := strings.CutLast(" "+tail(l.Text, len(" $100.00")), " ")
		if price, err := strconv.ParseFloat(strings.TrimPrefix(last, "$"), 64); err == nil && price >= 2 && price < 200 && !l.Linked {
			prices++
		}
	}
	return prices >= 8 || strings.Contains(p.text, "undercooked meat")
}

// isEditorial reports whether the page is a recipe, a news story or, on a site with no menu, a long post.
func (p *page) isEditorial(hasMenu bool) bool {
	// Plug-ins call any page an article, but a real one has its headline in its path.
	post := !hasMenu && len(p.text) > 6000 && len(words(head(p.url.Path, 3*reach))) > 2
	for _, n := range slices.Concat(p.doc.JSONLD(), p.doc.Microdata()) {
		if n.Is("Recipe", "DiscussionForumPosting") || !hasMenu && n.Is("NewsArticle", "SoftwareApplication") || post && n.Is("BlogPosting", "Article") {
			return true
		}
	}
	return slices.ContainsFunc(p.lines, func(l extract.Block) bool {
		return len(l.Text) <= len("ingredients:") && !l.Linked && strings.EqualFold(strings.TrimSuffix(l.Text, ":"), "ingredients")
	}) && (!hasMenu || len(p.addresses) == 0)
}
