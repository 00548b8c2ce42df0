package restaurant_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/politefetch/politefetch/extract/restaurant"
)

func link(href, text string) string { return fmt.Sprintf(`<li><a href="%s">%s</a></li>`, href, text) }

func TestV2_LinksAreSortedByKind(t *testing.T) {
	for _, c := range []struct{ href, text, want string }{
		{"https://www.toasttab.com/juniper-grill/v3", "", "ordering"},
		{"https://order.toasttab.com/online/juniper", "Get started", "ordering"},
		{"https://www.doordash.com/store/juniper-1/", "", "ordering"},
		{"https://juniper.square.site/", "Order pickup", "ordering"},
		{"https://juniper.square.site/s/order", "", "ordering"},
		{"https://eat.example/juniper", "ORDER NOW", "ordering"},
		{"https://eat.example/order-online/juniper", "Click here", "ordering"},
		{"https://www.clover.com/online-ordering/juniper", "", "ordering"},
		{"https://www.grubhub.com/restaurant/party-fowl/1", "", "ordering"},
		{home + "order", "Order online", "ordering"},
		{"https://www.toasttab.com/juniper-grill/giftcards", "Order now", ""},
		{"https://www.toasttab.com/juniper-grill/rewardsSignup", "", ""},
		{"https://www.toasttab.com/juniper-grill/marketing-signup", "", ""},
		{"https://pos.toasttab.com/", "Toast", ""},
		{"https://squareup.com/gift/ABC/order", "Order", ""},
		{"https://shop.example/cards", "Order gift cards", ""},
		{"https://shop.example/book", "Pre-order our book", ""},
		{"https://www.doordash.com/", "DoorDash", ""},
		{"https://www.opentable.com/r/juniper-austin", "", "reservations"},
		{"https://tables.toasttab.com/restaurants/1/findTime", "", "reservations"},
		{"https://www.yelp.com/reservations/juniper-austin", "", "reservations"},
		{"https://seats.example/juniper", "Book a table", "reservations"},
		{"https://www.exploretock.com/juniper", "Order takeout", "ordering"},
		{"https://www.opentable.com/gift-cards/juniper", "", ""},
		{"https://juniper.tripleseat.com/r/1", "Book now", ""},
		{"https://apps.apple.com/us/app/juniper/id1", "Order on our app", ""},
		{"https://www.facebook.com/p/Juniper-Grill-1000/", "", "social"},
		{"https://www.facebook.com/juniper/photos/", "", "social"},
		{"https://www.facebook.com/juniper/photos/1", "", ""},
		{"https://hotel.example/", "Reserve a room", ""},
		{"https://winery.example/", "Oak Hill Reserve Merlot", ""},
		{"https://www.google.com/maps/place/Juniper/@30.2,-97.7", mainSt, "maps"},
		{"https://maps.app.goo.gl/abc", "", "maps"},
		{"https://maps.apple.com/?address=12+Main+St", "", "maps"},
		{"https://g.page/juniper?share", "", "maps"},
		{"https://g.co/kgs/abc", mainSt, "maps"},
		{"https://www.google.com/search?q=juniper", "Reviews", ""},
		{"https://g.page/r/abc/review", "", ""},
		{"https://www.openstreetmap.org/copyright", "OpenStreetMap", ""},
		{"https://www.instagram.com/junipergrill/", "", "social"},
		{"https://m.facebook.com/profile.php?id=1", "", "social"},
		{"HTTPS://WWW.FACEBOOK.COM/Juniper", "", "social"},
		{"https://www.youtube.com/@juniper", "", "social"},
		{"https://www.facebook.com/sharer/sharer.php?u=x", "", ""},
		{"https://twitter.com/intent/tweet?text=x", "", ""},
		{"https://twitter.com/share?url=x", "", ""},
		{"https://www.instagram.com/p/abc/", "", ""},
		{"https://www.youtube.com/watch?v=abc", "", ""},
		{"https://www.facebook.com/wix", "", ""},
		{"https://www.facebook.com/", "", ""},
		{"https://www.instagram.com/pixelmesa", "Site by Pixel Mesa", ""},
		{"https://www.yelp.com/biz/juniper-austin", "", ""},
		{"https://files.example/takeout.pdf", "Takeout", ""},
		{"javascript:order()", "Order online", ""},
	} {
		links := mustExtract(t, page(details+link(c.href, c.text))).Links
		got := ""
		for kind, urls := range map[string][]string{"ordering": links.Ordering, "reservations": links.Reservations, "maps": links.Maps, "social": links.Social} {
			if len(urls) > 0 {
				got += kind
			}
		}
		if got != c.want {
			t.Errorf("%s (%q) is %q, want %q", c.href, c.text, got, c.want)
		}
	}
}

func TestProfileInProseCountsIfNamedByItsNetwork(t *testing.T) {
	r := mustExtract(t, page(details+`<p>The specials change each morning, and the chef posts them on <a href="https://instagram.com/jg512">Instagram</a>
		with pictures taken at <a href="https://instagram.com/oakfarm">Oak Farm</a>.</p>`))
	if want := []string{"https://instagram.com/jg512"}; !slices.Equal(r.Links.Social, want) {
		t.Errorf("got %q, want %q", r.Links.Social, want)
	}
}

func TestLinksStandOnce(t *testing.T) {
	r := mustExtract(t,
		page(details+link("https://instagram.com/juniper", "")+link("https://eat.example/?store=1", "Order")+link("https://eat.example/?store=2", "Order")),
		page(link("http://www.instagram.com/Juniper/?hl=en", "")+link("https://eat.example/?store=1&utm_source=site", "Order")))
	if len(r.Links.Social) != 1 || !slices.Equal(r.Links.Ordering, []string{"https://eat.example/?store=1", "https://eat.example/?store=2"}) {
		t.Errorf("got %+v", r.Links)
	}
}

func TestMarkupLinksFillMissingKinds(t *testing.T) {
	r := mustExtract(t, page(details+link("https://instagram.com/juniper", "")+jsonLD(`"@type":"Restaurant","sameAs":["https://twitter.com/old"],
		"acceptsReservations":"https://seats.example/j","hasMap":"javascript:map()","potentialAction":{"@type":"OrderAction","target":{"urlTemplate":"https://eat.example/j"}}`)))
	want := restaurant.Links{Ordering: []string{"https://eat.example/j"}, Reservations: []string{"https://seats.example/j"}, Social: []string{"https://instagram.com/juniper"}}
	if !reflect.DeepEqual(r.Links, want) {
		t.Errorf("got %+v, want %+v", r.Links, want)
	}
}
