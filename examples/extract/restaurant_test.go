package main

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/politefetch/politefetch/extract/restaurant"
)

func TestPagesOfOneSiteGiveOneRestaurant(t *testing.T) {
	inFolder(t, map[string]string{
		"home.html":    `<title>Juniper Grill</title><p>Open daily 11am-9pm</p>`,
		"contact.html": `<p>12 Main St, Austin, TX 78701</p>`,
		"parked.html":  `<h1>This domain is for sale</h1>`,
		"pages.tsv":    "juniper\thome.html\thttps://j.example/\njuniper\tcontact.html\thttps://j.example/contact\nparked\tparked.html\thttps://p.example/\n",
	})
	args := []string{"-kind", "restaurant", "-list", "pages.tsv"}
	if summary, stderr, status := call(t, args...); summary != "juniper ok|parked no_data" || status != 0 {
		t.Fatalf("got %q and status %d: %s", summary, status, stderr)
	}

	var out bytes.Buffer
	run(args, &out, &out)
	var first struct{ Restaurant restaurant.Restaurant }
	if err := json.NewDecoder(&out).Decode(&first); err != nil {
		t.Fatal(err)
	}
	if r := first.Restaurant; r.Name != "Juniper Grill" || len(r.Locations) != 1 || r.Locations[0].Street != "12 Main St" || len(r.Locations[0].Hours) != 7 {
		t.Errorf("got %+v", r)
	}
}
