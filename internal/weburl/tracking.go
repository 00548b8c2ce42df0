package weburl

import (
	"net/url"
	"slices"
	"strings"
)

// WithoutTracking returns u less the query parameters that only say who shared
// or clicked the link. The others keep their order and spelling.
func WithoutTracking(u *url.URL) *url.URL {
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
