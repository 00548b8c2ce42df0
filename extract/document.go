package extract

import (
	"bytes"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

// A Document is a web page, parsed on demand and each part only once. It is
// safe for concurrent use. The slices that it returns are shared: do not
// change them.
type Document struct {
	body             []byte
	contentType, url string

	html      lazy[[]byte]
	head      head
	base      lazy[*url.URL]
	jsonLD    lazy[[]Node]
	outline   lazy[*outline]
	microdata lazy[[]Node]
	rdfa      lazy[[]Node]
	links     lazy[[]Link]
	dom       lazy[*goquery.Document]
	pastLimit atomic.Pointer[string]
}

type lazy[T any] struct {
	once  sync.Once
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	l.once.Do(func() { l.value = compute() })
	return l.value
}

// NewDocument wraps the body of the page at url. contentType is the response's
// Content-Type header; it and url may be empty. The Document never changes
// body, and nor may the caller while the Document is in use.
func NewDocument(body []byte, contentType, url string) *Document {
	return &Document{body: body, contentType: contentType, url: url}
}

// URL returns the address given to [NewDocument].
func (d *Document) URL() string { return d.url }

// HTML returns the page as UTF-8, without a byte order mark. A body that is
// valid UTF-8 is used as it is; any other is decoded as it declares.
func (d *Document) HTML() []byte {
	return d.html.get(func() []byte {
		src := d.body
		if !utf8.Valid(src) {
			encoding, _, _ := charset.DetermineEncoding(declaration(src), d.contentType)
			src, _ = encoding.NewDecoder().Bytes(src) // what is invalid is replaced
		}
		return bytes.TrimPrefix(src, []byte("\ufeff"))
	})
}

// declaration returns the part of a page that names its encoding. The charset
// package reads only the first KiB, and many a head starts with more than that.
func declaration(src []byte) []byte {
	for s := htmlscan.New(src); !bytes.HasPrefix(src, []byte("\ufeff")) && s.Next(); {
		if s.Tag == atom.Meta && bytes.Contains(bytes.ToLower(s.Attrs()), []byte("charset")) && s.Attrs().Value("name") == "" {
			return []byte("<meta " + string(s.Attrs()) + ">")
		}
	}
	return src
}

// DOM returns the page as a goquery document, for strategies that want CSS
// selectors. It costs several times as much as all the other views together.
// It is empty if the page nests too deeply for the HTML parser.
func (d *Document) DOM() *goquery.Document {
	return d.dom.get(func() *goquery.Document {
		root, err := html.Parse(bytes.NewReader(d.HTML()))
		if err != nil {
			d.notePastLimit(err.Error())
			root = &html.Node{Type: html.DocumentNode}
		}
		return goquery.NewDocumentFromNode(root)
	})
}

func (d *Document) notePastLimit(what string) { d.pastLimit.Store(&what) }

// Resolve returns ref as an absolute URL, honouring the page's <base>. It
// returns "" if ref is empty, malformed or longer than 8 KiB, or if there is nothing to resolve
// it against.
func (d *Document) Resolve(ref string) string {
	u := parseURL(ref)
	if u == nil {
		return ""
	}
	if base := d.base.get(d.findBase); base != nil {
		u = base.ResolveReference(u)
	}
	if !u.IsAbs() {
		return ""
	}
	return u.String()
}

func (d *Document) findBase() *url.URL {
	page := parseURL(d.url)
	if page == nil || page.Host == "" {
		page = parseURL(d.canonicalRef()) // a saved page may still know where it came from
	}
	base := parseURL(d.baseRef())
	switch {
	case base == nil:
		return page
	case page == nil:
		return base
	}
	return page.ResolveReference(base)
}

var dropBreaks = strings.NewReplacer("\n", "", "\r", "", "\t", "")

// parseURL forgives what browsers forgive: white space, and a bare percent sign.
func parseURL(ref string) *url.URL {
	if ref = strings.TrimSpace(ref); ref == "" || len(ref) > maxValue {
		return nil
	}
	u, err := url.Parse(ref)
	if err != nil {
		ref = dropBreaks.Replace(ref)
		if u, err = url.Parse(ref); err != nil {
			u, _ = url.Parse(strings.ReplaceAll(ref, "%", "%25"))
		}
	}
	return u
}
