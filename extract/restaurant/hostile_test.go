package restaurant_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

// hostile holds pieces of pages, to be repeated with a rising number for each "%d".
var hostile = map[string]string{
	"numbers":          "%d ",
	"one word":         "7",
	"almost addresses": "%d Oak Elm Ash, ",
	"addresses":        "<p>%d Main St, Austin, TX 78701</p>",
	"one line":         "%d Main St, Austin, TX 78701 (512) 555-0123 Mon 11am-9pm ",
	"one number":       "<p>1 Main%d St, Town, TX</p>",
	"cards":            "<div><h2>Place %d</h2><p>%d Main St, Austin, TX 78701</p><p>512-555-0123</p><p>Open daily 11am-9pm</p></div>",
	"nested cards":     "<div>%d Main St, Austin, TX 78701<br>512-555-0123<br>Open daily 11am-9pm",
	"hours":            "<p>Mon 11am-9pm</p>",
	"no hours":         "<p>Trivia 7pm</p><p>a b c d e</p>",
	"faxes":            "<p>Fax 512-555-0123</p>",
	"nesting":          "<div><span>",
	"phone links":      `<div><a href="tel:5125550123"></a>`,
	"links":            `<p><a href="https://instagram.com/u%d">Order</a><a href="/locations/b%d">Contact</a>`,
	"one paragraph":    `<a href="https://instagram.com/u%d">x</a> `,
	"letters for bars": "%d Main St I l I at One Two ",
	"named profiles":   `<a href="https://instagram.com/u%d">Instagram<div>`,
	"roads":            "<p>Route %d<br>Stowe, 05672</p>",
	"notices":          "<h1>Welcome to © 2024 Place %d</h1>",
	"JSON-LD":          jsonLD(`"@type":"Restaurant","name":"P%d","address":"%d Main St, Austin, TX 78701","openingHours":"Mo 11:00-21:00"`),
	"shared JSON-LD":   jsonLD(`"@type":"Restaurant","address":{"@id":"a"},"description":{"@id":"a"},"x":{"@id":"a","streetAddress":"%d Main St"}`),
	"nested microdata": `<div itemscope itemtype="https://schema.org/Restaurant"><div itemprop="name description address telephone">Text %d `,
}

func repeat(piece string, size int) []byte {
	page := []byte("<title>Juniper Grill</title>")
	for i := 1; len(page) < size; i++ {
		page = append(page, strings.ReplaceAll(piece, "%d", fmt.Sprint(i%90000+1))...)
	}
	return page
}

// digest does all that the package does with a page, and checks what holds for any bytes.
func digest(tb testing.TB, page []byte) {
	doc := extract.NewDocument(page, "", home)
	if next := new(restaurant.Plan).Next(doc); len(next) >= restaurant.MaxPages {
		tb.Errorf("the plan has %d pages", len(next))
	}
	r, err := restaurant.Extract(doc, doc)
	if err != nil {
		if !errors.Is(err, extract.ErrNoData) {
			tb.Errorf("err = %v, want ErrNoData", err)
		}
		return
	}
	for _, l := range r.Locations {
		if !utf8.ValidString(r.Name + l.Name + l.Street + l.City) {
			tb.Errorf("broken text in %q, %+v", r.Name, l)
		}
		listing := restaurant.Listing{Street: l.Street, City: l.City, Region: l.Region, PostalCode: l.PostalCode, Phone: l.Phone, Hours: l.Hours}
		if len(r.Locations) == 1 && len(restaurant.Compare(listing, r).Differences()) > 0 {
			tb.Errorf("%+v differs from itself", l)
		}
	}
}

func TestHostilePages(t *testing.T) {
	for name, piece := range hostile {
		t.Run(name, func(t *testing.T) { digest(t, repeat(piece, 32<<10)) })
	}
}

// Pieces of real pages in any order reach more rules than random bytes do.
func TestShuffledPieces(t *testing.T) {
	pieces := strings.Split(`<p>|</p>|<div>|</div>|<br>|<h1>|<h2>|</h2>|<footer>|<tr><td>|<title>|</title>|<s>|<li>|<a href="tel:5125550100">|</a>|`+
		`<a href="/locations/waco">|<a href="https://instagram.com/x">|<img alt="İris logo">|`+mainSt+`|`+elmRd+`|12|½|1/2|#|#4|Suite|Main|St.|N|Highway|`+
		`in|at|Austin|Waco|TX|New York|78701|One|,|.|-|–|:|(|)|/|&amp;|©|Copyright|2024|İ|Ⱥ|é|Café|Grill|Welcome to|Site by|Fax|Phone|512-555-0123|`+
		`(254) 555-01GO|Corporate office|Coming soon|Hours|Summer|Mon|Fri|daily|M|closed|except|11|11am|9:30pm|noon|until|24 hours|Lunch|Happy hour|Kitchen`, "|")
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		var page strings.Builder
		for range 1 + random.IntN(50) {
			page.WriteString(pieces[random.IntN(len(pieces))] + "  "[:random.IntN(3)])
		}
		digest(t, []byte(page.String()))
	}
}

// BenchmarkHostilePages shows that ten times the bytes take no more than ten times as long.
func BenchmarkHostilePages(b *testing.B) {
	for name, piece := range hostile {
		for _, mib := range []int{1, 10} {
			b.Run(fmt.Sprintf("%s/%dMiB", name, mib), func(b *testing.B) {
				page := repeat(piece, mib<<20)
				b.SetBytes(int64(len(page)))
				for b.Loop() {
					digest(b, page)
				}
			})
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, piece := range hostile {
		f.Add(repeat(piece, 200))
	}
	f.Add([]byte(`<title>Café İris, Austin TX | Menü</title><h2>Waco</h2><p>` + elmRd + `<br>Fax: (254) 555-01GO (fax)<p>Copyright İİ © 2020 Iris. Site by X<p>` + details))
	f.Fuzz(func(t *testing.T, page []byte) { digest(t, page) })
}
