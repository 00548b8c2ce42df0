package robots_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/jimsmart/grobotstxt"

	"github.com/politefetch/politefetch/robots"
)

func parse(body string) *robots.Rules { return robots.Parse([]byte(body), token) }

func TestR4_WhoseGroup(t *testing.T) {
	for _, c := range []struct{ name, file, allowed, disallowed string }{
		{"ours hides the star's", "User-agent: *\nDisallow: /a\nUser-agent: pantrybot\nDisallow: /b", "/a", "/b"},
		{"ours without rules", "User-agent: *\nDisallow: /\nUser-agent: PantryBot", "/a", ""},
		{"a longer name is not ours", "User-agent: PantryBot-News\nDisallow: /a\nUser-agent: *\nDisallow: /b", "/a", "/b"},
		{"a version is", "User-agent: PantryBot/2.1\nDisallow: /b", "/a", "/b"},
		{"groups merge", "User-agent: *\nDisallow: /b\nUser-agent: x\nDisallow: /a\nUser-agent: *\nDisallow: /c", "/a", "/b /c"},
		{"only a rule ends the names", "User-agent: *\nCrawl-delay: 120\n\nUser-agent: BadBot\nDisallow: /", "/robots.txt", "/a"},
		{"an empty rule does", "User-agent: *\nDisallow:\nUser-agent: BadBot\nDisallow: /", "/a", ""},
		{"a stray byte after the star", "User-agent: *\xa0\nDisallow: /b", "/a", "/b"},
		{"rules before any name", "Disallow: /a\nUser-agent: *\nDisallow: /b", "/a", "/b"},
	} {
		t.Run(c.name, func(t *testing.T) {
			rules := parse(c.file)
			for path := range strings.FieldsSeq(c.allowed + " " + c.disallowed) {
				if got := rules.Allows(path); got != (path == c.allowed) {
					t.Errorf("Allows(%q) = %v", path, got)
				}
			}
		})
	}
}

func TestSpellingsOfAPath(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		match         bool
	}{
		{"/café", "/caf%c3%a9", true},
		{"/caf%c3%a9", "/café", true},
		{"/café%20noir", "/caf%C3%A9%20noir", true},
		{"/?q=é", "?q=é", true},
		{"/~joe", "/%7Ejoe", true},
		{"/%7ejoe", "/~joe", true},
		{"/my files", "/my%20files/a", true},
		{"/Pie_(food)", "/Pie_(food)/é", true},
		{"/p/", "/a/../p/x", true},
		{"/p/", "/a/%2e%2E/p/x", true},
		{"/p/", "/../../p/.", true},
		{"/p/", "/p/../a", false},
		{"/p/", "/a?/../p/", false},
		{"/a/b", "/a%2Fb", false},
		{"/a%2fb", "/a%2Fb", true},
		{"/a%2Ab", "/a*b", true},
		{"/a%2Ab", "/axb", false},
		{"/a%24", "/a$b", true},
		{"/a$b", "/a$b", true},
		{"/a$", "/a#top", true},
		{"/a$", "/a?", false},
		{"/*%", "/100%25", true},
		{"/A", "/a", false},
		{"a", "/a", false},
		{"/$", "", true},
	} {
		rules := parse("User-agent: *\nDisallow: " + c.pattern)
		if rules.Allows(c.path) == c.match || rules.Check(mustParse("https://soup.example"+c.path)).Allowed == c.match {
			t.Errorf("Disallow: %s against %q: want match = %v", c.pattern, c.path, c.match)
		}
	}
}

func TestTheLineThatDecided(t *testing.T) {
	rules := parse("# Hello\r\nUser-agent: *\r\ndisalow : /a # no\r\nAllow: /a/*.html$\r\nAllow: /a/b/index.html\r\nDisallow: /a\r\nAllow: /t\r\nDisallow: /t\r\n")
	for path, want := range map[string]robots.Verdict{
		"/a/x":        {Line: 3, Text: "Disallow: /a"},
		"/a/x.html":   {Allowed: true, Line: 4, Text: "Allow: /a/*.html$"},
		"/a/b/":       {Allowed: true, Line: 5, Text: "Allow: /a/b/index.html"},
		"/a/b/c":      {Line: 3, Text: "Disallow: /a"},
		"/tie":        {Allowed: true, Line: 7, Text: "Allow: /t"},
		"/b":          {Allowed: true, Text: "no rule matches"},
		"/robots.txt": {Allowed: true, Text: "robots.txt itself is always allowed"},
	} {
		if got := rules.Check(mustParse(path)); got != want {
			t.Errorf("%s: got %+v, want %+v", path, got, want)
		}
	}
}

