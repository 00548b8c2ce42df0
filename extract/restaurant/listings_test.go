package restaurant_test

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/politefetch/politefetch/extract/restaurant"
)

const export = `Name,Website,Address,City,State,ZIP,Phone,Hours
Café Wren,https://wren.example/,"9 Capstan Wharf, Suite 2",Portland,ME,04101,(207) 555-0139,"Tue-Sat 11am-9pm, closed Mon"
`

var wren = restaurant.Listing{
	URL: "https://wren.example/", Name: "Café Wren", Street: "9 Capstan Wharf, Suite 2", City: "Portland", Region: "ME", PostalCode: "04101",
	Phone: "+12075550139", Hours: restaurant.ParseHours("Tu-Sa 11:00-21:00; Mo closed"),
}

func TestListingsAsSpreadsheetsSaveThem(t *testing.T) {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(export) }
	separated := func(by string) string { return swap(`, `, `, `, ",", by) }
	windows, _ := charmap.Windows1252.NewEncoder().String(export)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(separated("\t"))
	for name, text := range map[string]string{
		"plain":              export,
		"semicolons":         strings.ReplaceAll(separated(";"), `"`, ""),
		"a separator line":   "sep=;\n" + separated(";"),
		"tabs":               separated("\t"),
		"bars":               separated("|"),
		"spaces":             separated(", "),
		"a byte order mark":  "\ufeff" + export,
		"Windows":            strings.ReplaceAll(windows, "\n", "\r\n"),
		"old Mac":            swap("\n", "\r"),
		"UTF-16":             wide,
		"a title":            "Portland listings, by website,,,,,,,\n,,,,,,,\n" + export,
		"empty rows":         swap("\n", "\n,,,,,,,\n\n"),
		"empty columns":      swap("Name,", ",Name,", "Café", ",Café", "\n", ",,\n"),
		"no last line break": strings.TrimSpace(export),
		"other headings":     swap("Name,Website,Address,City,State,ZIP,Phone,Hours", "BUSINESS NAME,home_page, Street Address ,town,Region,Postal-Code,Phone #,Opening hours (local)"),
		"the header again":   export + strings.SplitAfter(export, "\n")[0],
		"a total":            export + "Total: 1,,,,,,,\n",
		"entities":           swap("Café", "Caf&eacute;"),
		"state in full":      swap(",ME,", ",maine,"),
		"ZIP as a number":    swap("04101", "4101"),
		"ZIP as a decimal":   swap("04101", "4101.0"),
		"ZIP kept as text":   swap("04101", `"=""04101"""`),
		"ZIP with a tick":    swap("04101", "'04101"),
		"phone as a number":  swap("(207) 555-0139", "2075550139.0"),
		"phone in full":      swap("(207) 555-0139", "2.075550139E+09"),
		"URL as typed":       swap("https://wren", " wren"),
		"lines in a cell":    swap("9pm, closed", "9pm\nclosed"),
		"address in one":     "Name,URL,Address,Phone,Hours\nCafé Wren,wren.example/,\"9 Capstan Wharf, Suite 2, Portland, ME 04101\",207-555-0139,Tu-Sa 11-9; Mo closed",
		"suite and days apart": "Name,URL,Address 1,Address 2,City,State,Zip,Phone,Mon,Tue,Wed,Thu,Fri,Sat,Sun\n" +
			"Café Wren,wren.example/,9 Capstan Wharf,Suite 2,Portland,ME,04101,207-555-0139,Closed,11-9,11-9,11-9,11-9,11am-9pm,N/A",
	} {
		got, bad, err := restaurant.ReadListings(strings.NewReader(text))
		if err != nil || len(bad) != 0 || len(got) != 1 {
			t.Errorf("%s: got %v, %v, %v", name, got, bad, err)
			continue
		}
		if got[0].Line = 0; !reflect.DeepEqual(got[0], wren) {
			t.Errorf("%s: got %+v, want %+v", name, got[0], wren)
		}
	}
}

