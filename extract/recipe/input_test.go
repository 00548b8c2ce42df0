package recipe_test

import (
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/politefetch/politefetch/extract"
)

var samplePages = []string{
	"<title>Crème</title>\n" + soup("\n"+soupLines+",\n"+`"recipeInstructions":"Sauté.\nSimmer."`),
	`<div itemscope itemtype="https://schema.org/Recipe">` + "\n<h1 itemprop=name>Crème</h1>\n<p itemprop=ingredients>½ cup\nmilk</p></div>",
	"<h1>Crème</h1>\n<h2>Ingredients</h2>\n" + soupList + "\n" + soupMethod,
}

func TestSavedAnyWayReadsTheSame(t *testing.T) {
	upper := strings.NewReplacer("<script type", "<SCRIPT TYPE", "</script", "</SCRIPT", "<h", "<H", "<li", "<LI", "<ul", "<UL", "itemprop", "ITEMPROP", "itemtype", "ItemType")
	for _, page := range samplePages {
		legacy, err := charmap.Macintosh.NewEncoder().String(strings.ReplaceAll(page, "½", "&frac12;"))
		if err != nil {
			t.Fatal(err)
		}
		want := mustRead(t, page)
		for name, variant := range map[string]string{
			"byte order mark": "\ufeff" + page, "CRLF": strings.ReplaceAll(page, "\n", "\r\n"),
			"upper case": upper.Replace(page), "legacy encoding": "<meta charset=macintosh>" + legacy,
		} {
			if got := mustRead(t, variant); !reflect.DeepEqual(got, want) {
				t.Errorf("%s:\n got %+v\nwant %+v", name, got, want)
			}
		}
	}
}

// absurdPages are pages of about the given size that would make a careless reader quadratic.
func absurdPages(size int) map[string]string {
	fill := func(piece string) string { return strings.Repeat(piece, size/len(piece)) }
	half := func(piece string) string { return strings.Repeat(piece, size/2/len(piece)) }
	const scope = `<div itemscope itemtype="https://schema.org/Recipe">`
	return map[string]string{
		"open tags":          fill("<div>"),
		"stray end tags":     half("<b>") + half("</i>"),
		"brackets":           fill("<"),
		"open comments":      "<script>" + fill("<!--<script>"),
		"noscript":           fill("<noscript></p>"),
		"entities":           soup(`"recipeIngredient":["&` + fill("amp;") + `"]`),
		"nested JSON":        script(fill(`{"a":[`)),
		"quotes":             script(`["` + fill(`" `)),
		"many values":        soup(`"recipeIngredient":[` + fill(`"1 egg",`) + `]`),
		"many recipes":       script(`{"@id":"n","name":"` + half("x ") + `"}` + half(`{"@type":"Recipe","name":{"@id":"n"}}`)),
		"one id":             script(`{"@id":"a","name":"` + half(`\n`) + `"}` + half(`{"@id":"a","name":"b"}`)),
		"repeated list":      soup(`"x":{"@id":"l","itemListElement":[` + half(`"Stir.",`) + `]},` + soupLines + `,"recipeInstructions":[` + half(`{"@id":"l"},`) + `]`),
		"nested microdata":   strings.Repeat(scope+`<b itemprop="name ingredients">`, 200) + fill("egg "),
		"one long list":      "<h2>Ingredients</h2><ul>" + fill("<li>2 cups of sugar, sifted twice over a large bowl"),
		"many lists":         fill("<h2>Ingredients</h2>" + soupList + soupMethod),
		"lone amounts":       "<div>" + fill("<div>                                        2 tbsp</div>"),
		"long class":         `<h2>Ingredients</h2><div class="` + half("x") + `">` + half("<div><p>1 cup rice<p>2 cups rice</div><h3>x</h3>"),
		"long title":         "<title>" + half("soup ") + "</title>" + soupList + half("<h2>soup soup soup soup soup</h2>"),
		"script data":        "<title>soup</title><script>" + fill(`{"name":"soup","ingredients":["1 egg"]}`) + "</script>",
		"nested script data": "<title>soup</title><script>" + strings.Repeat(`{"name":"soup","ingredients":[`, 60) + `"` + fill("egg ") + `"` + strings.Repeat("]}", 60) + "</script>",
		"one long row":       "<table><tr>" + half("<th>") + half("<th>a<br>"),
		"keys as headings":   lines(`{` + strings.Repeat(`"A":{"@id":"l"},`, 250) + `"x":{"@id":"l","items":[` + fill(`"",`) + `]}}`),
		"many properties":    scope + "<div itemprop=ingredients itemscope>" + fill("<i itemprop=A></i>"),
		"parts share steps":  script(`{"@id":"s","text":"` + fill("1 ") + `"}` + strings.Repeat(`{"@type":"Recipe",`+soupLines+`,"recipeInstructions":{"@id":"s"}}`, 100)),
		"recipes after one":  "<title>soup</title><h2>Ingredients</h2><ul>" + half("<li>2 cups sugar") + "</ul>" + half("<h2>soup</h2>"+soupList+soupMethod),
		"headings as lines":  fill("<h3>2 cups sugar</h3>"),
		"grid":               "<div>" + fill("<p>rice<p>2 g"),
		"check list":         soupTop + fill("<label><input>2 cups sugar</label>"),
		"paragraph lists":    soupTop + fill("<p>Dough: 1 egg, 2 g salt, 1 cup milk"),
		"nested comments":    strings.Repeat("<div class=comment>", 500) + fill("egg "),
		"markdown":           lines(`["` + fill("[a](/ **b ") + `"]`),
		"pictures":           soupTop + soupList + soupMethod + fill("<img alt=leek><meta property=og:image content=a.jpg>"),
		"extras":             soupTop + "<ul>" + fill("<li>1 egg"+strings.Repeat("<s>", 400)+"x"),
		"nosnippet":          soup(soupLines+`,"description":"`+half("A. ")+`"`) + half("<p data-nosnippet>b</p>"),
	}
}

