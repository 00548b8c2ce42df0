package feed_test

import (
	"errors"
	"fmt"
	"net/url"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"github.com/politefetch/politefetch/extract/feed"
)

var base = &url.URL{Scheme: "https", Host: "soup.example", Path: "/blog/feed"}

const (
	leek = "https://soup.example/leek"
	bean = "https://soup.example/bean"
)

func rss(items ...string) string {
	return `<?xml version="1.0"?><rss version="2.0" xmlns:feedburner="http://rssnamespace.org/feedburner/ext/1.0">
<channel><title>Soups</title>` + strings.Join(items, "\n") + `</channel></rss>`
}

func item(link string) string { return "<item><title>A soup</title><link>" + link + "</link></item>" }

var formats = map[string]string{
	"RSS 2.0": rss(`<item><title>Leek &amp;amp; crème
		soup</title><link> https://soup.example/leek </link><pubDate>Sat, 17 May 2031 08:00:00 GMT</pubDate></item>`, item("/bean")),
	"RSS 1.0": `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
		xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Soups</title></channel>
		<item><title>Leek &amp; crème soup</title><link>https://soup.example/leek</link><dc:date>2031-05-17T08:00:00Z</dc:date></item>
		<item><link>https://soup.example/bean</link></item></rdf:RDF>`,
	"Atom": `<feed xmlns="http://www.w3.org/2005/Atom"><title>Soups</title>
		<entry><title>Leek &amp; crème soup</title><link rel="replies" href="/leek/comments"/><link href="/leek"/>
		<published>2030-01-01T00:00:00Z</published><updated>2031-05-17T08:00:00Z</updated></entry>
		<entry><link rel="alternate" href="../bean"/></entry></feed>`,
	"JSON Feed": `{"version": "https://jsonfeed.org/version/1.1", "title": "Soups", "items": [
		{"id": "1", "url": "/leek", "title": "Leek & crème soup", "date_modified": "2031-05-17T08:00:00Z"},
		{"id": 2, "url": "https://soup.example/bean"}]}`,
}

func TestI14_EveryFormatGivesTheSameItems(t *testing.T) {
	for name, text := range formats {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		for saved, text := range map[string]string{
			"plain": text, "BOM": "\ufeff" + text, "CRLF": strings.ReplaceAll(text, "\n", "\r\n"), "blank lines first": "\n\n " + text,
			"UTF-16": wide,
		} {
			items, err := feed.Parse([]byte(text), base)
			if err != nil || len(items) != 2 {
				t.Fatalf("%s, %s: got %v, %v", name, saved, items, err)
			}
			first := items[0]
			if first.URL != leek || first.Title != "Leek & crème soup" || items[1].URL != bean ||
				!first.Updated.Equal(time.Date(2031, 5, 17, 8, 0, 0, 0, time.UTC)) || !items[1].Updated.IsZero() {
				t.Errorf("%s, %s: got %v", name, saved, items)
			}
		}
	}
}

func TestDeclaredEncoding(t *testing.T) {
	text := "<?xml version='1.0' encoding='ISO-8859-1'?><rss><channel><item><title>Cr\xe8me</title><link>/leek</link></item>"
	for _, text := range []string{text + "</channel></rss>", text} {
		if items, _ := feed.Parse([]byte(text), base); len(items) != 1 || items[0].Title != "Crème" {
			t.Errorf("got %v", items)
		}
	}
}

