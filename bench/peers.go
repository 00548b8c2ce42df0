package main

import (
	"bytes"
	"crypto/tls"
	"encoding/json"
	"html"
	"io"
	"net/http"
	"slices"

	"github.com/PuerkitoBio/goquery"
	"github.com/gocolly/colly/v2"
	"github.com/klauspost/compress/gzhttp"
)

// A reader fetches one page. It is safe for concurrent use.
type reader func(url string) (reading, error)

// A reading is what a reader got, for the caller to check.
type reading struct {
	URL    string    `json:"url"`
	Size   int       `json:"size"`
	Recipe groceries `json:"recipe"`
}

// A setting is the same for all the contenders in a row.
type setting struct {
	extract    bool
	tls        *tls.Config       // nil without TLS
	base       http.RoundTripper // if not nil, it replaces the network
	cacheBytes int64             // zero for our default
}

// The contenders, by the names that a trial is asked for.
const (
	withFetch      = "Fetch"
	withTransport  = "Transport"
	withReader     = "recipereader" // a program of its own
	withColly      = "colly"
	withTunedColly = "tuned colly"
	withNetHTTP    = "net/http"
)

var contenders = map[string]func(setting) (reader, error){
	withFetch: viaFetch, withTransport: viaTransport, withColly: plainColly, withTunedColly: tunedColly, withNetHTTP: netHTTP,
}

const jsonLDScripts = `script[type="application/ld+json"]`

// transport is net/http's default, trusting the server's certificate.
func (s setting) transport() http.RoundTripper {
	if s.base != nil {
		return s.base
	}
	t := http.DefaultTransport.(*http.Transport).Clone()
	t.TLSClientConfig = s.tls
	return t
}

// netHTTP is a bare client: no robots.txt, and goquery to find the JSON-LD.
func netHTTP(s setting) (reader, error) {
	return s.readWith(&http.Client{Transport: s.transport()}), nil
}

func (s setting) readWith(client *http.Client) reader {
	return func(url string) (r reading, err error) {
		resp, err := client.Get(url)
		if err != nil {
			return r, err
		}
		defer resp.Body.Close()
		body, err := io.ReadAll(resp.Body)
		if r.Size = len(body); err != nil || !s.extract {
			return r, err
		}
		doc, err := goquery.NewDocumentFromReader(bytes.NewReader(body))
		if err != nil {
			return r, err
		}
		for _, script := range doc.Find(jsonLDScripts).EachIter() {
			r.Recipe.readJSONLD([]byte(script.Text()))
		}
		return r, nil
	}
}

// plainColly is colly as its documentation uses it, with robots.txt switched on.
func plainColly(s setting) (reader, error) {
	c, read := collector(s.transport())
	if s.extract {
		c.OnHTML(jsonLDScripts, func(e *colly.HTMLElement) { readingOf(e.Response).Recipe.readJSONLD([]byte(e.Text)) })
	}
	return read, nil
}

// tunedColly has what an expert would add: our inflater, more idle connections,
// TLS resumption, no cookie jar, and a byte search in place of OnHTML and its DOM.
func tunedColly(s setting) (reader, error) {
	base := s.transport()
	if t, ok := base.(*http.Transport); ok {
		t.MaxIdleConns = 1024
		if s.tls != nil {
			t.TLSClientConfig.ClientSessionCache = tls.NewLRUClientSessionCache(0)
		}
	}
	c, read := collector(gzhttp.Transport(base))
	c.DisableCookies()
	c.AllowURLRevisit = true
	if s.extract {
		c.OnResponse(func(resp *colly.Response) {
			for rest := resp.Body; len(rest) > 0; {
				var script []byte
				_, rest, _ = bytes.Cut(rest, []byte("application/ld+json"))
				_, rest, _ = bytes.Cut(rest, []byte(">"))
				script, rest, _ = bytes.Cut(rest, []byte("</script"))
				readingOf(resp).Recipe.readJSONLD(script)
			}
		})
	}
	return read, nil
}

func collector(transport http.RoundTripper) (*colly.Collector, reader) {
	c := colly.NewCollector(colly.UserAgent(botName))
	c.IgnoreRobotsTxt = false
	c.WithTransport(transport)
	c.SetRequestTimeout(hurried().Timeout)
	c.OnResponse(func(resp *colly.Response) { readingOf(resp).Size = len(resp.Body) })
	return c, func(url string) (r reading, err error) {
		ctx := colly.NewContext()
		ctx.Put("reading", &r)
		err = c.Request(http.MethodGet, url, nil, ctx, nil)
		return r, err
	}
}

func readingOf(resp *colly.Response) *reading { return resp.Ctx.GetAny("reading").(*reading) }

// readJSONLD is the peers' extractor: the first Recipe, by encoding/json.
func (g *groceries) readJSONLD(script []byte) {
	var value any
	if g.Ingredients == nil && json.Unmarshal(script, &value) == nil {
		g.find(value)
	}
}

func (g *groceries) find(value any) {
	switch v := value.(type) {
	case []any:
		for i := 0; i < len(v) && g.Ingredients == nil; i++ {
			g.find(v[i])
		}
	case map[string]any:
		if types, _ := v["@type"].([]any); v["@type"] != "Recipe" && !slices.Contains(types, "Recipe") {
			g.find([]any{v["@graph"], v["mainEntity"]})
			return
		}
		title, _ := v["name"].(string)
		g.Title = html.UnescapeString(title)
		lines, _ := v["recipeIngredient"].([]any)
		for _, line := range lines {
			if text, ok := line.(string); ok {
				g.Ingredients = append(g.Ingredients, html.UnescapeString(text))
			}
		}
	}
}
