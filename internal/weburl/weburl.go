// Package weburl reads links as people paste them and as servers write them.
package weburl

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/internal/site"
)

// MaxLength is the longest link that is read. Common servers refuse longer ones.
const MaxLength = 8 << 10

// Parse returns the URL to request for a pasted link: an http or https URL in
// one spelling, with no user name or fragment. Its errors are for a person.
//
// A link with no scheme gets https, as in a browser, or http if it names an IP
// address or a port other than 443.
func Parse(link string) (*url.URL, error) {
	link = strings.TrimFunc(link, isPadding)
	for _, pair := range [...][2]string{{"<", ">"}, {`"`, `"`}, {"'", "'"}, {"“", "”"}} {
		if len(link) > 2*len(pair[0]) && strings.HasPrefix(link, pair[0]) && strings.HasSuffix(link, pair[1]) {
			link = strings.TrimFunc(link[len(pair[0]):len(link)-len(pair[1])], isPadding)
		}
	}
	if link == "" {
		return nil, errors.New("the link is empty")
	}
	if link[0] == '/' && !strings.HasPrefix(link, "//") {
		return nil, errors.New("the link names no site")
	}
	scheme, rest := cutScheme(link)
	if scheme != "" && !isWeb(scheme) && isPort(rest) {
		scheme, rest = "", link // a host and its port
	}
	return build(scheme, rest)
}

// Resolve is Parse for a link that may be relative to base, such as a Location header.
func Resolve(base *url.URL, link string) (*url.URL, error) {
	link = strings.TrimSpace(link)
	if scheme, rest := cutScheme(link); scheme != "" {
		return build(scheme, rest)
	}
	if strings.HasPrefix(link, "//") {
		return build(base.Scheme, link)
	}
	link, _, _ = strings.Cut(link, "#")
	if link != "" && link[0] != '/' && link[0] != '?' {
		link = "./" + link // so that a colon is not taken for a scheme's
	}
	ref, err := url.Parse(escape(link))
	if err != nil {
		return nil, errors.New("the link cannot be read")
	}
	return Parse(base.ResolveReference(ref).String())
}

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || r > unicode.MaxASCII && unicode.Is(unicode.Cf, r)
}

func isWeb(scheme string) bool { return scheme == "http" || scheme == "https" }

func isPort(s string) bool {
	after := strings.TrimLeft(s, "0123456789")
	digits := len(s) - len(after)
	return digits > 0 && digits <= len("65535") && (after == "" || strings.ContainsRune("/?#", rune(after[0])))
}

func cutScheme(link string) (scheme, rest string) {
	for i := range len(link) {
		switch c := link[i]; {
		case 'a' <= c|0x20 && c|0x20 <= 'z', i > 0 && ('0' <= c && c <= '9' || c == '+' || c == '-' || c == '.'):
		case i > 0 && c == ':':
			return strings.ToLower(link[:i]), link[i+1:]
		default:
			return "", link
		}
	}
	return "", link
}

func build(scheme, rest string) (*url.URL, error) {
	if scheme != "" && !isWeb(scheme) {
		return nil, fmt.Errorf("only http and https links are read, not %.20q", scheme)
	}
	rest, _, _ = strings.Cut(strings.TrimLeft(rest, `/\`), "#")
	if len(rest) > MaxLength {
		return nil, fmt.Errorf("the link is longer than %d bytes", MaxLength)
	}
	authority, path := rest, ""
	if i := strings.IndexAny(rest, `/\?`); i >= 0 {
		authority, path = rest[:i], rest[i:]
	}
	if _, host, found := strings.CutLast(authority, "@"); found {
		if scheme == "" {
			return nil, errors.New("this is an e-mail address, not a link to a page")
		}
		authority = host
	}

	u := &url.URL{Scheme: scheme, Host: authority}
	if u.Scheme == "" {
		u.Scheme = "https"
		if _, err := netip.ParseAddr(u.Hostname()); u.Port() != "443" && (err == nil || u.Port() != "") {
			u.Scheme = "http"
		}
	}
	u.Host = site.Authority(u)
	if !validHost(u) {
		if name, _, more := strings.Cut(authority, ":"); more { // what follows may be part of a password
			authority = name + ":..."
		}
		return nil, fmt.Errorf("%.80q is not the name of a site", authority)
	}

	path, query, _ := strings.Cut(path, "?")
	u.RawQuery = escape(query)
	if path = escape(strings.ReplaceAll(path, `\`, "/")); path == "" {
		path = "/"
	}
	u.Path = path
	if strings.Contains(path, "%") {
		u.Path, _ = url.PathUnescape(path) // escape has left no bad sequence
		u.RawPath = path
	} else if strings.ContainsAny(path, "!'()*[]") {
		u.RawPath = path // or net/url would escape these
	}
	if strings.Contains(path, "/.") {
		u = u.ResolveReference(u)
	}
	return u, nil
}

func validHost(u *url.URL) bool {
	if port := u.Port(); port != "" {
		if n, err := strconv.ParseUint(port, 10, 16); err != nil || n == 0 {
			return false
		}
	}
	name := u.Hostname()
	if strings.HasPrefix(u.Host, "[") {
		addr, err := netip.ParseAddr(name)
		return err == nil && addr.Zone() == ""
	}
	for i := range len(name) {
		if c := name[i]; (c < 'a' || c > 'z') && (c < '0' || c > '9') && c != '-' && c != '_' && (c != '.' || i == 0 || name[i-1] == '.') {
			return false
		}
	}
	return name != "" && len(name) <= 253 && !strings.HasSuffix(name, ".")
}

// escape percent-encodes what may not stand in a request line, and a percent
// sign that starts no escape. Like a browser, it drops tabs and line breaks.
func escape(s string) string {
	var b []byte
	for i := range len(s) {
		c := s[i]
		bad := c <= ' ' || c >= 0x7f
		switch c {
		case '"', '<', '>', '\\', '^', '`', '{', '|', '}':
			bad = true
		case '%':
			bad = i+2 >= len(s) || !isHex(s[i+1]) || !isHex(s[i+2])
		}
		if bad && b == nil {
			b = append(make([]byte, 0, len(s)+16), s[:i]...)
		}
		switch {
		case b == nil, c == '\t', c == '\r', c == '\n':
		case bad:
			b = fmt.Appendf(b, "%%%02X", c)
		default:
			b = append(b, c)
		}
	}
	if b == nil {
		return s
	}
	return string(b)
}

func isHex(c byte) bool { return '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'f' }
