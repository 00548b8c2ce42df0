package wall_test

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/body"
	"github.com/politefetch/politefetch/internal/trip"
	"github.com/politefetch/politefetch/internal/wall"
)

var essay = "<p>" + strings.Repeat("Leeks want a long slow simmer. ", 40) + "</p>"

func header(pairs ...string) http.Header {
	h := http.Header{"Content-Type": {"text/html"}}
	for i := 0; i < len(pairs); i += 2 {
		h.Set(pairs[i], pairs[i+1])
	}
	return h
}

func TestR10_Headers(t *testing.T) {
	for _, tc := range [][3]string{
		{"cf-mitigated", "Challenge", "Cloudflare"},
		{"x-amzn-waf-action", "challenge", "AWS WAF"},
		{"x-amzn-waf-action", "captcha", "AWS WAF"},
		{"x-vercel-mitigated", "challenge", "Vercel"},
		{"x-vercel-mitigated", "deny", "Vercel"},
		{"sg-captcha", "challenge", "SiteGround"},
		{"x-amzn-requestid", "challenge", ""},
		{"x-datadome", "protected", ""},
		{"server", "cloudflare", ""},
	} {
		for _, page := range []string{"", essay} {
			if vendor, ok := wall.Challenge(202, header(tc[0], tc[1]), []byte(page)); vendor != tc[2] || ok != (vendor != "") {
				t.Errorf("%s: %s: got %q, %v", tc[0], tc[1], vendor, ok)
			}
		}
	}
}

func TestR10_MarksCountOnlyWithLittleText(t *testing.T) {
	for _, tc := range []struct {
		vendor string
		status int
		page   string
	}{
		{"Cloudflare", 200, `<h1>Hold on</h1><script>window._cf_chl_opt={}</script>`},
		{"Cloudflare", 403, `<div id="cf-error-details">You are blocked.</div>`},
		{"Cloudflare", 403, `<style>` + strings.Repeat("a{}", 1e5) + `</style><div class="cf-turnstile"></div><script>_cf_chl_opt=1</script>`},
		{"Vercel", 429, `<title>Vercel Security Checkpoint</title>`},
		{"DataDome", 403, `<script src="https://ct.captcha-delivery.com/c.js"></script>`},
		{"PerimeterX", 200, `<div id='px-captcha'></div>`},
		{"Akamai", 200, `<div id="sec-if-cpt-container"></div>`},
		{"Akamai", 428, `<iframe src="/_sec/cp_challenge/a.htm"></iframe>`},
		{"Akamai", 403, `<h1>Denied</h1><p>https://errors.edgesuite.net/18.1</p>`},
		{"Akamai", 403, `<H1>Denied</H1><P>https&#58;&#47;&#47;errors&#46;edgesuite&#46;net</P>`},
		{"Imperva", 200, `<iframe src="/x">Incapsula incident ID: 1-2</iframe>`},
		{"Imperva", 200, "\ufeff\n" + `<script src="/_Incapsula_Resource?a=1"></script>`},
		{"Sucuri", 307, `<script>var sucuri_cloudproxy_js='';</script>`},
		{"Sucuri", 403, `<title>Sucuri WebSite Firewall - Denied</title>`},
		{"SiteGround", 202, `<meta http-equiv="refresh" content="0;/.well-known/sgcaptcha/?r=%2F">`},
		{"Anubis", 200, `<script id="anubis_challenge" type="application/json">{}</script><details>` + essay + `</details>`},
		{"Radware", 200, `<link href="https://captcha.perfdrive.com/a.css">`},
		{"reCAPTCHA", 429, `<form><div class="g-recaptcha"></div></form>`},
		{"hCaptcha", 403, `<div class="h-captcha"></div>`},
		{"Turnstile", 503, `<div class="cf-turnstile"></div>`},
	} {
		if vendor, ok := wall.Challenge(tc.status, header(), []byte(tc.page)); !ok || vendor != tc.vendor {
			t.Errorf("%.80s: got %q, want %q", tc.page, vendor, tc.vendor)
		}
		for _, text := range []string{essay, "<p>" + strings.Repeat("ねぎを煮る。", 80)} {
			if vendor, ok := wall.Challenge(tc.status, header(), []byte(tc.page+text)); ok {
				t.Errorf("%.80s in an article: taken for %s", tc.page, vendor)
			}
		}
	}
}

func TestR10_NotChecks(t *testing.T) {
	for _, tc := range []struct {
		status            int
		contentType, body string
	}{
		{200, "text/html", `<h1>Toast</h1><li>Bread</li><div class="g-recaptcha"></div><script src="/cdn-cgi/challenge-platform/a.js"></script>`},
		{200, "text/html", `<p>What is <code>_cf_chl_opt</code>?</p><a href="/_sec/cp_challenge">See</a>`},
		{200, "text/html", `<h1>Diner</h1><footer>Protected by Sucuri WebSite Firewall</footer>`},
		{200, "text/html", `<li itemprop="recipeIngredient">Bread</li><script src="/_Incapsula_Resource"></script>`},
		{200, "text/html", `<script src="https://ct.captcha-delivery.com/c.js"></script><script>_pxAppId="a"</script>`},
		{200, "text/html", "User-agent: *\nDisallow: /_Incapsula_Resource\n# Incapsula incident ID"},
		{200, "text/javascript", `<!--` + "\n" + `--><script>window._cf_chl_opt</script>`},
		{200, "application/json", `{"html": "<div id=px-captcha>"}`},
		{200, "application/rss+xml", `<rss><title>Vercel Security Checkpoint</title></rss>`},
		{522, "text/html", `<div id="cf-error-details">The host is down.</div>`},
		{503, "text/html", `<h1>Unavailable</h1><p>https://errors.edgesuite.net/6.1</p>`},
		{403, "text/html", `<h1>Forbidden</h1>`},
		{403, "", ""},
	} {
		if vendor, ok := wall.Challenge(tc.status, header("Content-Type", tc.contentType), []byte(tc.body)); ok {
			t.Errorf("%s: taken for %s", tc.body, vendor)
		}
	}
}

type answer string

func (a answer) RoundTrip(*http.Request) (*http.Response, error) {
	return &http.Response{StatusCode: http.StatusForbidden, Header: http.Header{}, Body: body.New([]byte(a))}, nil
}

func TestTransport(t *testing.T) {
	_, err := wall.NewTransport(answer(`{"url":"https://geo.captcha-delivery.com/captcha/"}`)).RoundTrip(&http.Request{})
	var check *wall.ChallengeError
	if !errors.Is(err, trip.ErrChallenge) || !errors.As(err, &check) || *check != (wall.ChallengeError{Vendor: "DataDome", Status: 403}) {
		t.Errorf("a check: err = %v", err)
	}
	resp, err := wall.NewTransport(answer("<p>No.")).RoundTrip(&http.Request{})
	if err != nil {
		t.Fatal(err)
	}
	if data, _ := body.Bytes(resp.Body); string(data) != "<p>No." {
		t.Errorf("a plain 403: body %q", data)
	}
}

func TestCheckWithLargeInlineScript(t *testing.T) {
	page := "<title>Just a moment</title><script>" + strings.Repeat("a=a+1;", 100_000) + "window._cf_chl_opt={}</script><p>Checking your browser"
	if vendor, _ := wall.Challenge(http.StatusOK, nil, []byte(page)); vendor != "Cloudflare" {
		t.Errorf("vendor = %q", vendor)
	}
}
