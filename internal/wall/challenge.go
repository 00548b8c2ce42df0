package wall

import (
	"bytes"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

// headerSigns are the headers by which vendors declare a check.
var headerSigns = []struct {
	vendor, name string
	values       []string
}{
	{"Cloudflare", "Cf-Mitigated", []string{"challenge"}},
	{"AWS WAF", "X-Amzn-Waf-Action", []string{"challenge", "captcha"}},
	{"Vercel", "X-Vercel-Mitigated", []string{"challenge", "deny"}},
	{"SiteGround", "Sg-Captcha", []string{"challenge"}},
}

// Challenge reports whether a response is a bot check, and whose.
//
// A vendor's header is trusted outright. A mark in the body counts only on an
// HTML page with little text, since an article or a script may quote one.
func Challenge(status int, header http.Header, body []byte) (vendor string, ok bool) {
	for _, sign := range headerSigns {
		for _, value := range header[sign.name] {
			if slices.Contains(sign.values, strings.ToLower(strings.TrimSpace(value))) {
				return sign.vendor, true
			}
		}
	}
	if !isPage(header.Get("Content-Type"), body) {
		// DataDome answers a script's request with the check's address, in JSON.
		if status == http.StatusForbidden && bytes.HasPrefix(body, []byte(`{"url":"https://geo.captcha-delivery.com/`)) {
			return "DataDome", true
		}
		return "", false
	}
	vendor = markedBy(status, body)
	return vendor, vendor != ""
}

// isPage reports whether body is HTML. The Content-Type alone does not tell:
// many a robots.txt is served as HTML, and some checks as plain text.
func isPage(contentType string, body []byte) bool {
	if !bytes.HasPrefix(bytes.TrimLeft(body, "\ufeff \t\r\n"), []byte("<")) {
		return false
	}
	contentType = strings.ToLower(contentType)
	return contentType == "" || strings.Contains(contentType, "html") || strings.HasPrefix(contentType, "text/plain")
}

// markedBy returns the vendor whose mark a page bears, if it has little text.
func markedBy(status int, page []byte) (vendor string) {
	if status < http.StatusMultipleChoices && isElaborate(page) || anyMark.Index(page) < 0 || !FewerWords(page, littleText) || holdsRecipe(page) {
		return ""
	}
	for _, m := range marks {
		if !m.holds(status, len(page)) || !bytes.Contains(page, []byte(m.text)) {
			continue
		}
		for s := htmlscan.New(page); s.Next(); {
			if m.place(s) && bytes.Contains(s.Bytes(), []byte(m.text)) {
				return m.vendor
			}
		}
	}
	return ""
}

// marks are what the vendors' pages hold, and ordinary pages behind the same vendors do not.
var marks = []struct {
	vendor, text string
	place        func(*htmlscan.Scanner) bool
	holds        func(status, size int) bool
}{
	{"Cloudflare", "_cf_chl_opt", inCode, always},
	{"Cloudflare", "cf-browser-verification", inCode, always},
	{"Cloudflare", "cf-error-details", inCode, forbidden},
	{"Vercel", "Vercel Security Checkpoint", inTitle, always},
	{"Vercel", "Vercel Security Checkpoint", anywhere, turnedAway},
	{"DataDome", "captcha-delivery.com", inCode, forbidden},
	{"PerimeterX", "px-captcha", asID("px-captcha"), always},
	{"PerimeterX", "px-captcha", inCode, turnedAway},
	{"Akamai", "sec-if-cpt-container", inCode, always},
	{"Akamai", "/_sec/cp_challenge", inCode, always},
	{"Akamai", "errors.edgesuite.net", anywhere, notDown},
	{"Akamai", "errors&#46;edgesuite&#46;net", anywhere, notDown},
	{"Imperva", "Incapsula incident ID", anywhere, always},
	{"Imperva", "_Incapsula_Resource", inCode, func(_, size int) bool { return size < 1<<10 }},
	{"Sucuri", "sucuri_cloudproxy_js", inCode, always},
	{"Sucuri", "Sucuri WebSite Firewall", inTitle, notDown},
	{"Sucuri", "Sucuri WebSite Firewall", anywhere, forbidden},
	{"SiteGround", "/.well-known/sgcaptcha/", inCode, always},
	{"Anubis", "anubis_challenge", asID("anubis_challenge"), always},
	{"Radware", "captcha.perfdrive.com", inCode, always},

	// Widgets also guard comment forms.
	{"reCAPTCHA", "g-recaptcha", inTag, turnedAway},
	{"hCaptcha", "h-captcha", inTag, turnedAway},
	{"Turnstile", "cf-turnstile", inTag, turnedAway},
}

// anyMark rules out nearly every page in one quick pass.
var anyMark = func() *htmlscan.Finder {
	var texts []string
	for _, m := range marks {
		texts = append(texts, strings.ToLower(m.text))
	}
	return htmlscan.NewFinder(texts...)
}()

func anywhere(s *htmlscan.Scanner) bool { return s.Kind != htmlscan.Comment }
func inTag(s *htmlscan.Scanner) bool    { return s.Kind == htmlscan.StartTag }
func inTitle(s *htmlscan.Scanner) bool  { return s.Kind == htmlscan.RawText && s.Tag == atom.Title }

func inCode(s *htmlscan.Scanner) bool {
	return s.Tag == atom.Script || inTag(s) && s.Tag != atom.A
}

func asID(want string) func(*htmlscan.Scanner) bool {
	return func(s *htmlscan.Scanner) bool {
		if !inTag(s) {
			return false
		}
		id, _ := s.Attrs().Get("id")
		return string(id) == want
	}
}

func always(_, _ int) bool         { return true }
func forbidden(status, _ int) bool { return status == http.StatusForbidden }

// notDown leaves out 5xx: some vendors sign their outage pages as they do their blocks.
func notDown(status, _ int) bool { return status < http.StatusInternalServerError }

func turnedAway(status, _ int) bool {
	return status == http.StatusForbidden || status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}