func TestBadRowsAreNamedAndCostNoOthers(t *testing.T) {
	got, bad, err := restaurant.ReadListings(strings.NewReader(`name,url,zip,phone,hours
First,a.example,,,"Mon 11-9
Tue 11-9"
No site,,
Mail,me@b.example
"Open quote,c.example
Joe's 12" Pizza,d.example
Soup, Salad,e.example,78701,,Mon 11-9
Odd ZIP,f.example,Austin
Rounded,g.example,,5.12556E+09
Odd hours,h.example,,,whenever
"Last",i.example
`))
	if err != nil {
		t.Fatal(err)
	}
	var lines []int
	for _, l := range got {
		lines = append(lines, l.Line)
	}
	if want := []int{2, 7, 9, 10, 11, 12}; !reflect.DeepEqual(lines, want) {
		t.Errorf("read lines %v, want %v", lines, want)
	}
	want := []string{
		"line 4 (No site): it has no website",
		`line 5 (Mail): "me@b.example" is not the address of a website`,
		"line 6: a quote is not closed",
		"line 8 (Soup): it has 6 cells and the header has 5",
		`line 9 (Odd ZIP), column "zip": "Austin" is not a ZIP code`,
		`line 10 (Rounded), column "phone": the spreadsheet rounded the phone number`,
		`line 11 (Odd hours), column "hours": cannot read the hours "whenever"`,
	}
	if len(bad) != len(want) {
		t.Fatalf("bad rows: %v, want %q", bad, want)
	}
	for i, row := range bad {
		if !strings.HasPrefix(row.Error(), want[i]) {
			t.Errorf("got %q, want %q", row, want[i])
		}
	}
}

func TestABadCellCostsOnlyItself(t *testing.T) {
	got, bad, err := restaurant.ReadListings(strings.NewReader("Listing ID,Name,URL,ZIP,Phone,Mon,Tue\n" +
		"007,Wren,wren.example,n.a.,207-555-0139 or 207-555-0140,ask,11-9\n008,No site\n"))
	want := []restaurant.Listing{{
		ID: "007", URL: "https://wren.example", Name: "Wren", Phone: "207-555-0139 or 207-555-0140", Hours: restaurant.ParseHours("Tue 11-9"), Line: 2,
	}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
	var named []string
	for _, e := range bad {
		named = append(named, e.ID+" "+e.Column)
	}
	if want := []string{"007 ZIP", "007 Mon", "008 "}; !reflect.DeepEqual(named, want) {
		t.Errorf("named %q, want %q", named, want)
	}
}

func TestUnreadableExportsNameTheCause(t *testing.T) {
	for text, cause := range map[string]string{
		"":                       "no header",
		"Name,Phone\nWren,1":     `"Website" or "URL"`,
		"PK\x03\x04\x14\x00\x06": "save the sheet as CSV",
	} {
		if _, _, err := restaurant.ReadListings(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: err = %v, want it to say %s", text, err, cause)
		}
	}
	broken := errors.New("broken")
	if _, _, err := restaurant.ReadListings(iotest.ErrReader(broken)); !errors.Is(err, broken) {
		t.Errorf("err = %v, want the reader's", err)
	}
}

func FuzzReadListings(f *testing.F) {
	f.Add(export)
	f.Add("url;mon\n\"a.example;\"\"\n=HYPERLINK(\"b.example\");9-5")
	f.Fuzz(func(t *testing.T, text string) {
		listings, _, _ := restaurant.ReadListings(strings.NewReader(text))
		for _, l := range listings {
			if !strings.HasPrefix(strings.ToLower(l.URL), "http") || l.Line < 2 {
				t.Errorf("%q gives %+v", text, l)
			}
			restaurant.Compare(l, &restaurant.Restaurant{Name: "A", Locations: []restaurant.Location{{Street: l.Name, City: "B", PostalCode: "1"}}})
		}
	})
}
