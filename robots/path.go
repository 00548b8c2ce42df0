package robots

import (
	"net/url"
	"strconv"
	"strings"
)

// Paths and patterns are compared in one normal form (RFC 9309 section 2.2.2).
// A byte is in one of three classes.
const (
	// Bare bytes are never escaped. Beside the unreserved ones these are the
	// few that net/url escapes or not, depending on the rest of the path.
	bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~!'()[]"
	// Delimiters mean one thing bare and another escaped, so they stay as they are.
	delimiters = "/?&=;:@+,%"
	// All other bytes are always escaped. That frees * and $ for their meaning in patterns.
)

// A byteSet says which bytes a string may hold. Rare bytes share a bit.
type byteSet uint64

// byCommonness gives out the bits of a byteSet, from the most usual byte of a path to the least.
const byCommonness = "/etasionrlc-pdmhug.bf10wy2kv_3549876xj=?zq&ASCPEDTRIMLNBOFUGHWV"

// irregular is the bit of the bytes that may change in the normal form.
const irregular = 63

var byteBit, byteSets = func() (bit [256]uint8, sets [256]byteSet) {
	for c := range 256 {
		switch i := strings.IndexByte(byCommonness, byte(c)); {
		case i >= 0:
			bit[c] = uint8(i)
		case c != '%' && strings.IndexByte(bare+delimiters, byte(c)) >= 0:
			bit[c] = uint8(irregular - 1 - c%8)
		default:
			bit[c] = irregular
		}
		sets[c] = 1 << bit[c]
	}
	return bit, sets
}()

func bytesOf(s string) (set byteSet) {
	for ; len(s) >= 4; s = s[4:] {
		set |= byteSets[s[0]] | byteSets[s[1]] | byteSets[s[2]] | byteSets[s[3]]
	}
	for i := range len(s) {
		set |= byteSets[s[i]]
	}
	return set
}

// A target is a path and its query, in the normal form.
type target struct {
	path  string
	bytes byteSet
}

func newTarget(path string) target {
	set := bytesOf(path)
	if set>>irregular == 0 && path != "" && path[0] == '/' && (set&byteSets['.'] == 0 || !hasDotSegment(path)) {
		return target{path, set}
	}
	path, _, _ = strings.Cut(path, "#")
	if !strings.HasPrefix(path, "/") {
		path = "/" + path
	}
	path = normalize(path, false)
	if hasDotSegment(path) {
		dir, _, _ := strings.Cut(path, "?")
		path = removeDotSegments(dir) + path[len(dir):]
	}
	return target{path, bytesOf(path)}
}

// normalize returns s in the normal form. A pattern keeps each * and a final $.
func normalize(s string, pattern bool) string {
	if bytesOf(s)>>irregular == 0 {
		return s
	}
	const hex = "0123456789ABCDEF"
	out := make([]byte, 0, 256)
	for i := 0; i < len(s); i++ {
		c, escaped := s[i], false
		if c == '%' && i+2 < len(s) {
			if n, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c, escaped = byte(n), true
				i += 2
			}
		}
		switch regular := byteBit[c] != irregular; {
		case escaped && regular && strings.IndexByte(delimiters, c) < 0,
			!escaped && (regular || c == '%'),
			!escaped && pattern && (c == '*' || c == '$' && i == len(s)-1):
			out = append(out, c)
		default:
			out = append(out, '%', hex[c>>4], hex[c&15])
		}
	}
	if string(out) == s {
		return s
	}
	return string(out)
}

// hasDotSegment reports whether a segment of path may be "." or "..".
func hasDotSegment(path string) bool {
	for {
		i := strings.IndexByte(path, '.')
		if i < 0 {
			return false
		}
		opens := i > 0 && path[i-1] == '/'
		path = path[i+1:]
		if opens && (path == "" || path[0] == '.' || path[0] == '/' || path[0] == '?') {
			return true
		}
	}
}

// removeDotSegments resolves "." and ".." in an escaped path, however they are
// spelled. Unlike path.Clean it keeps empty segments and a final slash, which
// name other pages.
func removeDotSegments(path string) string {
	var kept []string
	folder := false
	for segment := range strings.SplitSeq(strings.TrimPrefix(path, "/"), "/") {
		name := normalize(segment, false)
		folder = name == "." || name == ".."
		if !folder {
			kept = append(kept, segment)
		} else if name == ".." && len(kept) > 0 {
			kept = kept[:len(kept)-1]
		}
	}
	if folder {
		kept = append(kept, "")
	}
	return "/" + strings.Join(kept, "/")
}

// withoutDotSegments returns u itself if it has none. Servers differ in what
// they make of them, so the path that is sent must be the one that was checked.
func withoutDotSegments(u *url.URL) *url.URL {
	if !hasDotSegment(u.Path) {
		return u
	}
	resolved := *u
	resolved.RawPath = removeDotSegments(u.EscapedPath())
	resolved.Path, _ = url.PathUnescape(resolved.RawPath) // whole segments of a valid path are valid
	return &resolved
}

// targetOf returns what a request for u asks the server for.
func targetOf(u *url.URL) target {
	uri := u.RequestURI()
	if strings.HasPrefix(u.Opaque, "//") { // sent as a whole URL
		_, uri, _ = strings.Cut(uri[len(u.Scheme+"://"):], "/")
	}
	return newTarget(uri)
}
