package render_test

import (
	"strings"
	"testing"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher/render"
	"github.com/politefetch/politefetch/internal/corpus"
)

func needs(html string) bool {
	return render.NeedsJavaScript(extract.NewDocument([]byte(html), "text/html", "https://diner.example/"))
}

const (
	menuBar = `<nav><a href="/">Home</a> <a href="/menu">Our menu</a> <a href="/events">Private events</a> <a href="/gifts">Gift cards</a></nav>`
	footer  = `<footer>© 2026 The Blue Heron. All rights reserved. <a href="/privacy">Privacy policy</a> and terms of use.</footer>`
)

// shells are pages in the styles of different frameworks, each of which draws
// the restaurant into the element that selector names.
var shells = map[string]struct{ selector, html string }{
	"React":     {"#root", `<title>The Blue Heron</title><script defer src="/app.js"></script><noscript>This app needs JavaScript.</noscript><div id="root"></div>`},
	"Vite":      {"#app", `<script type="module" crossorigin src="/app.js"></script><link rel="stylesheet" crossorigin href="/a.css"><div id=app></div>`},
	"Angular":   {"app-root", `<base href="/"><app-root><div class="spinner">Loading…</div></app-root><script src="app.js" type="module"></script>`},
	"Next.js":   {"#__next", `<div id="__next"><div><svg><circle r="4"/></svg></div></div><script id="__NEXT_DATA__" type="application/json">{"page":"/"}</script><script src="/app.js" defer></script>`},
	"Nuxt":      {"#__nuxt", `<div id="__nuxt"><div id="nuxt-loading">Please wait...</div></div>` + footer + `<script>window.__NUXT__={}</script><script src="/app.js"></script>`},
	"Gatsby":    {"#___gatsby", menuBar + `<div id="___gatsby"><div tabindex="-1" id="gatsby-focus-wrapper"></div></div>` + footer + `<script async src="/app.js"></script>`},
	"SvelteKit": {"div", `<body data-sveltekit-preload-data="hover"><div style="display: contents"><script>import("/app.js")</script></div>`},
	"Ember":     {"body", `<meta name="heron/config/environment" content="%7B%7D"><body><script src="/app.js"></script>`},
	"AngularJS": {"section", `<html ng-app="heron">` + menuBar + `<section><h1>{{site.name}}</h1><p>{{ site.address }}</p></section>` + footer + `<script src="/app.js"></script>`},
	"Lit":       {"heron-site", `<script type="module" src="/app.js"></script><heron-site></heron-site>`},
	"builder":   {".site", menuBar + `<div class="site"><p>Please enable JavaScript to see this website.</p></div>` + footer + `<script src="/app.js"></script>`},
	"jQuery":    {"main", menuBar + `<main></main>` + footer + `<script type="text/javascript" src="/app.js"></script>`},
}

func TestV8_ShellsNeedJavaScript(t *testing.T) {
	for name, shell := range shells {
		if !needs(shell.html) {
			t.Errorf("%s: not sent to the browser", name)
		}
	}
}

func TestV8_HandMadeShellsNeedJavaScript(t *testing.T) {
	for _, hole := range []string{
		`<div id="content"></div>`, `<section id="pageContent"><i class="spinner"></i></section>`,
		`<div class="box">Loading…</div>`, `<p>Please wait while we fetch our hours and address.</p>`,
	} {
		if !needs(menuBar + hole + footer + `<script src="/site.js"></script>`) {
			t.Errorf("%s: not sent to the browser", hole)
		}
	}
}

func TestV8_FinishedPagesDoNot(t *testing.T) {
	const app = `<div id="root"></div><script src="/app.js"></script>`
	for name, html := range map[string]string{
		"empty":              ``,
		"no script":          `<div id="root"></div>`,
		"only data":          `<div id="root"></div><script type="application/ld+json">{}</script>`,
		"only trackers":      `<h1>Coming soon</h1><script src="https://www.googletagmanager.com/gtag/js"></script><script>gtag("js")</script>`,
		"long":               app + strings.Repeat("<p>We cook over wood, and bake each morning.", 40),
		"address in text":    app + `<p>9 Pier Rd<br>Portland, ME 04101`,
		"address in markup":  app + `<script type="application/ld+json">{"@type":"Restaurant","address":{"streetAddress":"9 Pier Rd"}}</script>`,
		"recipe in markup":   app + `<script type="application/ld+json">{"@type":"Recipe","recipeIngredient":["1 egg"]}</script>`,
		"recipe in text":     app + `<h1>Toast</h1><h2>Ingredients</h2><ul><li>Bread<li>Butter</ul>`,
		"drawn by a server":  `<div id="__next"><h1>The Blue Heron</h1>` + menuBar + footer + `</div><script src="/app.js"></script>`,
		"splash":             `<img src="/logo.png">` + `<a href="/menu">Menu</a> <a href="/contact">Contact</a><script src="/jquery.js"></script>`,
		"forwards":           `<meta http-equiv="refresh" content="0; url=/en/"><script>location = "/en/"</script>`,
		"only a phone":       `<h1>Contact</h1><p>Call (207) 555-0142</p><script src="/jquery.js"></script>`,
		"an empty map":       menuBar + `<div id="map"></div>` + footer + `<script src="/map.js"></script>`,
		"a loading form":     menuBar + `<p>Call (207) 555-0142<div>Loading…</div><script src="/forms.js"></script>`,
		"a form that wishes": menuBar + `<noscript>Please enable JavaScript to send this form.</noscript>` + footer + `<script src="/forms.js"></script>`,
	} {
		if needs(html) {
			t.Errorf("%s: sent to the browser", name)
		}
	}
}

// Every saved page shows its content as it comes, whether or not it gives a recipe or an address.
func TestV8_RealPagesDoNot(t *testing.T) {
	t.Parallel()
	for _, set := range []string{"recipes", "restaurants", "recipe-cases", "restaurant-cases"} {
		for _, p := range corpus.Pages(t, set) {
			if doc := extract.NewDocument(p.Body, "", p.URL); render.NeedsJavaScript(doc) {
				t.Errorf("%s: %s is sent to the browser", p.ID, p.URL)
			}
		}
	}
}

func BenchmarkNeedsJavaScript(b *testing.B) {
	pages := corpus.Pages(b, "restaurants")
	for i := 0; b.Loop(); i++ {
		p := pages[i%len(pages)]
		render.NeedsJavaScript(extract.NewDocument(p.Body, "", p.URL))
	}
}
