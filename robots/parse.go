package robots

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/jimsmart/grobotstxt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/politefetch/politefetch/internal/trip"
)

// Parse reads what a robots.txt says to the bot named token: the groups that
// name it, merged, or else those for "*". In the file a name ends before its
// first character that is not a letter, "_" or "-", so a token with any other
// matches only "*". A version, as in "PantryBot/1.0", is ignored.
//
// Parse cannot fail: it skips the lines that it does not understand. It reads
// the first MiB, and keeps no reference to body.
func Parse(body []byte, token string) *Rules {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), cut(body))
	p := parser{token: withoutVersion(token)}
	grobotstxt.Parse(string(text), &p)
	g := &p.groups[everyBot]
	if p.named {
		g = &p.groups[ourBot]
	}
	return &Rules{packed: pack(g), sitemaps: p.sitemaps}
}

// cut ends a file that has reached the limit at a line's end, since half a
// pattern means something else than the whole.
func cut(body []byte) []byte {
	if len(body) < trip.RobotsFileLimit {
		return body
	}
	return body[:bytes.LastIndexAny(body[:trip.RobotsFileLimit], "\r\n")+1]
}

// botName returns the product token that s starts with (RFC 9309 section 2.2.1).
func botName(s string) string {
	for i := range len(s) {
		if c := s[i]; (c|0x20 < 'a' || c|0x20 > 'z') && c != '_' && c != '-' {
			return s[:i]
		}
	}
	return s
}

func withoutVersion(name string) string {
	name, _, _ = strings.Cut(name, "/")
	return name
}

// A group collects the lines of all the file's groups for one name.
type group struct {
	access        []rule
	delay         time.Duration
	signal, usage usesByPattern
}

// The two names that concern us.
const (
	ourBot = iota
	everyBot
)

// A parser sorts the lines that grobotstxt finds into groups.
type parser struct {
	token    string
	named    bool // some group names us
	begun    bool // there has been a User-agent line
	groups   [2]group
	sitemaps []string

	// Only a rule ends a group's list of names (RFC 9309 section 2.2.4). But
	// authors mean a Crawl-delay for the unbroken run of names just above it.
	inGroup, inRun      [2]bool
	listEnded, runEnded bool
}

func (*parser) HandleRobotsStart() {}
func (*parser) HandleRobotsEnd()   {}

func (p *parser) HandleUserAgent(_ int, value string) {
	if p.listEnded {
		p.inGroup = [2]bool{}
	}
	if p.runEnded {
		p.inRun = [2]bool{}
	}
	p.begun, p.listEnded, p.runEnded = true, false, false
	switch rest, star := strings.CutPrefix(value, "*"); {
	case star && (rest == "" || rest[0] <= ' ' || rest[0] >= 0x80):
		p.inGroup[everyBot], p.inRun[everyBot] = true, true
	case p.token != "" && strings.EqualFold(botName(value), p.token):
		p.inGroup[ourBot], p.inRun[ourBot], p.named = true, true, true
	}
}

func (p *parser) HandleAllow(line int, value string)    { p.addRule(line, value, true) }
func (p *parser) HandleDisallow(line int, value string) { p.addRule(line, value, false) }

func (p *parser) addRule(line int, pattern string, allow bool) {
	p.listEnded, p.runEnded = true, true
	g := p.current(p.inGroup)
	if g == nil || !isPattern(pattern) {
		return
	}
	r := newRule(normalize(mendEscapes(pattern), true), line, allow)
	g.access = append(g.access, r)
	if allow {
		if folder, ok := r.forFolder(); ok {
			g.access = append(g.access, folder)
		}
	}
}

// mendEscapes undoes a fault of grobotstxt v1.0.3. To put an escape such as %c3
// in upper case it clears a bit of both characters, and so turns a digit into a
// control character.
func mendEscapes(value string) string {
	if !strings.Contains(value, "%") {
		return value
	}
	return strings.Map(func(r rune) rune {
		if r >= '0'&^0x20 && r <= '9'&^0x20 {
			return r | 0x20
		}
		return r
	}, value)
}

// isPattern reports whether s can match any path.
func isPattern(s string) bool { return s != "" && (s[0] == '/' || s[0] == '*') }

// current returns the group that a line for these names belongs to, or nil if it is not for us.
func (p *parser) current(names [2]bool) *group {
	switch {
	case names[ourBot]:
		return &p.groups[ourBot]
	case names[everyBot]:
		return &p.groups[everyBot]
	}
	return nil
}

func (p *parser) HandleSitemap(_ int, value string) {
	if value != "" {
		p.sitemaps = append(p.sitemaps, strings.Clone(value))
	}
}

func (p *parser) HandleUnknownAction(_ int, key, value string) {
	p.runEnded = true
	if !p.begun { // above all groups, authors mean it for every bot
		p.groups[ourBot].extend(key, value)
		p.groups[everyBot].extend(key, value)
	} else if g := p.current(p.inRun); g != nil {
		g.extend(key, value)
	}
}

// extend takes a line that RFC 9309 does not define.
func (g *group) extend(key, value string) {
	switch strings.ToLower(key) {
	case "crawl-delay", "crawldelay", "crawl delay", "crawl_delay":
		g.delay = max(g.delay, parseDelay(value))
	case "content-signal":
		g.signal.add(mendEscapes(value))
	case "content-usage":
		g.usage.add(mendEscapes(value))
	}
}

// seconds finds the number in "10", ".5", "2,5", "[5]" and "10 seconds".
var seconds = regexp.MustCompile(`^[\["'+ ]*(\d*[.,]?\d+)`)

// longestDelay is as good as for ever, and leaves room to add to it.
const longestDelay = 100 * 365 * 24 * time.Hour

func parseDelay(value string) time.Duration {
	m := seconds.FindStringSubmatch(value)
	if m == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(strings.Replace(m[1], ",", ".", 1), 64) // infinity if too large
	return time.Duration(min(n, longestDelay.Seconds())*float64(time.Second) + 0.5)
}
