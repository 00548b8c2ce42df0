// Package shell tells an app shell, a page that shows nothing until its scripts
// have run, from a finished page. It needs no browser.
package shell

import (
	"bytes"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/fetcher/internal/trackers"
	"github.com/politefetch/politefetch/internal/htmlscan"
	"github.com/politefetch/politefetch/internal/wall"
)

// Amounts of visible text, in words.
const (
	noText   = 12  // a name, "Loading…", a copyright line
	someText = 80  // a menu and a footer can come to this
	fullText = 250 // more than any shell shows
)

// Is reports whether doc must run its scripts to show its content.
func Is(doc *extract.Document) bool {
	if !wall.FewerWords(doc.HTML(), fullText) {
		return false // most pages end here, after a look at their start
	}
	app := survey(doc)
	if !app.script {
		return false
	}
	switch c := Measure(doc); {
	case c.Facts:
		return false
	case app.mountPoint:
		return true
	case app.asks:
		return c.Sparse()
	case app.waits && c.Sparse():
		return !phone.Match(doc.HTML()) && !forwards(doc)
	default:
		// A page of pictures and links has little text too, as has one that only forwards.
		return c.Blank() && len(doc.Links()) < 2 && !phone.Match(doc.HTML()) && !forwards(doc)
	}
}

func forwards(doc *extract.Document) bool { return strings.Contains(doc.Meta("refresh"), "=") }

// Content is how much a page shows.
type Content struct {
	Words int
	Facts bool // it gives a recipe or a street address
}

// Blank reports whether the page shows next to nothing.
func (c Content) Blank() bool { return !c.Facts && c.Words < noText }

// Complete reports whether the page shows more than any shell does.
func (c Content) Complete() bool { return c.Facts || c.Words >= fullText }

// Sparse reports whether the page shows no more text than a menu and a footer can.
func (c Content) Sparse() bool { return c.Words < someText }

// Adds reports whether c shows more than the menu and footer that the page's source has.
func (c Content) Adds(source Content) bool { return c.Complete() || c.Words >= source.Words+noText }

var (
	// address matches the end of a US address, or a number and a street.
	address = regexp.MustCompile(`[A-Za-z.],? (?:[A-Z]{2}\.?|[A-Z][a-z]{3,}),? \d{5}\b|` +
		`\b\d{1,5} (?:[A-Z\d][\w.'’]* ){1,4}(?i:street|st|avenue|ave|road|rd|boulevard|blvd|drive|dr|lane|ln|way|highway|hwy|parkway|pkwy|place|pl|court|ct|square|pike)\b`)
	phone = regexp.MustCompile(`>[^<{]*\b\d{3}\)?[ .-]\d{3}[ .-]\d{4}\b`)
)

// Measure returns what doc shows.
func Measure(doc *extract.Document) (c Content) {
	ingredients := -1 // the lines since a heading that says so
	for _, block := range doc.Blocks() {
		c.Words += wall.CountWords([]byte(block.Text))
		if ingredients >= 0 && block.Element.Tag == "li" {
			ingredients++
		} else if ingredients < 0 && len(block.Text) < 16 && strings.HasPrefix(strings.ToLower(block.Text), "ingredient") && !block.Linked {
			ingredients = 0
		}
		c.Facts = c.Facts || c.Words < fullText*4 && address.MatchString(block.Text)
	}
	c.Facts = c.Facts || ingredients >= 2 || slices.ContainsFunc(doc.JSONLD(), givesFacts) || slices.ContainsFunc(doc.Microdata(), givesFacts)
	return c
}

func givesFacts(n extract.Node) bool {
	return n.Get("recipeIngredient").Text() != "" || n.Get("ingredients").Text() != "" ||
		n.Get("streetAddress").Text() != "" || n.Get("address").Get("streetAddress").Text() != "" || address.MatchString(n.Get("address").Text())
}

// appSigns are what a page's source says about its scripts.
type appSigns struct {
	script     bool // one that is not a tracker's
	mountPoint bool // an element that an app fills is empty, or a template is unfilled
	asks       bool // the page asks for JavaScript
	waits      bool // its element for the content is empty, or it says that it is loading
}

