package address_test

import (
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/address"
)

var texts = []struct{ text, want string }{
	{"12 Main St, Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St. Austin Texas 78701-1234", "12 Main St.|Austin|TX|78701-1234"},
	{"12 Main St\nSuite 4\nAustin, TX\n78701", "12 Main St, Suite 4|Austin|TX|78701"},
	{"12 Main St • Austin • TX • 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St - Austin, TX 78701 - (512) 555-0123", "12 Main St|Austin|TX|78701"},
	{"12 Main St / Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St.Austin, TX 78701", "12 Main St.|Austin|TX|78701"},
	{"12 Main StreetAustin, TX 78701", "12 Main Street|Austin|TX|78701"},
	{"12 Main St, Austin,TX78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St, Austin, TX 78701Phone", "12 Main St|Austin|TX|78701"},
	{"Address:12 Main St, Austin, TX 78701, USA", "12 Main St|Austin|TX|78701"},
	{"📍12 Main St, Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St, Austin, TX, United States, 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St, Austin 78701", "12 Main St|Austin||78701"},
	{"Find us at 12 Main Street in Austin, Texas.", "12 Main Street|Austin|TX|"},
	{"We are at 12 Main Street in historic downtown Bastrop, TX 78602.", "12 Main Street|Bastrop|TX|78602"},
	{"12 Main St (at Elm), Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 W 21st St (between 5th & 6th Ave)\nNew York, NY 10010", "12 W 21st St|New York|NY|10010"},
	{"12 Spring St at Mott St, New York, NY 10012", "12 Spring St|New York|NY|10012"},
	{"12 Main St\nP.O. Box 7\nAustin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St\nInside the Old Mill\nAustin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St #B-4 Austin TX 78701", "12 Main St #B-4|Austin|TX|78701"},
	{"12 Main St, 2nd Floor, Austin, TX 78701", "12 Main St, 2nd Floor|Austin|TX|78701"},
	{"12 Main St, Lower Level, Austin, TX 78701", "12 Main St, Lower Level|Austin|TX|78701"},
	{"12 Main St Suites A & B, Austin, TX 78701", "12 Main St Suites A & B|Austin|TX|78701"},
	{"37-12 31st Ave, Astoria, N.Y. 11103", "37-12 31st Ave|Astoria|NY|11103"},
	{"One Ferry Building, San Francisco, Calif. 94111", "One Ferry Building|San Francisco|CA|94111"},
	{"N88W1650 Main St, Menomonee Falls, WI 53051", "N88W1650 Main St|Menomonee Falls|WI|53051"},
	{"N88 W1650 Main St Menomonee Falls WI 53051", "N88 W1650 Main St|Menomonee Falls|WI|53051"},
	{"12 Main St\nDowntown Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"Visit us at 12 Main Street.", "12 Main Street|||"},
	{"S12 Silk Road Noodles", ""},
	{"12 1/2 Elm Ave St Louis MO 63119", "12 1/2 Elm Ave|St Louis|MO|63119"},
	{"12 St. Charles Ave New Orleans, LA 70130", "12 St. Charles Ave|New Orleans|LA|70130"},
	{"12 Court St Brooklyn NY 11201", "12 Court St|Brooklyn|NY|11201"},
	{"12 Avenue A New York NY 10009", "12 Avenue A|New York|NY|10009"},
	{"1200 Avenue of the Americas, New York, NY 10036", "1200 Avenue of the Americas|New York|NY|10036"},
	{"12 Elm St NE Washington DC 20002", "12 Elm St NE|Washington|DC|20002"},
	{"12 Elm St, Port Washington, NY", "12 Elm St|Port Washington|NY|"},
	{"12 Washington Ave, Seattle, Washington", "12 Washington Ave|Seattle|WA|"},
	{"12 Elm Ct Hartford CT 06103", "12 Elm Ct|Hartford|CT|06103"},
	{"850 US-1, Key Largo, FL 33037", "850 US-1|Key Largo|FL|33037"},
	{"850 TX-71 Bastrop, TX 78602", "850 TX-71|Bastrop|TX|78602"},
	{"850 E 2100 S Salt Lake City, UT 84106", "850 E 2100 S|Salt Lake City|UT|84106"},
	{"850 W 8 Mile Rd, Ferndale, MI 48220", "850 W 8 Mile Rd|Ferndale|MI|48220"},
	{"850 Town and Country Blvd, Houston, TX 77024", "850 Town and Country Blvd|Houston|TX|77024"},
	{"850 Dr. Martin Luther King Jr. Blvd, Tampa, FL 33603", "850 Dr. Martin Luther King Jr. Blvd|Tampa|FL|33603"},
	{"850 Elm St, Winston-Salem, NC 27101", "850 Elm St|Winston-Salem|NC|27101"},
	{"850 Elm St, Coeur d'Alene, ID 83814", "850 Elm St|Coeur d'Alene|ID|83814"},
	{"850 Elm St, Put In Bay, OH 43456", "850 Elm St|Put In Bay|OH|43456"},
	{"850 Elm St, Truth or Consequences, NM 87901", "850 Elm St|Truth or Consequences|NM|87901"},
	{"75-5770 Alii Dr, Kailua-Kona, HI 96740", "75-5770 Alii Dr|Kailua-Kona|HI|96740"},
	{"512-555-0123 12 Main St, Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"(512) 555-0123, 12 Main St, Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"Call 512 555 0123 Oak Diner, Austin, TX", ""},
	{"© 2024 Oak Place · 12 Main St, Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"Bistro 44\n12 Main St\nAustin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"44 North Grill\n12 Main St\nAustin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St\nAustin, TX\n12345 Elm Rd\nWaco, TX", "12 Main St|Austin|TX|; 12345 Elm Rd|Waco|TX|"},
	{"12 Main St, Austin, TX 78701 9 Elm Rd, Waco, TX 76701", "12 Main St|Austin|TX|78701; 9 Elm Rd|Waco|TX|76701"},
	{"12 main st, austin tx", "12 main st|austin|TX|"},
	{"12 Main St, Ste. #200, Austin, Tx. 78701", "12 Main St, Ste. #200|Austin|TX|78701"},
	{"12 Main St, Austin, TX - 78701", "12 Main St|Austin|TX|78701"},
	{"12 Main St.,Austin,TX.78701", "12 Main St.|Austin|TX|78701"},
	{"12 Main St. - Suite 4 - Austin, TX 78701", "12 Main St., Suite 4|Austin|TX|78701"},
	{"12-B Main St, Austin, TX 78701", "12-B Main St|Austin|TX|78701"},
	{"12 & 14 Main St, Austin, TX 78701", "14 Main St|Austin|TX|78701"},
	{"12 N. Central Expy. Suite 100 Plano, TX 75074", "12 N. Central Expy. Suite 100|Plano|TX|75074"},
	{"4500 S Interstate 35 Frontage Rd, Austin, TX 78745", "4500 S Interstate 35 Frontage Rd|Austin|TX|78745"},
	{"4500 W Hwy 290 Bldg 2, Austin, TX 78745", "4500 W Hwy 290 Bldg 2|Austin|TX|78745"},
	{"4500 N Loop 1604 W #101, San Antonio, TX 78249", "4500 N Loop 1604 W #101|San Antonio|TX|78249"},
	{"4500 Ranch Road 620 N, Austin, TX 78732", "4500 Ranch Road 620 N|Austin|TX|78732"},
	{"4500 NW 36 St, Miami, FL 33166", "4500 NW 36 St|Miami|FL|33166"},
	{"4500 S. La Brea, Los Angeles, CA 90036", "4500 S. La Brea|Los Angeles|CA|90036"},
	{"4500 El Camino Real Palo Alto, CA 94306", "4500 El Camino Real|Palo Alto|CA|94306"},
	{"4500 Pacific Coast Hwy Long Beach, CA 90804", "4500 Pacific Coast Hwy|Long Beach|CA|90804"},
	{"4500 Park Road Charlotte NC 28209", "4500 Park Road|Charlotte|NC|28209"},
	{"4500 South Blvd Charlotte, NC 28209", "4500 South Blvd|Charlotte|NC|28209"},
	{"4500 Market St Shops at Oak Hill, Austin, TX 78745", "4500 Market St|Austin|TX|78745"},
	{"45 Shops at Legacy Dr, Plano, TX 75024", "45 Shops at Legacy Dr|Plano|TX|75024"},
	{"45 Elm St, Washington, D.C. 20001", "45 Elm St|Washington|DC|20001"},
	{"45 Elm St\nBrooklyn, New York\n11201", "45 Elm St|Brooklyn|NY|11201"},
	{"45 Bleecker St NYC 10012", "45 Bleecker St|NYC||10012"},
	{"45 Elm St, La Jolla, CA", "45 Elm St|La Jolla|CA|"},
	{"45 Elm St, Indiana, PA 15701", "45 Elm St|Indiana|PA|15701"},
	{"45 Elm St, State College, PA 16801", "45 Elm St|State College|PA|16801"},
	{"45 Elm St, Bay City, MI 48708", "45 Elm St|Bay City|MI|48708"},
	{"45 Elm St Bay St. Louis MS 39520", "45 Elm St|Bay St. Louis|MS|39520"},
	{"12 Main Street, Seattle", "12 Main Street|Seattle||"},
	{"12 Main St\nSan Francisco\n415-555-0123", "12 Main St|||"},
	{"12 Main St\n512-555-0123\nAustin, TX 78701", "12 Main St|||"},
	{"Downtown: 10 Pine St (206) 555-0101", "10 Pine St|||"},
	{"8000 Coit Rd, Plano, TX-75025", "8000 Coit Rd|Plano|TX|75025"},
	{"23 Palm Ave, Honolulu, Hawaiʻi 96815", "23 Palm Ave|Honolulu|HI|96815"},
	{"3400 Sunset Blvd LA 90026", "3400 Sunset Blvd|LA||90026"},
	{"12 Main St I Austin, TX 78701", "12 Main St|Austin|TX|78701"},
	{"12 Avenue I Austin, TX 78701", "12 Avenue I|Austin|TX|78701"},
	{"Visit us at One Ocean Drive, Miami, FL 33139", "One Ocean Drive|Miami|FL|33139"},
	{"Harbor House • One Long Wharf • Newport • RI • 02840", "One Long Wharf|Newport|RI|02840"},

	{"Near the Capital One Arena, Washington, DC 20004", ""},
	{"P.O. Box 212, Carmen, ID 83462", ""},
	{"PO Box 212 Carmen, ID 83462", ""},
	{"3 Street Tacos", ""},
	{"3 Pork Street Tacos", ""},
	{"Only a 5 minute drive from Austin, TX", ""},
	{"2019 Pinot Noir, Willamette Valley, OR", ""},
	{"12 Stone IPA, Escondido, CA", ""},
	{"7 Founders All Day IPA\nGrand Rapids, MI", ""},
	{"© 2014 Oak House, Seattle, WA", ""},
	{"Top 10 Restaurants, Austin, TX", ""},
	{"10 Buffalo Wings, Celery, Ranch or Blue Cheese", ""},
	{"2 Eggs Your Way", ""},
}

func TestFind(t *testing.T) {
	for _, c := range texts {
		var found []string
		for _, m := range address.Find(c.text, 10) {
			found = append(found, strings.Join([]string{m.Street, m.City, m.Region, m.PostalCode}, "|"))
		}
		if got := strings.Join(found, "; "); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestStreetsAreSameHoweverSpelled(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{"12 North Main Street, Suite 4", "12 N. Main St #4", true},
		{"12 Main St", "12 Main St Ste 4", true},
		{"12 Main St Unit B-4", "12 Main St #B4", true},
		{"12 W First Avenue", "12 West 1st Ave", true},
		{"12 St. Mary's Rd", "12 Saint Marys Road", true},
		{"12 E North St", "12 East North Street", true},
		{"12 Broadway", "12 Broadway St", true},
		{"12 Park Ave", "12 Park Avenue", true},
		{"One Elm Plaza", "1 Elm Plz", true},
		{"850 Highway 71", "850 Hwy. 71", true},
		{"850 US-1", "850 US Highway 1", true},
		{"850 State Route 9", "850 Rt 9", true},
		{"12 W 21st St", "12 West Twenty-First Street", true},
		{"12 W 14th St", "12 W Fourteenth St", true},
		{"12 Main St #4", "Suite 4, 12 Main St", true},
		{"12 Main St", "12 Main St (at Elm)", true},
		{"850 Highway 71", "850 Highway 17", false},
		{"12 Main St", "14 Main St", false},
		{"12 Main St", "12 Main Ave", false},
		{"12 N Main St", "12 S Main St", false},
		{"12 Main St Ste 4", "12 Main St Ste 5", false},
		{"12 Main St", "12 Maple St", false},
		{"12 W 21st St", "12 W 22nd St", false},
	} {
		a, b := address.ParseStreet(c.a), address.ParseStreet(c.b)
		if a.Same(b) != c.same || b.Same(a) != c.same {
			t.Errorf("%q and %q: same = %v, want %v (%+v, %+v)", c.a, c.b, !c.same, c.same, a, b)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range texts {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		address.Parse(text)
		address.ParseStreet(text)
		end := 0
		for _, m := range address.Find(text, 10) {
			if m.Start < end || m.End <= m.Start || m.End > len(text) || m.Street == "" {
				t.Fatalf("%q gives %+v", text, m)
			}
			end = m.End
		}
	})
}
