package robots

import (
	"encoding/binary"
	"net/url"
	"slices"
	"time"
)

// filePath is where an origin keeps its rules.
const filePath = "/robots.txt"

// Rules is what one robots.txt says to one bot. It never changes, and is safe
// for concurrent use. The zero value allows everything.
type Rules struct {
	packed   packed
	sitemaps []string
}

// A Verdict says whether a URL may be requested, and why.
type Verdict struct {
	Allowed bool
	// Line is the number of the line that decided, from 1, or 0 if none did.
	Line int
	// Text is that line in its standard spelling, such as "Disallow: /private/".
	// Where no line decided it says why, such as "no robots.txt (404)".
	Text string
	// Permits is what the file's Content-Signal and Content-Usage lines say about the URL.
	Permits Permits
}

// Check returns the verdict for a URL. Only its path and query count.
func (r *Rules) Check(u *url.URL) Verdict { return r.packed.verdict(targetOf(u)) }

// Allows reports whether a path, with its query if any, may be requested. It
// agrees with [Rules.Check], and allocates only to respell an unusual path.
func (r *Rules) Allows(path string) bool {
	return r.packed == "" || r.packed.allows(newTarget(path))
}

// CrawlDelay returns the time between requests that the file asks for, or zero.
func (r *Rules) CrawlDelay() time.Duration { return r.packed.delay() }

// Sitemaps returns the file's sitemap URLs as it gives them. Some are relative.
func (r *Rules) Sitemaps() []string { return slices.Clone(r.sitemaps) }

// packed is all that a check needs, in one allocation: a byte of flags, the
// parts that it announces, and the trie of Allow and Disallow lines, whose
// values are line numbers. It is empty if the file says nothing to us.
type packed string

const (
	hasDelay = 1 << iota // eight bytes
	hasUses              // the tries of Content-Signal and Content-Usage, each after its size
)

func pack(g *group) packed {
	buf := make([]byte, 1, 512)
	if g.delay > 0 {
		buf[0] |= hasDelay
		buf = binary.LittleEndian.AppendUint64(buf, uint64(g.delay))
	}
	if len(g.signal)+len(g.usage) > 0 {
		buf[0] |= hasUses
		for _, uses := range []usesByPattern{g.signal, g.usage} {
			t := appendTrie(nil, uses.rules())
			buf = append(appendNumber(buf, len(t)), t...)
		}
	}
	if buf = appendTrie(buf, g.access); len(buf) == 1 {
		return ""
	}
	return packed(buf)
}

func (p packed) delay() time.Duration {
	if p == "" || p[0]&hasDelay == 0 {
		return 0
	}
	return time.Duration(binary.LittleEndian.Uint64([]byte(p[1:9])))
}

func (p packed) tries() (access trie, uses [2]trie) {
	if p == "" {
		return "", uses
	}
	i := 1
	if p[0]&hasDelay != 0 {
		i += 8
	}
	if p[0]&hasUses != 0 {
		for k := range uses {
			size, start := number(string(p), i)
			i = start + size
			uses[k] = trie(p[start:i])
		}
	}
	return trie(p[i:]), uses
}

func (p packed) allows(to target) bool {
	access, _ := p.tries()
	var m match
	access.find(to, &m)
	return m.prevails() || to.path == filePath
}

func (p packed) verdict(to target) Verdict {
	access, uses := p.tries()
	var v Verdict
	for _, t := range uses {
		var m match
		t.find(to, &m)
		v.Permits.forbid(useSet(m.value))
	}
	var m match
	access.find(to, &m)
	switch {
	case to.path == filePath:
		v.Allowed, v.Text = true, "robots.txt itself is always allowed"
	case m.rank == 0:
		v.Allowed, v.Text = true, "no rule matches"
	case !m.prevails():
		v.Line, v.Text = m.value, "Disallow: "+to.path[:m.head]+m.tail
	case m.head == 1 && m.tail == "": // the commonest line of all needs no allocation
		v.Allowed, v.Line, v.Text = true, m.value, "Allow: /"
	default:
		v.Allowed, v.Line, v.Text = true, m.value, "Allow: "+to.path[:m.head]+m.tail
	}
	return v
}
