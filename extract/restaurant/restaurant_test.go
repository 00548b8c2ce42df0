package restaurant_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

const home = "https://www.site.example/"

// docs makes the pages of a site: the home page, then /1, /2 and so on.
func docs(pages ...string) []*extract.Document {
	all := make([]*extract.Document, len(pages))
	for i, page := range pages {
		url := home
		if i > 0 {
			url += fmt.Sprint(i)
		}
		all[i] = extract.NewDocument([]byte(page), "", url)
	}
	return all
}

// page is a restaurant's page with the given body.
func page(body string) string {
	return `<title>Juniper Grill</title><nav><a href="/menu">Menu</a></nav>` + body
}

func jsonLD(properties string) string {
	return `<script type="application/ld+json">{"@context":"https://schema.org",` + properties + `}</script>`
}

func mustExtract(t *testing.T, pages ...string) *restaurant.Restaurant {
	t.Helper()
	r, err := restaurant.Extract(docs(pages...)...)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// summary writes each location on a line: address | phone | hours.
func summary(r *restaurant.Restaurant) string {
	var lines []string
	for _, l := range r.Locations {
		where := strings.Join(strings.Fields(l.Street+" "+l.City+" "+l.Region+" "+l.PostalCode), " ")
		lines = append(lines, strings.TrimSpace(where+" | "+strings.TrimPrefix(l.Phone, "+1")+" | "+l.Hours.String()))
	}
	return strings.Join(lines, "\n")
}

// A layout is a site and the summary that it should give.
type layout struct {
	name  string
	pages []string
	want  string
}

func one(body string) []string { return []string{page(body)} }

func checkLayouts(t *testing.T, layouts []layout) {
	t.Helper()
	for _, c := range layouts {
		t.Run(c.name, func(t *testing.T) {
			if got := summary(mustExtract(t, c.pages...)); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestEachValueNamesItsPageAndStrategy(t *testing.T) {
	r := mustExtract(t,
		jsonLD(`"@type":"Restaurant","name":"Juniper Grill","description":"Wood-fired food, all year.","openingHours":"Mo-Su 11:00-21:00"`)+
			`<p>12 Main St, Austin, TX</p><a href="https://resy.com/cities/atx/juniper">Book</a>`,
		`<p>Hours: Tue-Sun 11am-9pm</p><div itemscope itemtype="https://schema.org/Restaurant"><meta itemprop="telephone" content="512-555-0123">
		<meta itemprop="address" content="12 Main Street, Austin, TX 78701"></div>`)
	markup, text := restaurant.Source{Page: home, Strategy: "json-ld"}, restaurant.Source{Page: home, Strategy: "text"}
	innerText, innerMarkup := restaurant.Source{Page: home + "1", Strategy: "text"}, restaurant.Source{Page: home + "1", Strategy: "microdata"}
	if want := (map[string]restaurant.Source{"name": markup, "description": markup, "https://resy.com/cities/atx/juniper": text}); !reflect.DeepEqual(r.Sources, want) {
		t.Errorf("got %v, want %v", r.Sources, want)
	}
	want := map[string]restaurant.Source{
		"street": text, "city": text, "region": text, "postal_code": innerMarkup, "phone": innerMarkup, "mon": markup,
		"tue": innerText, "wed": innerText, "thu": innerText, "fri": innerText, "sat": innerText, "sun": innerText,
	}
	if got := r.Locations[0].Sources; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJSONRoundTrip(t *testing.T) {
	r := mustExtract(t, page(`<p>12 Main St, Austin, TX 78701</p><p>Hours: Mon closed, Tue 11-2:30 and 5pm-1am, Sun noon-midnight</p>`))
	text, err := json.Marshal(r)
	const hours = `"hours":{"mon":[],"tue":[["11:00","14:30"],["17:00","01:00"]],"sun":[["12:00","24:00"]]}`
	if err != nil || !strings.Contains(string(text), hours) {
		t.Fatalf("got %s, %v; want it to hold %s", text, err, hours)
	}
	var back restaurant.Restaurant
	if err := json.Unmarshal(text, &back); err != nil || !reflect.DeepEqual(&back, r) {
		t.Errorf("read back %+v, %v; want %+v", back, err, r)
	}
	if err := json.Unmarshal([]byte(`{"funday":[]}`), new(restaurant.Hours)); err == nil {
		t.Error("an unknown day is no error")
	}
}

func TestOwnStrategies(t *testing.T) {
	pages := docs(page(`<p>12 Main St, Austin, TX 78701</p><p>512-555-0123</p><p>Open daily 11am-9pm</p>`))
	own := func(r *restaurant.Restaurant, err error) []extract.Strategy[*restaurant.Restaurant] {
		return []extract.Strategy[*restaurant.Restaurant]{{Name: "mine", Read: func(*extract.Document) (*restaurant.Restaurant, error) { return r, err }}}
	}
	r, err := restaurant.ExtractWith(own(&restaurant.Restaurant{
		Name: "Juniper", Locations: []restaurant.Location{{Phone: "512-555-0199"}}, Links: restaurant.Links{Maps: []string{"https://m.example/1"}},
	}, nil), pages...)
	if err != nil {
		t.Fatal(err)
	}
	if want := "12 Main St Austin TX 78701 | 5125550199 | Mo-Su 11:00-21:00"; summary(r) != want || r.Name != "Juniper" ||
		r.Locations[0].Sources["phone"].Strategy != "mine" || len(r.Links.Maps) != 1 {
		t.Errorf("got %+v, want Juniper at %s, with a map", r, want)
	}
	if r, err := restaurant.ExtractWith(own(nil, extract.ErrNoData), pages...); err != nil || r.Name != "Juniper Grill" {
		t.Errorf("after a strategy with no data: %+v, %v", r, err)
	}
	broken := errors.New("broken")
	if _, err := restaurant.ExtractWith(own(nil, broken), pages...); !errors.Is(err, broken) {
		t.Errorf("err = %v, want the strategy's", err)
	}
}

func TestOtherSitesAreNoData(t *testing.T) {
	const office = `<footer>600 Ledger St, Denver, CO 80202 · (303) 555-0107 · Mon-Fri 9am-5pm</footer>`
	for name, html := range map[string]string{
		"empty":        "",
		"app shell":    `<title>Juniper Grill</title><div id="root"></div><script src="/app.js"></script>`,
		"for sale":     `<title>Juniper Grill</title><h1>site.example is for sale</h1><p>Perfect for a restaurant or a bar.</p>` + office,
		"make offer":   `<title>Pizza, Pasta</title><p>Interested in this restaurant domain? Make an offer today.</p>` + office,
		"parked":       `<title>site.example</title><p>This web page is parked, courtesy of Namecrate.</p><a href="/r">Pizza delivery</a>` + office,
		"lapsed":       `<title>Juniper Grill</title><p>The registration of site.example expired on May 1. Renew it now.</p>` + office,
		"available":    `<title>Juniper Grill</title><h1>Site.example is available!</h1><p>Own this premium name for $88 a month.</p>` + office,
		"at auction":   `<title>Juniper Grill</title><h1>site.example</h1><p>Place a bid.</p><p>Our brokers can help your pizza place.</p>` + office,
		"on offer":     `<title>Juniper Bistro</title><p>The owner of this name is accepting offers.</p><p>Pizza, tacos</p>` + office,
		"just bought":  `<title>Juniper Grill</title><p>Recently registered with Namecrate.</p><p>Pizza, tacos</p>` + office,
		"kitchens":     `<title>Oak Kitchen and Bath</title><a href="/q">Get a quote</a><a href="/s">Showroom</a><p>A bar for your patio.</p>` + office,
		"stale markup": jsonLD(`"@type":"Restaurant","name":"Juniper Grill","telephone":"512-555-0123"`) + `<h1>Buy this domain</h1>`,
		"vendor": `<title>Restaurant POS and online ordering software</title><a href="/pricing">Pricing</a><a href="/demo">Book a demo</a>
			<p>For every pizza place, cafe and bar.</p>` + office,
		"a broker's card": `<title>Contact | Namecrate</title><p>Ask a broker.</p><p>600 Ledger St, Denver, CO 80202 · (303) 555-0107</p>`,
		"a salon's card":  `<title>Oak Salon</title><a href="https://instagram.com/oak">Instagram</a><p>600 Ledger St, Denver, CO 80202</p>`,
		"dentist":         `<title>Oak Family Dental</title><a href="/new">New patients</a><p>Closed for lunch at noon.</p>` + office,
		"florist":         `<title>Petal and Stem</title><p>Bouquets and wedding flowers, delivered.</p>` + office,
		"supplier":        `<title>Restaurant Equipment and Supplies</title><p>Ovens for your kitchen, stools for your bar.</p>` + office,
		"review": jsonLD(`"@type":"NewsArticle","headline":"Juniper Grill"`) + `<title>Review: Juniper Grill | The Courier</title>
			<a href="/ads">Advertise</a><a href="/obits">Obituaries</a><p>Dinner was good.</p><p>12 Main St, Austin, TX 78701; 512-555-0123</p>
			<p>Hours: Tue-Sun 5-10pm</p>`,
		"round-up": `<title>The 3 Best Restaurants in Austin</title><p>By the editors. Where to eat tacos, pizza and sushi.</p>
			<h2>Casa Uno</h2><p>1 Oak St, Austin, TX 78701</p><h2>Due</h2><p>2 Elm St, Austin, TX 78702</p><h2>San</h2><p>3 Ash St, Austin, TX 78703</p>`,
		"recipe": `<title>Pizza dough | Test Kitchen</title><h2>Ingredients</h2><p>Flour, for bread or pizza at dinner</p><p>600 Ledger St, Denver, CO 80202</p>`,
	} {
		if r, err := restaurant.Extract(docs(html)...); !errors.Is(err, extract.ErrNoData) {
			t.Errorf("%s: got %+v, %v; want ErrNoData", name, r, err)
		}
	}
	if _, err := restaurant.Extract(nil, nil); !errors.Is(err, extract.ErrNoData) {
		t.Errorf("no pages: err = %v, want ErrNoData", err)
	}
}

func TestRecipesDoNotMakeABakerysOwnSiteABlog(t *testing.T) {
	html := []byte(`<title>Juniper Bakery</title><a href="/r">Recipes</a> <a href="/f">Forums</a><h3>Ingredients</h3><p>Only organic flour.</p>
		<p>12 Main St, Austin, TX 78701</p><p>512-555-0123</p><p>Open daily 7am-3pm</p>`)
	if _, err := restaurant.Extract(extract.NewDocument(html, "", "https://juniper.example/")); err != nil {
		t.Errorf("on its own domain: %v", err)
	}
	if _, err := restaurant.Extract(extract.NewDocument(html, "", "https://courier.example/")); !errors.Is(err, extract.ErrNoData) {
		t.Errorf("on another: err = %v, want ErrNoData", err)
	}
}

func TestSparseRestaurantsAreKept(t *testing.T) {
	for name, html := range map[string]string{
		"no word for food": `<title>Juniper</title><p>12 Main St, Austin, TX 78701</p><p>Wed-Sun 5pm-11pm</p><a href="/reserve">Reservations</a>`,
		"menu page":        `<title>Dinner | Juniper</title><a href="/drinks">Drink menu</a><p>Oysters, pasta, steak, salads and desserts</p>`,
		"business card":    `<title>Juniper</title><a href="https://instagram.com/juniper">Instagram</a><p>12 Main St, Austin, TX 78701</p>`,
		"contact page":     `<title>Contact | Juniper</title><p>12 Main St, Austin, TX 78701</p><p>512-555-0123</p>`,
		"links to food":    `<title>Juniper</title><a href="/food">Food</a> <a href="/drinks">Drinks</a>`,
		"prices":           `<title>Dinner - Juniper</title>` + strings.Repeat(`<p>Roast chicken, fries 26</p>`, 8),
		"at a mall":        page(`<p>12 Main St, Austin, TX 78701</p><p>Purchase tickets for our dinner at the Domain</p>`),
		"signed up":        page(`<p>12 Main St, Austin, TX 78701</p><p>Your account has been created.</p>`),
		"credit":           page(`<p>12 Main St, Austin, TX 78701</p><a href="https://v.example">Powered by Tab POS Software</a>`),
		"sells things":     page(`<p>12 Main St, Austin, TX 78701</p><p>Gift cards are for sale at the bar. Buy now!</p>`),
		"at the Domain":    page(`<p>12 Domain Dr, Austin, TX 78701</p><p>Gift cards are for sale at the bar. Open daily 11am-9pm.</p>`),
		"on Church Street": `<title>Juniper Church Street Cafe</title><p>12 Church St, Austin, TX 78701</p><p>512-555-0123</p>`,
		"with a blog":      jsonLD(`"@type":"NewsArticle"`) + page(`<a href="/recipes">Recipes</a><p>12 Main St, Austin, TX 78701</p>`),
	} {
		if r, err := restaurant.Extract(docs(html)...); err != nil || !strings.HasPrefix(r.Name, "Juniper") {
			t.Errorf("%s: got %+v, %v", name, r, err)
		}
	}
}
