package restaurant_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/extract/restaurant"
)

// verdicts writes a comparison's verdicts in order: = for same, ! for
// different, ? for not stated, + for not listed and - for not checked.
func verdicts(c restaurant.Comparison) string {
	marks := map[restaurant.Verdict]string{restaurant.Same: "=", restaurant.Different: "!", restaurant.NotStated: "?", restaurant.NotListed: "+", restaurant.NotChecked: "-"}
	var all string
	for _, f := range c.Findings {
		all += marks[f.Verdict]
	}
	return all
}

func TestCompare(t *testing.T) {
	r := mustExtract(t, page(`<p>12 N Main St, Suite 4, St. Louis, MO 63101-1234</p><p>(314) 555-0123</p><p>Hours: Tue-Sat 11am-2pm, 2pm-9pm. Closed Monday</p>`))
	type listing = restaurant.Listing
	for name, c := range map[string]struct {
		listing listing
		want    string
	}{
		"other spellings": {listing{
			Name: "The JUNIPER Grill, LLC", Street: "12 North Main Street #4", City: "Saint Louis", Region: "Missouri", PostalCode: "63101",
			Phone: "+1 314.555.0123", Hours: restaurant.ParseHours("Tu-Sa 11:00-21:00"),
		}, "======="},
		"all different": {listing{
			Name: "Cedar Grill", Street: "14 N Main St", City: "Clayton", Region: "IL", PostalCode: "63105", Phone: "314-555-0124",
			Hours: restaurant.ParseHours("Mon-Sat 11am-9pm"),
		}, "!!!!!!!"},
		"empty":                   {listing{}, "+++++++"},
		"address in one":          {listing{Street: "12 N. Main St., St Louis, MO 63101"}, "+====++"},
		"shorter name":            {listing{Name: "Juniper"}, "=++++++"},
		"name with its town":      {listing{Name: "Juniper Grill - St. Louis"}, "=++++++"},
		"only the kind of place":  {listing{Name: "Grill"}, "!++++++"},
		"another kind of place":   {listing{Name: "Juniper Bakery"}, "!++++++"},
		"another suite":           {listing{Street: "12 N Main St Ste 5"}, "+!+++++"},
		"no number at all":        {listing{Phone: "555-0123"}, "+++++!+"},
		"two numbers":             {listing{Phone: "314-555-0199 / 314-555-0123"}, "+++++=+"},
		"state beside the city":   {listing{City: "St. Louis, MO"}, "++==+++"},
		"wide characters":         {listing{PostalCode: "６３１０１"}, "++++=++"},
		"name spelled otherwise":  {listing{Name: "Juniper Grille"}, "=++++++"},
		"a day the site omits":    {listing{Hours: restaurant.ParseHours("Sun 11am-9pm")}, "++++++?"},
		"spans in another order":  {listing{Hours: restaurant.Hours{time.Friday: {{"14:00", "21:00"}, {"11:00", "14:00"}}}}, "++++++="},
		"closed where it is open": {listing{Hours: restaurant.Hours{time.Friday: {}}}, "++++++!"},
	} {
		if got := verdicts(restaurant.Compare(c.listing, r)); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
	if c := restaurant.Compare(listing{Name: "Juniper", Street: "12 Main St"}, nil); verdicts(c) != "-------" || c.Location != -1 {
		t.Errorf("with no site: %+v", c)
	}

	got := restaurant.Compare(listing{Hours: restaurant.ParseHours("Mon-Sat 11am-9pm")}, r).Differences()
	want := []restaurant.Finding{{
		Field: "hours", Verdict: restaurant.Different, Listed: "Mo 11:00-21:00", Found: "Mo closed", Source: restaurant.Source{Page: home, Strategy: "text"},
	}}
	if !slices.Equal(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCompareChoosesAmongLocations(t *testing.T) {
	r := mustExtract(t, page(`<p>`+mainSt+`, 512-555-0123</p><p>`+elmRd+`, 254-555-0168</p><p>7 Oak St, Austin, TX 78704, 512-555-0177</p>`))
	for name, c := range map[string]struct {
		listing  restaurant.Listing
		location int
		want     string
	}{
		"by street":        {restaurant.Listing{Street: "900 Elm Road", Phone: "512-555-0123"}, 1, "+=+++!?"},
		"moved":            {restaurant.Listing{Street: "1 Ash St", City: "Austin", Phone: "512-555-0177"}, 2, "+!=++=?"},
		"two in that town": {restaurant.Listing{Street: "1 Ash St", City: "Austin"}, -1, "+!?????"},
		"nothing to go by": {restaurant.Listing{Name: "Juniper Grill"}, -1, "=??????"},
	} {
		if got := restaurant.Compare(c.listing, r); got.Location != c.location || verdicts(got) != c.want {
			t.Errorf("%s: got location %d and %s, want %d and %s", name, got.Location, verdicts(got), c.location, c.want)
		}
	}
}

func TestHoursReadBackFromTheirString(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	days := [][]restaurant.Span{
		nil, {}, {{"11:00", "21:00"}}, {{"00:00", "24:00"}}, {{"06:30", "10:00"}, {"17:00", "02:00"}}, {{"10:00", "12:00"}, {"18:00", "24:00"}},
		{{"11:00", "14:30"}}, {{"09:00", "01:00"}}, {{"12:00", "03:00"}}, {{"10:00", "11:30"}}, {{"21:00", "09:00"}},
	}
	for range 2000 {
		h := restaurant.Hours{}
		for day := range time.Weekday(7) {
			if spans := days[random.IntN(len(days))]; spans != nil {
				h[day] = spans
			}
		}
		if back := restaurant.ParseHours(h.String()); !reflect.DeepEqual(back, h) {
			t.Fatalf("%q reads back as %q", h, back)
		}
		for _, value := range h.OpeningHours() {
			if strings.Count(value, " ") != 1 {
				t.Fatalf("%q is not one value of openingHours", value)
			}
		}
	}
}
