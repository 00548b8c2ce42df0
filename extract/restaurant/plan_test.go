package restaurant_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

// visit follows a plan through a site, and returns the paths that it chose.
func visit(site map[string]string) string {
	var plan restaurant.Plan
	var paths []string
	for queue := []string{home}; len(queue) > 0; queue = queue[1:] {
		path := "/" + strings.TrimPrefix(queue[0], home)
		paths = append(paths, path)
		queue = append(queue, plan.Next(extract.NewDocument([]byte(site[path]+site["*"]), "", queue[0]))...)
	}
	return strings.Join(paths[1:], " ")
}

func TestV3_PlanChoosesContactAndLocations(t *testing.T) {
	var branches string
	for i := range 6 {
		branches += link(fmt.Sprintf("/locations/b%d", i), "Branch")
	}
	for name, c := range map[string]struct {
		site map[string]string
		want string
	}{
		"six pages at most": {map[string]string{"*": link("/", "Home") + link("/menu", "Menu") + link("/contact", "Contact") + link("/locations", "Locations"), "/locations": branches},
			"/contact /locations /locations/b0 /locations/b1 /locations/b2"},
		"branches from the home page": {map[string]string{"/": branches}, "/locations/b0 /locations/b1 /locations/b2"},
		"by text":                     {map[string]string{"/": link("/?page_id=7", "Get in touch") + link("/page2.html", "Hours &amp; Directions")}, "/?page_id=7 /page2.html"},
		"by path":                     {map[string]string{"/": link("/contact-us.php", "") + link("/find-us/", "")}, "/contact-us.php /find-us/"},
		"in Spanish":                  {map[string]string{"/": link("/c", "Contáctanos") + link("/u", "Ubicación")}, "/c /u"},
		"one page for both":           {map[string]string{"*": link("/contact#form", "Contact") + link("/contact/#map", "Location")}, "/contact"},
		"one of each":                 {map[string]string{"*": link("/hours", "Hours") + link("/locations", "Locations") + link("/catering/contact", "Contact") + link("/contact", "Contact") + link("/contact-2", "Contact")}, "/contact /locations"},
		"one location":                {map[string]string{"*": link("/location", "Location") + link("/our-location", "Our location") + link("/hours-location", "Hours &amp; Location")}, "/location"},
		"towns beside addresses": {map[string]string{"/": `<p>` + mainSt + `</p>` + link("/austin/", "Details") + `<p>` + elmRd + `</p>` + link("/waco-tx", "Details") + link("/our-story", "Story")},
			"/austin/ /waco-tx"},
		"a drop-down": {map[string]string{"/": `<ul><li><span>Locations</span><ul>` + link("/lakeside", "Lakeside") + link("/depot", "Depot") + `</ul></li>` + link("/chef", "Chef") + `</ul>`},
			"/lakeside /depot"},
		"a list with no addresses": {map[string]string{"*": "<nav>" + link("/locations", "Locations") + link("/chef", "Chef") + "</nav>", "/locations": "<main>" + link("/lakeside", "Lakeside") + link("/depot", "Depot") + "</main>"},
			"/locations /lakeside /depot"},
		"inside a branch": {map[string]string{"/": link("/locations/depot/menu", "Food") + link("/locations/depot/order", "") + link("/locations/search?zip=1", "Find") + link("/locations/depot", "")},
			"/locations/depot"},
		"tracked twice":      {map[string]string{"/": link("/locations/a", "A") + link("/locations/a/?utm_source=nav", "A") + link("/locations/page/2", "2")}, "/locations/a"},
		"a dot in the path":  {map[string]string{"/": link("/locations/st.-louis", "St. Louis")}, "/locations/st.-louis"},
		"named locations":    {map[string]string{"/": link("/a1", "Depot Location") + link("/b1", "Lakeside Location") + link("/map.html", "Map")}, "/map.html /a1 /b1"},
		"bare host and http": {map[string]string{"/": link("http://site.example/contact", "Contact")}, "/http://site.example/contact"},
	} {
		if got := visit(c.site); got != c.want {
			t.Errorf("%s: chose %q, want %q", name, got, c.want)
		}
	}
}

func TestV3_V6_V7_PlanChoosesNothingElse(t *testing.T) {
	html := link("/locations.pdf", "Locations") + link("/location-map.PNG", "Our location") + link("/contact.vcf", "Contact") + link("/contact.pages", "Contact") +
		`<a href="/contact-card" download>Contact</a><form action="/locations/search"><button>Locations</button></form>` +
		link("https://other.example/contact", "Contact") + link("https://order.site.example/locations", "Locations") + link("https://www.site.example:8443/contact", "Contact") +
		link("https://user:pw@www.site.example/contact", "Contact") + link("mailto:a@site.example", "Contact") + link("#contact", "Contact") + link("/index.html#locations", "Locations") +
		link("/login?next=/contact", "Contact") + link("/order/locations", "Locations") + link("/locations/depot", "Order online") + link("/happy-hours", "Happy Hours") +
		link("/get.php?file=map.pdf", "Directions") + link("/hours", "Hours") + link("/napa-this-fall", "Visit Napa") +
		link("/blog/our-new-location", "Our new location") + link("/careers", "Careers") + link("/store/hot-sauce", "Hot sauce")
	if got := visit(map[string]string{"/": html}); got != "" {
		t.Errorf("chose %q, want nothing", got)
	}
}
