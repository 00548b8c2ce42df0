// Package site says when two URLs belong to one site or one origin.
package site

import (
	"net/netip"
	"net/url"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/idna"
)

// Key names the site of a URL: its host name, whatever the scheme, port or
// letter case, with "www." folded in.
func Key(u *url.URL) string {
	host := Hostname(u.Hostname())
	if bare, ok := strings.CutPrefix(host, "www."); ok && bare != "" {
		return bare
	}
	return host
}

// Origin returns scheme://host:port in one spelling, without a default port.
func Origin(u *url.URL) string { return strings.ToLower(u.Scheme) + "://" + Authority(u) }

// Authority returns host:port in one spelling, without a default port.
func Authority(u *url.URL) string {
	name, port := u.Hostname(), strings.TrimLeft(u.Port(), "0")
	host := Hostname(name)
	if port == "" && u.Port() != "" {
		port = "0"
	}
	if port == "80" && strings.EqualFold(u.Scheme, "http") || port == "443" && strings.EqualFold(u.Scheme, "https") {
		port = ""
	}
	if host == name && port == u.Port() && !strings.HasSuffix(u.Host, ":") {
		return u.Host
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port == "" {
		return host
	}
	return host + ":" + port
}

// Hostname returns the one spelling of a host name or address: lower case,
// ASCII, no final dot.
func Hostname(name string) string {
	if strings.Contains(name, ":") {
		if addr, err := netip.ParseAddr(name); err == nil {
			return addr.Unmap().String()
		}
	}
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			if ascii, err := idna.Lookup.ToASCII(name); err == nil {
				name = ascii
			}
			break
		}
	}
	return strings.ToLower(strings.TrimSuffix(name, "."))
}

// Parse reads a host as an operator writes it: a name, a name and port, or a URL.
// It returns nil if there is no host in s.
func Parse(s string) *url.URL {
	s = strings.TrimSpace(s)
	if addr, err := netip.ParseAddr(s); err == nil && addr.Is6() {
		s = "[" + s + "]"
	}
	if !strings.Contains(s, "://") {
		s = "https://" + s
	}
	u, err := url.Parse(s)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	return u
}
