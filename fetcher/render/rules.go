package render

import (
	"cmp"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/politefetch/politefetch/fetcher/internal/asset"
	"github.com/politefetch/politefetch/fetcher/internal/trackers"
	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
	"github.com/politefetch/politefetch/internal/wall"
)

// permits reports whether a page may ask for u, or be redirected to it.
func (r *Renderer) permits(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && u.User == nil && !asset.Named(u) &&
		!trackers.Known(u) && !r.trackers.Match(u) && !checkScripts().Match(u) && (extension(u) == ".js" || !wall.LoginURL(u))
}

func extension(u *url.URL) string { return strings.ToLower(path.Ext(u.Path)) }

// checkScripts lists the scripts of bot checks and CAPTCHAs. Ordinary pages load
// them too, and a browser that ran one might pass it unasked.
var checkScripts = sync.OnceValue(func() *trackers.List {
	l := &trackers.List{}
	for pattern := range strings.FieldsSeq(`challenges.cloudflare.com /cdn-cgi/challenge-platform/ *.awswaf.com
		/recaptcha/ *.hcaptcha.com *.datadome.co *.captcha-delivery.com *.perimeterx.net *.px-cloud.net *.px-cdn.net
		/akam/ /_sec/cp_challenge/ /_Incapsula_Resource /.well-known/sgcaptcha/ /.within.website/ /.well-known/vercel/security/`) {
		_ = l.Add(pattern) // all are well formed
	}
	return l
})

// usableTypes returns the media types that a script or data at link may have.
func usableTypes(link string) []string {
	types := []string{
		"text/javascript", "application/javascript", "application/x-javascript", "application/ecmascript", "text/ecmascript", "application/wasm",
		"application/json", "text/json", "application/x-ndjson", "application/x-json", "text/x-json",
		"text/x-javascript", "text/x-component", "text/x-script",
		"text/html", "text/xml", "application/xml", "text/plain", "text/markdown", "text/csv", "text/yaml",
	}
	if u, err := url.Parse(link); err == nil && slices.Contains([]string{".js", ".mjs", ".json", ".wasm", ".md"}, extension(u)) {
		types = append(types, "application/octet-stream", "binary/octet-stream") // as storage buckets label files
	}
	return types
}

// pageHeader returns the headers under which the browser gets the page. The
// sandbox stops forms, dialogs, pop-ups and downloads before they start.
func pageHeader() http.Header {
	return http.Header{"Content-Type": {htmlUTF8}, "Content-Security-Policy": {"sandbox allow-scripts allow-same-origin"}}
}

// requestHeader picks the headers that go to the site: what is wanted, by which
// origin, and an app's own. No cookie, credential or trait of the browser does.
func requestHeader(from http.Header) http.Header {
	h := http.Header{"Accept": {"*/*"}}
	for name, values := range from {
		override := strings.Contains(name, "Method") || strings.HasPrefix(name, "X-Forwarded-") || name == "X-Real-Ip"
		if name == "Accept" || name == "Origin" || name == "Apikey" || strings.HasPrefix(name, "X-") && !override {
			h[name] = values
		}
	}
	return h
}

// responseHeader picks the headers that go to the browser. Others could make it
// preload, report or decompress.
func responseHeader(from http.Header) http.Header {
	h := http.Header{}
	for name, values := range from {
		if name == "Content-Type" || strings.HasPrefix(name, "Access-Control-") || strings.HasPrefix(name, "X-") {
			h[name] = values
		}
	}
	return h
}

// standInHeader returns the headers of an empty answer of our own, which any origin may read.
func standInHeader(r *chromium.Request) http.Header {
	h := http.Header{
		"Access-Control-Allow-Origin":      {cmp.Or(r.Header.Get("Origin"), "*")},
		"Access-Control-Allow-Credentials": {"true"},
		"Access-Control-Allow-Headers":     {cmp.Or(r.Header.Get("Access-Control-Request-Headers"), "*")},
	}
	if r.Kind == chromium.Style {
		h.Set("Content-Type", "text/css")
	}
	return h
}
