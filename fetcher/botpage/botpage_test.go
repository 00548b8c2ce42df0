package botpage_test

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/PuerkitoBio/goquery"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/botpage"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// settings is all that a page is made from.
type settings struct {
	Identity fetcher.Identity
	Policy   fetcher.Policy
	Config   botpage.Config
}

func pantry(p fetcher.Policy) settings {
	return settings{
		fetcher.Identity{Name: "Pantry_Bot", InfoURL: "https://pantry.example/bot"}, p,
		botpage.Config{Purpose: "It reads recipes.", Contact: "bot@pantry.example"},
	}
}

func (s settings) client(t *testing.T, site http.RoundTripper) *fetcher.Client {
	t.Helper()
	client, err := fetcher.New(fetcher.Config{Identity: s.Identity, Policy: s.Policy, Base: site})
	must(t, err)
	t.Cleanup(func() { must(t, client.Close()) })
	return client
}

func (s settings) page(t *testing.T) *botpage.Page {
	t.Helper()
	page, err := botpage.New(s.client(t, nil), s.Config)
	must(t, err)
	return page
}

func dom(t *testing.T, page *botpage.Page) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(page.HTML()))
	must(t, err)
	return doc
}

// A field that is added to the Policy fails this test until the page tells of it.
func TestEveryFieldChangesThePage(t *testing.T) {
	base := pantry(fetcher.Policy{KeepFor: time.Hour})
	before := base.page(t)
	for part := range reflect.TypeFor[settings]().Fields() {
		for field := range part.Type.Fields() {
			t.Run(part.Name+"."+field.Name, func(t *testing.T) {
				changed := base
				switch v := reflect.ValueOf(&changed).Elem().FieldByIndex(part.Index).FieldByIndex(field.Index); {
				case v.Kind() == reflect.Bool:
					v.SetBool(true)
				case v.Type() == reflect.TypeFor[time.Duration]():
					v.SetInt(int64(7 * time.Second))
				case v.CanInt():
					v.SetInt(7)
				case v.Kind() == reflect.String:
					v.SetString(v.String() + "x")
				case v.Type() == reflect.TypeFor[[]string]():
					v.Set(reflect.ValueOf([]string{"soup.example"}))
				case v.Type() == reflect.TypeFor[[]botpage.Section]():
					v.Set(reflect.ValueOf([]botpage.Section{{Title: "More"}}))
				default:
					t.Fatalf("teach this test to change a %v", v.Type())
				}
				if after := changed.page(t); after.HTML() == before.HTML() || after.Markdown() == before.Markdown() {
					t.Error("the page does not change")
				}
			})
		}
	}
}

func TestThePageGivesTheRealNumbers(t *testing.T) {
	for _, c := range []struct {
		policy    fetcher.Policy
		says, not []string
	}{
		{fetcher.OnDemand(), []string{
			"Pantry_Bot/1.0 (+https://pantry.example/bot)", "at least 2 seconds from", "Crawl-delay up to 10 seconds", "2 more attempts",
			"nothing for 15 minutes", "for 30 minutes", "deletes it", "all the same", "again after 1 hour", "10 MiB", "10 redirects",
		}, []string{"noindex", "JavaScript"}},
		{fetcher.SiteVisit(), []string{"Mozilla/5.0 (compatible; Pantry_Bot/1.0;", "at least 1 second from", "however long", "it reads nothing"}, []string{"deletes"}},
		{fetcher.Indexing(), []string{"within 7 days", "adds its own 1 second", "at least 11 seconds", "none to another site", "noindex"}, nil},
		{fetcher.Policy{Gap: 1500 * time.Millisecond, MaxCrawlDelay: time.Second, Retries: -1, MaxRedirects: -1, MaxBytes: 1500, Timeout: 90 * time.Second, Hosts: []string{"partner.example"}},
			[]string{"1.5 seconds", "does not try that request again", "follows none", "1500 bytes", "90 seconds"}, []string{"Slow it down", "-1", "partner"}},
	} {
		text := dom(t, pantry(c.policy).page(t)).Find("body").Text()
		for _, words := range slices.Concat(c.says, c.not) {
			if want := slices.Contains(c.says, words); strings.Contains(text, words) != want {
				t.Errorf("%+v: %q should be on the page: %v", c.policy, words, want)
			}
		}
	}
}

