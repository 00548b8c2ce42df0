package render_test

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/fetchertest"
	"github.com/politefetch/politefetch/fetcher/render"
	"github.com/politefetch/politefetch/internal/corpus"
)

const (
	gap   = 20 * time.Millisecond
	home  = "https://diner.example/"
	place = "9 Pier Rd, Portland, ME 04101"
	// show is a script that makes the content appear. The page's source never holds the whole address.
	show = `document.getElementById("root").insertAdjacentHTML("beforeend", "<p>9 Pier" + " Rd, Portland, ME " + "04101</p>");`
)

// A rig is a real browser in front of a site that lives in memory, under any host name.
type rig struct {
	*testing.T
	site     *fetchertest.Site
	renderer *render.Renderer
}

func newRig(t *testing.T, config render.Config) rig {
	site := fetchertest.NewSite()
	policy := fetcher.SiteVisit()
	policy.Gap = gap
	client, err := fetcher.New(fetcher.Config{
		Identity: fetcher.Identity{Name: "TestBot", Version: "0.1", InfoURL: "https://bot.example/"}, Policy: policy, Base: site,
	})
	if err != nil {
		t.Fatal(err)
	}
	renderer, err := render.New(client, config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		renderer.Close()
		client.Close()
	})
	return rig{t, site, renderer}
}

// together runs subtests all at once, in one browser. They mostly wait, so
// t.Parallel's limit of one for each core would only slow them down.
type together struct {
	*testing.T
	sync.WaitGroup
}

func (t *together) run(name string, test func(*testing.T)) { t.Go(func() { t.Run(name, test) }) }

func appPage(head string) string {
	return `<!DOCTYPE html><head>` + head + `</head><div id="root"></div><script src="/app.js"></script>`
}

func script(js string) http.Handler { return fetchertest.File("text/javascript", js) }

// app serves a shell with one script, on a host or, if that is empty, on all.
func (r rig) app(host, head, js string) {
	r.site.Page(host+"/", appPage(head)).Handle(host+"/app.js", script(js))
}

func (r rig) fetch(url string) (*fetcher.Page, error) {
	r.Helper()
	page, err := r.renderer.Fetch(r.Context(), fetcher.Request{URL: url})
	if errors.Is(err, render.ErrNoBrowser) {
		corpus.Missing(r, "Chromium")
	}
	return page, err
}

// shows fetches a page, and fails the test unless its text holds all that is wanted.
func (r rig) shows(url string, want ...string) *fetcher.Page {
	r.Helper()
	page, err := r.fetch(url)
	if err != nil {
		r.Fatalf("%v\n%v", err, r.site.Log())
	}
	for _, text := range want {
		if !strings.Contains(page.Document().Root().Text(), text) {
			r.Fatalf("no %q (incomplete: %v) in\n%s\n%v", text, page.Incomplete, page.Body, r.site.Log())
		}
	}
	return page
}

// saw fails the test unless the log holds just these requests, in any order, besides those for robots.txt.
func (r rig) saw(want ...string) {
	r.Helper()
	var got []string
	for _, hit := range r.site.Log() {
		if hit.Method != http.MethodGet {
			r.Errorf("%s %v", hit.Method, hit.URL)
		}
		if hit.URL.Path != "/robots.txt" {
			got = append(got, strings.TrimPrefix(hit.Host, "diner.example")+hit.URL.Path)
		}
	}
	slices.Sort(got)
	if slices.Sort(want); !slices.Equal(got, want) {
		r.Errorf("the sites saw %q, want %q", got, want)
	}
}