func allocated(f func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestMemoryIsLinearInAbsurdPages(t *testing.T) {
	const size = 256 << 10
	for name, page := range absurdPages(size) {
		var err error
		if used := allocated(func() { _, err = read(page) }); used > 200*size {
			t.Errorf("%s: %d bytes allocated for each byte of the page", name, used/size)
		}
		if err != nil && !errors.Is(err, extract.ErrNoData) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestTheErrorNamesALimit(t *testing.T) {
	for page, want := range map[string]string{
		strings.Repeat("<hr>", 500_001):                                      "500,000 elements",
		script(strings.Repeat("[", 200)):                                     "128 levels",
		strings.Repeat("a<br>", 100_001):                                     "100,000 lines",
		soup(`"recipeIngredient":"` + strings.Repeat(`1 egg\n`, 1001) + `"`): "1,000 lines",
	} {
		if _, err := read(page); !errors.Is(err, extract.ErrNoData) || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want ErrNoData and %q", err, want)
		}
	}
}

func BenchmarkAbsurdPages(b *testing.B) {
	for _, size := range []int{1 << 20, 10 << 20} {
		for name, page := range absurdPages(size) {
			b.Run(fmt.Sprintf("%s/%dMiB", name, size>>20), func(b *testing.B) {
				b.SetBytes(int64(len(page)))
				b.ReportAllocs()
				for b.Loop() {
					_, _ = read(page)
				}
			})
		}
	}
}

func FuzzExtract(f *testing.F) {
	for _, page := range samplePages {
		f.Add(page)
	}
	f.Add("<h1>A</h1><p>By Bo<p>Serves 2 | Prep 1h5<h2>材料</h2><div><p>2<p>eggs<p>1 cup<p>milk</div><table><tr><td>1.<td>Stir it.</table>")
	f.Fuzz(func(t *testing.T, page string) {
		r, err := read(page)
		if err != nil {
			if !errors.Is(err, extract.ErrNoData) {
				t.Fatal(err)
			}
			return
		}
		if len(r.Ingredients) == 0 {
			t.Error("a recipe without ingredients")
		}
		for _, line := range slices.Concat(r.Ingredients, r.Instructions) {
			if line == "" || line != strings.Join(strings.Fields(line), " ") || !utf8.ValidString(line) {
				t.Errorf("%q is not plain text", line)
			}
		}
	})
}
