package wall

import (
	"bytes"
	"net/http"
	"strings"
)

// headerSigns are the headers by which vendors declare a check.
var headerSigns = []struct{ vendor, name, value string }{
	{"Cloudflare", "Cf-Mitigated", "challenge"},
	{"AWS WAF", "X-Amzn-Waf-Action", "challenge"},
	{"AWS WAF", "X-Amzn-Waf-Action", "captcha"},
	{"Vercel", "X-Vercel-Mitigated", "challenge"},
	{"Vercel", "X-Vercel-Mitigated", "deny"},
	{"SiteGround", "Sg-Captcha", "challenge"},
}

// Challenge reports whether a response is a bot check, and whose.
//
// A vendor's header is trusted outright. A mark in the body counts only on an
// HTML page with little text, since an article or a script may quote one.
func Challenge(status int, header http.Header, body []byte) (vendor string, ok bool) {
	for _, sign := range headerSigns {
		for _, value := range header[sign.name] {
			if strings.EqualFold(strings.TrimSpace(value), sign.value) {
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

func markedBy(int, []byte) string { return "" }
