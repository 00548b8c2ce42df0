package weburl

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// WithoutTracking returns u less the query parameters that only say who shared
// or clicked the link, and with the escapes of its path in one spelling. The
// other parameters keep their order and spelling.
func WithoutTracking(u *url.URL) *url.URL {
	if strings.Contains(u.RawPath, "%") {
		if path := escapeSequence.ReplaceAllStringFunc(u.RawPath, respell); path != u.RawPath {
			respelled := *u
			respelled.RawPath = path
			u = respelled.ResolveReference(&respelled) // "%2e" may have become a dot segment
		}
	}
	if u.RawQuery == "" {
		return u
	}
	params := strings.Split(u.RawQuery, "&")
	kept := slices.DeleteFunc(params, isTracking)
	if len(kept) == len(params) {
		return u
	}
	clean := *u
	clean.RawQuery = strings.Join(kept, "&")
	return &clean
}

var escapeSequence = regexp.MustCompile(`%[0-9a-fA-F]{2}`)

// respell decodes an unreserved character, and puts any other escape in upper case (RFC 3986, 6.2.2).
func respell(sequence string) string {
	if char, _ := url.PathUnescape(sequence); url.QueryEscape(char) == char {
		return char
	}
	return strings.ToUpper(sequence)
}

func isTracking(param string) bool {
	name, _, _ := strings.Cut(param, "=")
	switch name = strings.TrimPrefix(strings.ToLower(name), "amp;"); name {
	case "fbclid", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "srsltid", "_ga", "_gl",
		"msclkid", "yclid", "twclid", "ttclid", "igshid", "igsh", "mibextid", "epik", "mc_cid", "mc_eid":
		return true
	}
	return strings.HasPrefix(name, "utm_")
}

// Redact returns u without what may be secret: user name, password, query and fragment.
func Redact(u *url.URL) string {
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: u.Path, RawPath: u.RawPath}).String()
}
