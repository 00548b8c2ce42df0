package extract

import (
	"bytes"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/plain"
)

// head collects what a page says about itself. Its scan goes only as far as
// the question in hand needs, and resumes for the next one.
type head struct {
	mu   sync.Mutex
	scan *htmlscan.Scanner

	lang, base, canonical string
	title                 []byte
	metas                 []meta
	scripts               [][]byte // JSON-LD

	inBody bool
	// openGraphEnd is the number of metas in the head, if some are Open Graph tags.
	openGraphEnd int
	svgDepth     int
	inTemplate   bool
	script       htmlscan.Attrs // of the script that is open
}

type meta struct{ name, content []byte }

// readHead scans until done, which runs under the lock, or the end of the page.
func (d *Document) readHead(done func(*head) bool) {
	h := &d.head
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.scan == nil {
		h.scan = htmlscan.New(d.HTML())
	}
	for !done(h) {
		if !h.advance() {
			return
		}
	}
}

// advance moves past the next token that may change h.
func (h *head) advance() bool {
	for s := h.scan; s.Next(); {
		switch s.Tag {
		case atom.Meta, atom.Link, atom.Base, atom.Html, atom.Body, atom.Script, atom.Title, atom.Svg, atom.Template:
			h.note(s)
			return true
		}
	}
	return false
}

func (h *head) note(s *htmlscan.Scanner) {
	switch {
	case s.Tag == atom.Template:
		h.inTemplate = s.Kind == htmlscan.StartTag && !s.SelfClosing
	case s.Kind == htmlscan.StartTag:
		h.noteTag(s)
	case s.Kind == htmlscan.EndTag && s.Tag == atom.Svg:
		h.svgDepth = max(h.svgDepth-1, 0)
	case s.Kind == htmlscan.RawText && s.Tag == atom.Script:
		if kind, _ := h.script.Get("type"); !h.inTemplate && len(kind) >= len("application/ld+json") &&
			strings.Contains(strings.ToLower(htmlscan.DecodeValue(kind)), "ld+json") {
			h.scripts = append(h.scripts, s.Bytes())
		}
	case s.Kind == htmlscan.RawText && h.title == nil && h.svgDepth == 0:
		h.title = s.Bytes()
	}
}

func (h *head) noteTag(s *htmlscan.Scanner) {
	attrs := s.Attrs()
	switch s.Tag {
	case atom.Script:
		h.script = attrs
	case atom.Meta:
		h.noteMeta(attrs)
	case atom.Link:
		if h.canonical != "" {
			break
		}
		if rel, _ := attrs.Get("rel"); hasWord(rel, "canonical") {
			h.canonical = attrs.Value("href")
		}
	case atom.Base:
		if h.base == "" && !h.inBody {
			h.base = attrs.Value("href")
		}
	case atom.Html:
		if h.lang == "" {
			h.lang = strings.TrimSpace(attrs.Value("lang"))
		}
	case atom.Body:
		if !h.inBody && slices.ContainsFunc(h.metas, func(m meta) bool { return bytes.HasPrefix(m.name, []byte("og:")) }) {
			h.openGraphEnd = len(h.metas)
		}
		h.inBody = true
	case atom.Svg:
		if !s.SelfClosing {
			h.svgDepth++
		}
	}
}

func hasWord(list []byte, word string) bool {
	for w := range bytes.FieldsSeq(list) {
		if htmlscan.EqualFold(w, word) {
			return true
		}
	}
	return false
}

func (h *head) noteMeta(attrs htmlscan.Attrs) {
	var content []byte
	first := len(h.metas)
	for name, value := range attrs.All() {
		switch {
		case htmlscan.EqualFold(name, "content"):
			content = value
		case htmlscan.EqualFold(name, "name"), htmlscan.EqualFold(name, "property"), htmlscan.EqualFold(name, "http-equiv"):
			h.metas = append(h.metas, meta{name: value})
		}
	}
	for i := first; i < len(h.metas); i++ {
		h.metas[i].content = content
	}
}

// Title returns the text of the page's <title>, or "".
func (d *Document) Title() string {
	var title []byte
	d.readHead(func(h *head) bool { title = h.title; return title != nil })
	return plain.Text(string(title))
}

// Meta returns the content of the first meta tag that has some and whose name,
// property or http-equiv is name, in any letter case; or "". If the head has
// Open Graph tags, any in the body are ignored.
func (d *Document) Meta(name string) string {
	name = strings.ToLower(name)
	content, seen := "", 0
	d.readHead(func(h *head) bool {
		metas, headOnly := h.metas, h.openGraphEnd > 0 && strings.HasPrefix(name, "og:")
		if headOnly {
			metas = metas[:h.openGraphEnd]
		}
		for ; seen < len(metas) && content == ""; seen++ {
			if m := metas[seen]; htmlscan.EqualFold(m.name, name) {
				content = plain.Squeeze(htmlscan.DecodeValue(m.content))
			}
		}
		return content != "" || headOnly
	})
	return content
}

// Language returns the language that the page declares, such as "pt-BR", or "".
func (d *Document) Language() string {
	var lang string
	d.readHead(func(h *head) bool { lang = h.lang; return lang != "" || h.inBody })
	if lang == "" {
		lang = d.Meta("content-language")
	}
	if lang == "" {
		lang = d.Meta("og:locale")
	}
	return strings.ReplaceAll(lang, "_", "-")
}

// Canonical returns the absolute URL of the page's canonical link, or "".
func (d *Document) Canonical() string { return d.Resolve(d.canonicalRef()) }

func (d *Document) canonicalRef() (ref string) {
	d.readHead(func(h *head) bool { ref = h.canonical; return ref != "" })
	return ref
}

func (d *Document) baseRef() (ref string) {
	d.readHead(func(h *head) bool { ref = h.base; return ref != "" || h.inBody })
	return ref
}