// A site owner pastes each sample above the rest of a robots.txt.
func TestTheSamplesDoWhatThePageSays(t *testing.T) {
	for _, c := range []struct {
		heading string
		policy  fetcher.Policy
		err     error
		gap     time.Duration
	}{
		{"Block it", fetcher.OnDemand(), fetcher.ErrDisallowed, 0},
		{"Allow it", fetcher.OnDemand(), nil, 2 * time.Second},
		{"Slow it down", fetcher.OnDemand(), nil, 10 * time.Second},
		{"Slow it down", fetcher.Indexing(), nil, 11 * time.Second},
		{"Slow it down", fetcher.Policy{Gap: 30 * time.Second}, nil, time.Minute},
		{"Keep one page", fetcher.Indexing(), fetcher.ErrDisallowed, time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := pantry(c.policy)
			sample := dom(t, s.page(t)).Find("h3:contains('" + c.heading + "') + p + pre").Text()
			site := fetchertest.NewSite().Page("/soup", sample+"<p>Soup")
			if strings.HasPrefix(sample, "User-agent") {
				site.Robots(sample + "\n\nUser-agent: OtherBot\nDisallow: /\n")
			}
			_, err := s.client(t, site).Get(t.Context(), "https://soup.example/soup")
			if !errors.Is(err, c.err) || c.gap != 0 && site.Log().MinGap() != c.gap {
				t.Errorf("%s: err = %v, want %v and a gap of %v\n%v", sample, err, c.err, c.gap, site.Log())
			}
		})
	}
}

func TestTextStaysText(t *testing.T) {
	const hostile = "1. \"><script>alert(1)</script> `a` *b* [c](javascript:d)\n\n# e &amp; %s"
	s := pantry(fetcher.OnDemand())
	s.Identity.InfoURL = "https://pantry.example/<img>```"
	s.Config = botpage.Config{
		Purpose: hostile, Operator: hostile, Reads: []string{hostile}, Contact: `https://pantry.example/?a="><b>&copy;`,
		Sections: []botpage.Section{{Title: hostile, Paragraphs: []string{hostile}}},
	}
	page := s.page(t)
	doc := dom(t, page)
	if n := strings.Count(doc.Find("body").Text(), hostile); n != 5 || doc.Find("script, img, b").Length() != 0 {
		t.Errorf("the text stands %d times, want 5, in\n%s", n, page.HTML())
	}
	const escaped = ". \"\\>\\<script\\>alert(1)\\</script\\> \\`a\\` \\*b\\* \\[c\\](javascript:d) \\# e \\&amp; %s\n"
	md := page.Markdown()
	if strings.Count(md, escaped) != 5 || !strings.Contains(md, "\n1\\. ") || !strings.Contains(md, "\n````\nPantry_Bot") ||
		!strings.Contains(md, `(<https://pantry.example/?a="%3E%3Cb%3E\&copy;>)`) {
		t.Errorf("the Markdown is not escaped:\n%s", md)
	}
}

func TestBadConfig(t *testing.T) {
	client := pantry(fetcher.Policy{}).client(t, nil)
	for want, cfg := range map[string]botpage.Config{
		"Purpose":     {Contact: "a@b.example"},
		"Contact":     {Purpose: "a"},
		"javascript:": {Purpose: "a", Contact: "javascript:alert(1)"},
		"Title":       {Purpose: "a", Contact: "mailto:a@b.example", Sections: []botpage.Section{{}}},
	} {
		if _, err := botpage.New(client, cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("err = %v, want %q in it", err, want)
		}
	}
}

func TestServeHTTP(t *testing.T) {
	page := pantry(fetcher.Policy{}).page(t)
	for method, want := range map[string]int{http.MethodGet: 200, http.MethodHead: 200, http.MethodPost: 405} {
		answer := httptest.NewRecorder()
		page.ServeHTTP(answer, httptest.NewRequest(method, "/bot", nil))
		if answer.Code != want || method == http.MethodGet && answer.Body.String() != page.HTML() {
			t.Errorf("%s: status %d, want %d", method, answer.Code, want)
		}
	}
	if link, _ := dom(t, page).Find("#contact a").Attr("href"); link != "mailto:bot@pantry.example" {
		t.Errorf("the contact link is %q", link)
	}
}
