package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/site"
)

// keyOf names the stored answer to req, were it sent with this method to this URL.
func (t *Transport) keyOf(req *http.Request, method string, u *url.URL) string {
	b := make([]byte, 0, 512)
	b = appendText(b, t.namespace)
	b = appendText(b, method)
	b = appendText(b, first(req.Header, "User-Agent"))
	b = appendText(b, strings.ToLower(u.Scheme))
	b = appendText(b, site.Authority(u))
	if req.Host == "" || req.Host == req.URL.Host {
		b = appendText(b, "")
	} else {
		b = appendText(b, req.Host)
	}
	return digest(append(b, u.RequestURI()...))
}

// variantKey names the answer to req where the one under key is for other
// request headers. Deleting that one puts its whole family out of reach.
func variantKey(key string, primary *entry, req *http.Request) string {
	b := binary.BigEndian.AppendUint64([]byte(key), primary.family)
	return digest(appendSelection(b, primary.vary, req.Header))
}

// digest keeps URLs, whose queries may hold secrets, out of a store's keys.
func digest(b []byte) string {
	sum := sha256.Sum256(b)
	key := append(make([]byte, 0, 64), "page:"...)
	return string(base64.RawURLEncoding.AppendEncode(key, sum[:24]))
}

// appendVary appends the names of the request headers that chose a response,
// each followed by a comma. all reports a "*" among them.
func appendVary(b []byte, h http.Header) (names []byte, all bool) {
	for name := range members(h["Vary"]) {
		if name == "*" {
			all = true
		} else {
			b = append(append(b, http.CanonicalHeaderKey(name)...), ',')
		}
	}
	if len(h["Content-Encoding"]) > 0 {
		// Servers forget to say so, and a caller that did not ask for a coding cannot read it.
		b = append(b, "Accept-Encoding,"...)
	}
	return b, all
}

const selectionSize = 16

// appendSelection appends a digest of what h says for each of the names, in one
// spelling (RFC 9111 section 4.1). The values themselves may be secrets.
func appendSelection(dst, names []byte, h http.Header) []byte {
	b, said := make([]byte, 0, 256), false
	for len(names) > 0 {
		var name []byte
		name, names, _ = bytes.Cut(names, []byte{','})
		lines := h[string(name)]
		if string(name) == "Accept-Language" && len(lines) > 0 {
			lines = slices.Sorted(members([]string{strings.ToLower(strings.Join(lines, ","))}))
		}
		if len(lines) > 0 {
			b, said = append(b, '='), true
		}
		for member := range members(lines) {
			b = append(append(b, member...), ',')
		}
		b = append(b, '\n')
	}
	if !said {
		return dst
	}
	sum := sha256.Sum256(b)
	return append(dst, sum[:selectionSize]...)
}

// selects reports whether req has the headers that e was chosen by. It leaves "Vary: *" aside.
func (e *entry) selects(req *http.Request) bool {
	return len(e.vary) == 0 || bytes.Equal(e.selection, appendSelection(make([]byte, 0, selectionSize), e.vary, req.Header))
}
