package robots

import (
	"net/url"
	"strings"

	"github.com/politefetch/politefetch/internal/site"
)

// An origin is the scheme, host and port that one robots.txt governs.
type origin struct {
	authority string
	secure    bool
}

// originOf reports false for a URL that no robots.txt can govern.
func originOf(u *url.URL) (o origin, ok bool) {
	o = origin{authority: site.Authority(u), secure: strings.EqualFold(u.Scheme, "https")}
	return o, o.authority != "" && (o.secure || strings.EqualFold(u.Scheme, "http"))
}

// ownerOf returns the origin whose robots.txt u is, if it is one.
func ownerOf(u *url.URL) (origin, bool) {
	o, ok := originOf(u)
	return o, ok && u.RequestURI() == filePath
}

func (o origin) scheme() string {
	if o.secure {
		return "https"
	}
	return "http"
}

func (o origin) url(path string) *url.URL {
	return &url.URL{Scheme: o.scheme(), Host: o.authority, Path: path}
}

func (o origin) String() string { return o.scheme() + "://" + o.authority }
