package restaurant_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

func ExampleExtract() {
	home := extract.NewDocument([]byte(`<title>Best Pizza in Austin | Juniper Grill</title>
		<p>Open Tuesday to Sunday, 5-10pm. Happy hour 4-6pm. Closed Mondays.</p>`), "", "https://juniper.example/")
	contact := extract.NewDocument([]byte(`<p>12 Main St<br>Austin, Texas 78701</p>
		<p>Fax: 512-555-0190 | Phone: 512-555-0123</p>`), "", "https://juniper.example/contact")

	r, err := restaurant.Extract(home, contact)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(r.Name)
	for _, l := range r.Locations {
		fmt.Println(l.Street, l.City, l.Region, l.PostalCode)
		fmt.Println(l.Phone, "from", l.Sources["phone"].Page)
		fmt.Println(l.Hours)
	}
	// Output:
	// Juniper Grill
	// 12 Main St Austin TX 78701
	// +15125550123 from https://juniper.example/contact
	// Tu-Su 17:00-22:00; Mo closed
}

func ExampleExtractWith() {
	phone := extract.Strategy[*restaurant.Restaurant]{
		Name: "widget",
		Read: func(doc *extract.Document) (*restaurant.Restaurant, error) {
			number, ok := doc.DOM().Find("[data-phone]").Attr("data-phone")
			if !ok {
				return nil, extract.ErrNoData
			}
			return &restaurant.Restaurant{Locations: []restaurant.Location{{Phone: number}}}, nil
		},
	}
	page := extract.NewDocument([]byte(`<p>12 Main St, Austin, TX 78701</p><div data-phone="5125550123"></div>`), "", "")

	r, err := restaurant.ExtractWith([]extract.Strategy[*restaurant.Restaurant]{phone}, page)
	if err != nil {
		log.Fatal(err)
	}
	l := r.Locations[0]
	fmt.Println(l.Street, "by", l.Sources["street"].Strategy)
	fmt.Println(l.Phone, "by", l.Sources["phone"].Strategy)
	// Output:
	// 12 Main St by text
	// +15125550123 by widget
}

func ExampleCompare() {
	site := &restaurant.Restaurant{Name: "Juniper Grill", Locations: []restaurant.Location{
		{Street: "12 Main St", City: "Austin", Region: "TX", Phone: "+15125550123"},
	}}

	listing := restaurant.Listing{Name: "The Juniper Grill", Street: "12 Main Street", PostalCode: "78701", Phone: "(512) 555-0199"}
	for _, f := range restaurant.Compare(listing, site).Findings {
		fmt.Println(f.Field, f.Verdict)
	}
	// Output:
	// name same
	// street same
	// city not_listed
	// region not_listed
	// postal_code not_stated
	// phone different
	// hours not_stated
}

func ExampleReadListings() {
	file := strings.NewReader("Portland, spring\nNAME;Website;Zip\nWren;wren.example;4101\nHeron;;4102\n")

	listings, bad, err := restaurant.ReadListings(file)
	if err != nil {
		log.Fatal(err)
	}
	for _, l := range listings {
		fmt.Println(l.Name, l.URL, l.PostalCode)
	}
	for _, row := range bad {
		fmt.Println(row)
	}
	// Output:
	// Wren https://wren.example 04101
	// line 4 (Heron): it has no website
}

func ExamplePlan() {
	home := extract.NewDocument([]byte(`<a href="/menu.pdf">Menu</a> <a href="/contact">Contact</a>
		<a href="/locations/lakeside">Lakeside</a> <a href="/order">Order online</a>`), "", "https://juniper.example/")

	var plan restaurant.Plan
	fmt.Println(plan.Next(home))
	// Output: [https://juniper.example/contact https://juniper.example/locations/lakeside]
}

func ExampleHours_OpeningHours() {
	hours := restaurant.ParseHours("Lunch Mon-Fri 11:30-2. Dinner Mon-Sat 5 to 10pm. Closed Sundays.")
	fmt.Printf("%q\n", hours.OpeningHours())
	// Output: ["Mo-Fr 11:30-14:00" "Mo-Sa 17:00-22:00"]
}

func ExampleParseHours() {
	fmt.Println(restaurant.ParseHours("Open daily except Tuesday, 11am-9pm"))
	fmt.Println(restaurant.ParseHours("Lunes a viernes de 9:00 a 18:00"))
	fmt.Println(restaurant.ParseHours("Mon-Wed 4pm-close, Thu 4pm-11pm"))
	// Output:
	// Mo,We-Su 11:00-21:00; Tu closed
	// Mo-Fr 09:00-18:00
	// Th 16:00-23:00
}