func TestCrawlDelay(t *testing.T) {
	const star = "User-agent: *\nCrawl-delay: "
	for file, want := range map[string]time.Duration{
		star + "10":                       10 * time.Second,
		star + ".5":                       500 * time.Millisecond,
		star + "2,5":                      2500 * time.Millisecond,
		star + "[5]":                      5 * time.Second,
		star + "5 seconds":                5 * time.Second,
		star + "\u00a05":                  5 * time.Second,
		star + "-5":                       0,
		star + "NaN":                      0,
		star + strings.Repeat("9", 400):   100 * 365 * 24 * time.Hour,
		star + "7\nCRAWL-DELAY: 3":        7 * time.Second,
		star + "2\nUser-agent: PantryBot": 0,
		"User-agent: *\nDisallow: /a\n\nCrawl-delay: 4":                4 * time.Second,
		star + "2\nUser-agent: SlowBot\nCrawl-delay: 60\nDisallow: /a": 2 * time.Second,
		"Crawl-delay: 6\nUser-agent: PantryBot\nDisallow: /a":          6 * time.Second,
		"Crawl-delay: 6": 6 * time.Second,
		"User-agent: PantryBot\nUser-agent: x\nCrawl-delay: 3": 3 * time.Second,
	} {
		if got := parse(file).CrawlDelay(); got != want {
			t.Errorf("%q: got %v, want %v", file, got, want)
		}
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "User-agent: *\nDisallow: /café\nCrawl-delay: 2\nSitemap: https://soup.example/map.xml\n"
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, file := range map[string]string{
		"clean":    clean,
		"BOM":      "\ufeff" + clean,
		"CRLF":     strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":       strings.ReplaceAll(clean, "\n", "\r"),
		"UTF-16":   string(wide),
		"indented": strings.NewReplacer("\n", " \n\t", ": ", "\u00a0:\u00a0").Replace(clean),
	} {
		rules := parse(file)
		v := rules.Check(mustParse("/café"))
		if v.Allowed || v.Line != 2 || rules.CrawlDelay() != 2*time.Second || !slices.Equal(rules.Sitemaps(), []string{"https://soup.example/map.xml"}) {
			t.Errorf("%s: %+v, delay %v, sitemaps %q", name, v, rules.CrawlDelay(), rules.Sitemaps())
		}
	}
}

// oversized is a file whose first MiB ends inside "Disallow: /soup-of-the-day", after "/soup".
func oversized() string {
	const tail = "\nDisallow: /stew\nDisallow: /soup"
	file := "User-agent: *\n#"
	return file + strings.Repeat("-", 1<<20-len(file)-len(tail)) + tail + "-of-the-day\nDisallow: /\n"
}

func TestHalfALineIsDropped(t *testing.T) {
	if rules := parse(oversized()); !rules.Allows("/soup") || rules.Allows("/stew") {
		t.Errorf("/soup allowed: %v, /stew allowed: %v; want only /soup", rules.Allows("/soup"), rules.Allows("/stew"))
	}
}

func TestAllowsDoesNotAllocate(t *testing.T) {
	rules := parse("User-agent: *\nDisallow: /a\nAllow: /a/*.html$\nDisallow: /*?q=\nContent-Signal: search=no")
	if n := testing.AllocsPerRun(10, func() { rules.Allows("/a/b.html?q=1"); rules.Allows("/c") }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}

type line struct {
	allow   bool
	pattern string
}

// oracle decides with grobotstxt's matcher, one rule after another.
func oracle(lines []line, path string) bool {
	allowed, longest := true, 0
	for _, l := range lines {
		n := len(l.pattern)
		if (n > longest || n == longest && l.allow) && grobotstxt.Matches(path, l.pattern) {
			allowed, longest = l.allow, n
		}
	}
	return allowed
}

func TestAgreesWithGrobotstxt(t *testing.T) {
	random := rand.New(rand.NewPCG(9309, 1))
	word := func(pieces ...string) string {
		s := "/"
		for range random.IntN(6) {
			s += pieces[random.IntN(len(pieces))]
		}
		return s
	}
	plain := []string{"a", "a", "b", "/", "?", "=", "x.y", "Q", "(", "%2F", "a-rather-long-folder-name"}
	wild := append([]string{"*", "*", "*"}, plain...)
	disallowed := 0
	for range 1500 {
		file, lines := "User-agent: *\n", make([]line, 1+random.IntN(1<<random.IntN(9)))
		for i := range lines {
			lines[i] = line{random.IntN(2) == 0, []string{"", "", "", "*"}[random.IntN(4)] + word(wild...) + []string{"", "", "$"}[random.IntN(3)]}
			file += map[bool]string{true: "Allow: ", false: "Disallow: "}[lines[i].allow] + lines[i].pattern + "\n"
		}
		rules := parse(file)
		for range 20 {
			path := word(plain...)
			want, v := oracle(lines, path), rules.Check(mustParse("https://soup.example"+path))
			if rules.Allows(path) != want || v.Allowed != want || v.Line > 0 && strings.Split(file, "\n")[v.Line-1] != v.Text {
				t.Fatalf("%s: %+v, want allowed = %v, under\n%s", path, v, want, file)
			}
			if !want {
				disallowed++
			}
		}
	}
	if disallowed < 3000 {
		t.Errorf("only %d paths were disallowed: the inputs test too little", disallowed)
	}
}

// Backtracking would not finish these.
func TestHostileFiles(t *testing.T) {
	for name, file := range hostile(200 << 10) {
		rules := robots.Parse(fmt.Appendf(file, "Disallow: /*last$\n"), token)
		if !rules.Allows(hostilePath) || rules.Allows(hostilePath+"last") {
			t.Errorf("%s: wrong verdict", name)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nAllow: /*/index.html\nDisallow: /a%2A*b$\nContent-Usage: /a search=n\nCrawl-delay: 1", "/a*/../b?%zz")
	f.Fuzz(func(t *testing.T, file, path string) {
		rules := parse(file)
		u := mustParse("https://soup.example/")
		u.RawQuery = path
		v := rules.Check(u)
		if rules.Allows(path); v.Allowed != rules.Allows(u.RequestURI()) || v.Text == "" || !v.Allowed && v.Line == 0 || rules.CrawlDelay() < 0 {
			t.Errorf("verdict %+v, delay %v", v, rules.CrawlDelay())
		}
	})
}
