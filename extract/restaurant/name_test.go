package restaurant_test

import (
	"testing"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

const details = `<p>Dinner and cocktails</p><p>` + mainSt + `</p><p>Open daily 11am-9pm</p>`

func TestName(t *testing.T) {
	siteName := func(name string) string { return `<meta property="og:site_name" content="` + name + `">` }
	for _, c := range []struct{ host, html, want string }{
		{"site", `<title>Home | Juniper Table</title>`, "Juniper Table"},
		{"site", `<title>Best Italian Restaurant in Austin, TX | Juniper Table | Pizza Near Me</title>`, "Juniper Table"},
		{"site", `<title>Austin's Finest Steakhouse - Juniper Table</title>`, "Juniper Table"},
		{"junipertable", `<title>Wood Smoke and Good Company — Juniper Table</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table - Wood Smoke and Good Company</title>`, "Juniper Table"},
		{"site", `<title>Welcome to Juniper Table!</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table Austin TX</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table, Austin, Texas</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table-Austin-TX</title>`, "Juniper Table"},
		{"site", `<title>::: Juniper Table :::</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table Menu</title>`, "Juniper Table"},
		{"site", `<title>Juniper Table | Order Online | 12 Main St</title>`, "Juniper Table"},
		{"site", `<title>St. Juniper's Bar &amp; Grill</title>`, "St. Juniper's Bar & Grill"},
		{"site", `<title>Dinner in Paradise Cafe</title><h1>Dinner in Paradise Cafe</h1>`, "Dinner in Paradise Cafe"},
		{"site", `<title>Chick-n-Rice</title>`, "Chick-n-Rice"},
		{"site", `<title>Thai Kitchen</title><h1>Thai Kitchen</h1>`, "Thai Kitchen"},
		{"thaikitchen", `<title>Thai Kitchen | Noodles Made Daily</title>`, "Thai Kitchen"},
		{"site", `<title>Austin Grill | Home</title><p>© 2024 Austin Grill</p>`, "Austin Grill"},
		{"site", `<title>Home</title><img class="logo" alt="Juniper Table logo">`, "Juniper Table"},
		{"site", `<title>Home</title><a href="/"><img alt="Juniper Table"></a>`, "Juniper Table"},
		{"site", `<title>Home</title><img alt="Yelp logo"><img alt="Juniper Table logo">`, "Juniper Table"},
		{"site", `<title>Handmade Pasta and Live Music | Juniper Table</title>`, "Juniper Table"},
		{"site", `<title>Where friends gather | Juniper Table</title>`, "Juniper Table"},
		{"site", `<title>Home</title><h1>Juniper Table</h1><p>© 2024 Oakline Hospitality</p>`, "Juniper Table"},
		{"site", `<title>Home</title><p>Hungry Yet</p><p>` + mainSt + `</p>`, ""},
		{"site", `<title>Juniper Grill | The Alder Hotel</title><h1>Juniper Grill</h1><p>© 2024 The Alder Hotel</p>`, "Juniper Grill"},
		{"site", `<title>Untitled</title><b>Juniper Grill</b><p>Since 1982</p><p>Dine in</p>`, "Juniper Grill"},
		{"site", `<title>Happy Hour | Juniper</title><h1>Happy Hour</h1>`, "Juniper"},
		{"site", `<title>Private Dining | Juniper</title><h1>Private Dining</h1>`, "Juniper"},
		{"site", `<title>Juniper Table Locations</title>`, "Juniper Table"},
		{"site", `<title>Untitled Document</title><p>Copyright © 2009-2024 Juniper Table, LLC. All rights reserved.</p>`, "Juniper Table"},
		{"site", `<title>Home</title><p>© 2024 Mr. Juniper's. All rights reserved.</p>`, "Mr. Juniper's"},
		{"site", `<title>JUNIPER TABLE</title><p>Juniper Table © 2024</p>`, "Juniper Table"},
		{"site", `<title>Juniper Table</title><p>© 2024 Oakline Hospitality Group</p>`, "Juniper Table"},
		{"junipertable", `<title>HOME | junipertable</title>` + siteName("junipertable") + `<h1>Juniper Table</h1>`, "Juniper Table"},
		{"junipertable", `<title>Home | My Site 3</title>` + siteName("My Site 3") + `<h2>Juniper Table</h2>`, "Juniper Table"},
		{"junipertable", `<title>Home</title><p>At Juniper Table we cook over oak.</p>`, "Juniper Table"},
		{"junipertable", `<title>www.junipertable.com</title><h1>Juniper Table</h1>`, "Juniper Table"},
		{"junipertable", `<title>Juniper Table</title>` + jsonLD(`"@type":"Organization","name":"Oakline Holdings LLC"`), "Juniper Table"},
		{"junipertable", `<title>Juniper Table</title><h1>Juniper Table</h1>` + jsonLD(`"@type":"Restaurant","name":"Foodie Theme"`), "Juniper Table"},
		{"juniper", `<title>Home | juniper</title><p>©2023 by Juniper Table</p>`, "Juniper Table"},
		{"juniperatx", `<title>The Best Smoke & Fire</title><p>At Juniper, we cook over oak.</p>`, "Juniper"},
		{"site", `<title>Juniper Table</title><p>© 2024 Slice</p>` + jsonLD(`"@type":"Organization","name":"Slice"`), "Juniper Table"},
		{"slice", `<title>Pizza by the piece</title><p>© 2024 Slice</p>`, "Slice"},
		{"juniperaustin", `<title>Juniper | Austin</title>` + jsonLD(`"@type":"Restaurant","name":"Juniper Table"`) + `<p>© Juniper Table</p>`, "Juniper Table"},
	} {
		r, err := restaurant.Extract(extract.NewDocument([]byte(c.html+details), "", "https://www."+c.host+".example/"))
		if err != nil {
			t.Errorf("%s: %v", c.html, err)
		} else if r.Name != c.want {
			t.Errorf("%s gives %q, want %q", c.html, r.Name, c.want)
		}
	}
}

func TestDescription(t *testing.T) {
	const (
		meta      = `<meta name="description" content="Oak-fired food &amp; cider.">`
		paragraph = "We cook over oak in a former hardware store, and bake our own bread."
	)
	for html, want := range map[string]string{
		meta + jsonLD(`"@type":"Restaurant","description":"<p>A small grill downtown.</p>"`): "A small grill downtown.",
		meta + "<p>" + paragraph + "</p>": "Oak-fired food & cider.",
		`<meta name="description" content="Just another WordPress site"><p>This site uses cookies so that we can count who comes to visit it.</p><p>` + paragraph: paragraph,
		"": "",
	} {
		if got := mustExtract(t, page(html+details)).Description; got != want {
			t.Errorf("%s gives %q, want %q", html, got, want)
		}
	}
}
