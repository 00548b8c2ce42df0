package site

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// A List is a set of sites, each on any port or on certain ones.
type List map[string][]string

// NewList reads entries of the form host or host:port.
func NewList(entries []string) (List, error) {
	list := List{}
	for _, entry := range entries {
		u := Parse(entry)
		if u == nil || strings.ContainsAny(u.Host, "*,") {
			return nil, fmt.Errorf("%q is not one host or host:port; name each host in full", entry)
		}
		list[Key(u)] = append(list[Key(u)], u.Port())
	}
	return list, nil
}

// Has reports whether u is on one of the sites.
func (l List) Has(u *url.URL) bool {
	port := u.Port()
	if port == "" {
		port = "80"
		if strings.EqualFold(u.Scheme, "https") {
			port = "443"
		}
	}
	return slices.ContainsFunc(l[Key(u)], func(p string) bool { return p == "" || p == port })
}
