package weburl_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/weburl"
)

var pasted = map[string]string{
	"https://soup.example/leek":                          "https://soup.example/leek",
	" \t\ufeffhttps://soup.example/leek\u00a0\u200b\r\n": "https://soup.example/leek",
	"<https://soup.example/leek>":                        "https://soup.example/leek",
	`"soup.example/leek"`:                                "https://soup.example/leek",
	"soup.example":                                       "https://soup.example/",
	"//soup.example?a=1":                                 "https://soup.example/?a=1",
	"soup.example:8080/a@b":                              "http://soup.example:8080/a@b",
	"soup.example/a:b":                                   "https://soup.example/a:b",
	"soup.example:443":                                   "https://soup.example/",
	"192.0.2.1/leek":                                     "http://192.0.2.1/leek",
	"[2001:DB8::1]:81":                                   "http://[2001:db8::1]:81/",
	"HTTP://Soup.Example.:80/Leek#Card":                  "http://soup.example/Leek",
	"https:/soup.example\\leek":                          "https://soup.example/leek",
	"https://me:pw@soup.example/":                        "https://soup.example/",
	"Bücher.example/crème brûlée?q=é è":                  "https://xn--bcher-kva.example/cr%C3%A8me%20br%C3%BBl%C3%A9e?q=%C3%A9%20%C3%A8",
	"soup.example/100%-rye?off=5%":                       "https://soup.example/100%25-rye?off=5%25",
	"soup.example/cr%c3%a8me%2dx/%2e%2E/a%2fb%20%7e":     "https://soup.example/a%2Fb%20~",
	"soup.example/a%2Fb|c":                               "https://soup.example/a%2Fb%7Cc",
	"soup.example/mum's-(best)":                          "https://soup.example/mum's-(best)",
	"soup.example/a/./../b/.well":                        "https://soup.example/b/.well",
	"soup.example/le\nek":                                "https://soup.example/leek",
	"soup.example/?b=2&UTM_Source=x&a&fbclid=1":          "https://soup.example/?b=2&a",
	"soup.example/?utm_source=x&amp;utm_medium=y":        "https://soup.example/",
}

func TestParse(t *testing.T) {
	for link, want := range pasted {
		if u, err := weburl.Parse(link); err != nil || weburl.WithoutTracking(u).String() != want {
			t.Errorf("Parse(%q) = %v, %v; want %s", link, u, err, want)
		}
	}
}

func TestParseNamesTheCause(t *testing.T) {
	for link, want := range map[string]string{
		" ":                          "empty",
		"/leek":                      "no site",
		"mailto:cook@soup.example":   "mailto",
		"tel:5550123":                "tel",
		"cook@soup.example":          "e-mail",
		"htps://soup.example":        "htps",
		"leek soup":                  "not the name of a site",
		"https://":                   "not the name of a site",
		"https://soup..example":      "not the name of a site",
		"https://soup.example:99999": "not the name of a site",
		"https://soup.example:x/":    "not the name of a site",
		"https://[fe80::1%25eth0]/":  "not the name of a site",
		"soup.example/" + strings.Repeat("a", weburl.MaxLength): "longer than",
	} {
		if u, err := weburl.Parse(link); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, %v; want an error with %q", link, u, err, want)
		}
	}
}

func TestResolve(t *testing.T) {
	base, _ := url.Parse("https://soup.example/a/b?c=1")
	for link, want := range map[string]string{
		"d":                   "https://soup.example/a/d",
		"../50% off#top":      "https://soup.example/50%25%20off",
		"/é?x=a b":            "https://soup.example/%C3%A9?x=a%20b",
		"?d=2":                "https://soup.example/a/b?d=2",
		"#top":                "https://soup.example/a/b?c=1",
		"12:30":               "https://soup.example/a/12:30",
		"//Tart.example":      "https://tart.example/",
		"HTTP://tart.example": "http://tart.example/",
	} {
		if u, err := weburl.Resolve(base, link); err != nil || u.String() != want {
			t.Errorf("Resolve(%q) = %v, %v; want %s", link, u, err, want)
		}
	}
}

// What Parse returns must mean the same to net/url, and to Parse itself.
func FuzzParse(f *testing.F) {
	for link := range pasted {
		f.Add(link)
	}
	f.Fuzz(func(t *testing.T, link string) {
		u, err := weburl.Parse(link)
		if err != nil || len(u.String()) > weburl.MaxLength {
			return
		}
		if std, err := url.Parse(u.String()); err != nil || std.Host != u.Host || std.RequestURI() != u.RequestURI() {
			t.Fatalf("%q gives %v, which net/url reads as %v, %v", link, u, std, err)
		}
		if again, err := weburl.Parse(u.String()); err != nil || again.String() != u.String() {
			t.Fatalf("%q gives %v, and then %v, %v", link, u, again, err)
		}
	})
}