var (
	mountIDs = strings.Fields(`root app __next __nuxt ___gatsby q-app svelte react-root react-app app-root application
		main-app app-container app-mount ember-app elm __blazor`)
	mountTags = strings.Fields(`app app-root ion-app router-view router-outlet ng-view ui-view`)

	// contentID matches the names that hand-made pages give the element for their content.
	contentID = regexp.MustCompile(`(?i)^(?:(?:main|page|site|app)[-_]?)?(?:content|main|page|site|view|container|wrapper|mount|outlet)$`)
	loading   = regexp.MustCompile(`(?i)^\s*(?:loading|please wait)\b`)

	unfilled       = regexp.MustCompile(`\{\{ ?[\w.]+ ?\}\}`)
	asksJavaScript = regexp.MustCompile(`(?i)(?:enabl|turn on|requir|need|without|activ|aktivier)[^.<]{0,40}javascript|javascript[^.<]{0,40}(?:requir|disabl|enabl|aktivier)`)
	trackerSnippet = regexp.MustCompile(`\b(?:gtag|fbq|ga)\(|googletagmanager|_paq\b|_gaq\b`)
)

// survey reads the whole source of a page.
func survey(doc *extract.Document) (signs appSigns) {
	var code bool // whether the latest script is one to run
	for s := htmlscan.New(doc.HTML()); s.Next(); {
		switch {
		case s.Kind == htmlscan.StartTag && s.Tag == atom.Script:
			kind := strings.ToLower(s.Attrs().Value("type"))
			code = kind == "" || kind == "module" || strings.Contains(kind, "javascript") || kind == "text/babel"
			if src, err := url.Parse(doc.Resolve(s.Attrs().Value("src"))); code && err == nil && len(s.Attrs().Value("src")) > 0 {
				signs.script = signs.script || !trackers.Known(src)
			}
		case s.Kind == htmlscan.RawText && s.Tag == atom.Script:
			text := bytes.TrimSpace(s.Bytes())
			signs.script = signs.script || code && len(text) > 0 && (len(text) > 1<<10 || !trackerSnippet.Match(text))
		case s.Kind == htmlscan.StartTag && !signs.mountPoint && isMountPoint(s):
			signs.mountPoint = isEmpty(*s)
		case s.Kind == htmlscan.StartTag && !signs.waits && (s.Tag == atom.Div || s.Tag == atom.Section):
			signs.waits = contentID.MatchString(s.Attrs().Value("id")) && isEmpty(*s)
		case s.Kind == htmlscan.Text || s.Kind == htmlscan.RawText && s.Tag == atom.Noscript:
			text := s.Bytes()
			signs.asks = signs.asks || javaScript.Index(text) >= 0 && asksJavaScript.Match(text) && !bytes.Contains(text, []byte(" form"))
			signs.waits = signs.waits || s.Kind == htmlscan.Text && loading.Match(text)
			signs.mountPoint = signs.mountPoint || s.Kind == htmlscan.Text && unfilled.Match(text)
		}
	}
	return signs
}

var javaScript = htmlscan.NewFinder("javascript")

func isMountPoint(s *htmlscan.Scanner) bool {
	if s.Tag == atom.Main || s.Tag == 0 && slices.Contains(mountTags, string(s.Name())) {
		return true
	}
	for name, value := range s.Attrs().All() {
		if string(name) == "id" && slices.Contains(mountIDs, string(value)) || string(name) == "ng-view" || string(name) == "ui-view" {
			return true
		}
	}
	return false
}

// isEmpty reports whether the element that s has just opened holds no more than
// a word of waiting. It gives up on one that holds more than a spinner's markup.
func isEmpty(s htmlscan.Scanner) bool {
	name := s.Name()
	for open, words, tokens := 1, 0, 0; open > 0 && s.Next(); tokens++ {
		switch {
		case s.Kind == htmlscan.Text:
			words += wall.CountWords(s.Bytes())
		case s.Kind == htmlscan.StartTag && bytes.EqualFold(s.Name(), name):
			open++
		case s.Kind == htmlscan.EndTag && bytes.EqualFold(s.Name(), name):
			open--
		}
		if words > 3 || tokens > 200 || s.Tag == atom.A || s.Tag == atom.Iframe {
			return false
		}
	}
	return true
}