func TestI14_LinksAreThePagesOwn(t *testing.T) {
	got, err := feed.Links([]byte(rss(
		`<item><link>https://clicks.example/r/1</link><feedburner:origLink>`+leek+`</feedburner:origLink></item>`,
		`<item><guid>`+bean+`</guid></item>`,
		`<item><guid isPermaLink="false">post-81</guid></item>`,
		item(leek), item("javascript:void(0)"), item("mailto:cook@soup.example"), item("http://[broken"),
	)), base)
	if want := []string{leek, bean}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestBrokenFeedKeepsItsSoundEntries(t *testing.T) {
	whole := rss(item(leek), item(bean), item("/plum"))
	for name, text := range map[string]string{
		"cut short":         strings.TrimSuffix(whole, "um</link></item></channel></rss>"),
		"a broken entry":    rss(item(leek), "<item><title>1 < 2 \xff</title></item>", item(bean)),
		"JSON, null author": `{"items": [{"url": "/leek"}, {"authors": [null]}, {"url": "/bean"}]}`,
		"last entry open":   rss(item(leek), item(bean), "<item>"),
		"unclosed entries":  rss(item(leek), strings.Repeat("<item>", 100_000), item(bean)),
		"deep nesting":      rss(item(leek), "<item>"+strings.Repeat("<x:y>", 1_000_000)+"</item>", item(bean)),
		"Atom cut short":    strings.TrimSuffix(formats["Atom"], "</feed>") + "<entry><ti",
		"RSS 1.0 cut":       strings.TrimSuffix(formats["RSS 1.0"], "</rdf:RDF>"),
		"JSON cut short":    strings.TrimSuffix(formats["JSON Feed"], "]}") + `, {"url": "/pl`,
		"JSON, wrong type":  `{"items": [{"url": "/leek"}, {"url": ["/plum"]}, {"url": "/bean"}]}`,
		"JSON, null":        `{"items": [{"url": "/leek"}, null, {"url": "/bean"}]}`,
	} {
		got, err := feed.Links([]byte(text), base)
		if !errors.Is(err, feed.ErrPartial) || !slices.Equal(got, []string{leek, bean}) {
			t.Errorf("%s: got %q, %v; want both sound entries and ErrPartial", name, got, err)
		}
	}
}

func TestWhatSurroundsTheEntries(t *testing.T) {
	both := rss(item(leek), item(bean))
	for name, text := range map[string]string{
		"a broken title":      strings.Replace(both, "Soups", "1 < 2 \xff", 1),
		"text after the feed": both + "<br /><b>Warning</b>: <item>",
		"an empty entry":      rss(item(leek), "<item/>", item(bean)),
		"a namesake inside":   rss(item(leek), `<item><x:item xmlns:x="x">1</x:item><link>`+bean+`</link></item>`),
		"a channel's base":    `<rss><channel xml:base="https://soup.example/">` + item("leek") + item("bean") + `</channel></rss>`,
		"prefixed names": `<a:feed xmlns:a="http://www.w3.org/2005/Atom" xml:base="https://soup.example/">
			<a:entry><a:link href="leek"/></a:entry><a:entry><a:link href="bean"/></a:entry></a:feed>`,
	} {
		if got, err := feed.Links([]byte(text), base); err != nil || !slices.Equal(got, []string{leek, bean}) {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestI9_MemoryGrowsNoFasterThanTheFeed(t *testing.T) {
	for name, feedOf := range map[string]func(n int) string{
		"Atom": func(n int) string {
			return "<feed>" + strings.Repeat("<author><name>A</name></author>", n) + strings.Repeat("<entry></entry>", n) + "</feed>"
		},
		"JSON": func(n int) string {
			many := "[{}" + strings.Repeat(",{}", n) + "]"
			return `{"authors":` + many + `,"items":` + many + "}"
		},
	} {
		cost := func(n int) uint64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			if _, err := feed.Parse([]byte(feedOf(n)), base); err != nil {
				t.Fatal(err)
			}
			runtime.ReadMemStats(&after)
			return after.TotalAlloc - before.TotalAlloc
		}
		if small, large := cost(200), cost(2000); large > 20*small {
			t.Errorf("%s: 200 authors and entries take %d bytes, and 2,000 take %d", name, small, large)
		}
	}
}

func TestMarkupInsideAnEntryIsText(t *testing.T) {
	text := rss(`<item><description><![CDATA[</item><item>` + strings.Repeat("<p>", 9000) + `]]></description><!-- <item> -->
		<link>` + leek + `</link></item>`)
	if got, err := feed.Links([]byte(text), base); err != nil || !slices.Equal(got, []string{leek}) {
		t.Errorf("got %q, %v", got, err)
	}
}

func longFeed(n int) []byte {
	items := make([]string, n)
	for i := range items {
		items[i] = item(fmt.Sprint("/soup-", i))
	}
	return []byte(rss(items...))
}

func TestI9_ItemsAreCapped(t *testing.T) {
	items, err := feed.Parse(longFeed(10_001), base)
	if len(items) != 10_000 || !errors.Is(err, feed.ErrPartial) || !strings.Contains(err.Error(), "more than 10000") {
		t.Errorf("got %d items, %v", len(items), err)
	}
}

func TestNotAFeed(t *testing.T) {
	for _, text := range []string{"", "soup", "<!DOCTYPE html><html><body><item>", `{"error": "no"}`, `{"items": 3}`, "[]", "<"} {
		if items, err := feed.Parse([]byte(text), nil); len(items) != 0 || !errors.Is(err, feed.ErrNotFeed) {
			t.Errorf("%q: got %v, %v; want ErrNotFeed", text, items, err)
		}
	}
	if items, err := feed.Parse([]byte(rss()), nil); len(items) != 0 || err != nil {
		t.Errorf("an empty feed: got %v, %v", items, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, text := range formats {
		f.Add([]byte(text))
	}
	f.Add([]byte(`{"items":[null]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		items, _ := feed.Parse(data, base)
		for _, item := range items {
			if !strings.HasPrefix(item.URL, "http://") && !strings.HasPrefix(item.URL, "https://") {
				t.Errorf("URL %q is no web address", item.URL)
			}
		}
	})
}

func BenchmarkParse(b *testing.B) {
	for _, n := range []int{20, 2000} {
		data := longFeed(n)
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			for b.Loop() {
				if _, err := feed.Parse(data, base); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func ExampleParse() {
	data := `<rss version="2.0"><channel>
		<item><title>Leek soup</title><link>/recipes/leek-soup</link></item>
		<item><title>Bean st`

	address, _ := url.Parse("https://soup.example/feed")
	items, err := feed.Parse([]byte(data), address)
	for _, item := range items {
		fmt.Println(item.Title, item.URL)
	}
	fmt.Println("cut short:", errors.Is(err, feed.ErrPartial))
	// Output:
	// Leek soup https://soup.example/recipes/leek-soup
	// cut short: true
}
