package recipe

import (
	"cmp"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// A picture is an image's address and its area in pixels, or 0 if that is not stated.
type picture struct {
	ref  string
	area float64
}

// imageOf returns the largest of a recipe's pictures and the page's own, as
// far as their sizes are stated, and otherwise the first. Recipe cards often
// name a thumbnail first.
func imageOf(doc *extract.Document, values []extract.Node) string {
	var pictures []picture
	for _, v := range values[:min(len(values), maxTerms)] {
		pictures = append(pictures, newPicture(imageRef(v), pixels(v.Get("width")), pixels(v.Get("height"))))
	}
	pictures = append(pictures, sharedPictures(doc)...)
	address, area := "", 0.0
	for _, p := range pictures {
		if address == "" || p.area > area {
			if resolved := webAddress(doc, p.ref); resolved != "" {
				address, area = resolved, p.area
			}
		}
	}
	return address
}

// sharedPictures returns the page's Open Graph pictures. A size belongs to the picture before it.
func sharedPictures(doc *extract.Document) (pictures []picture) {
	var ref, width, height string
	add := func() {
		if ref != "" && !isStockImage(ref) && len(pictures) < maxTerms {
			pictures = append(pictures, newPicture(ref, width, height))
		}
	}
	for name, content := range doc.OpenGraph() {
		switch content = strings.TrimSpace(content); strings.ToLower(name) {
		case "og:image":
			if add(); ref != "" {
				width, height = "", ""
			}
			ref = content
		case "og:image:width":
			width = content
		case "og:image:height":
			height = content
		}
	}
	add()
	return pictures
}

// isStockImage reports whether an address is that of a picture for the whole site.
func isStockImage(ref string) bool {
	name := strings.ToLower(ref[strings.LastIndexByte(ref, '/')+1:])
	return strings.Contains(name, "logo") || strings.Contains(name, "placeholder") || strings.Contains(name, "fallback") || strings.HasPrefix(name, "default")
}

func imageRef(v extract.Node) string {
	if e := v.Element(); e != nil && !v.IsItem() {
		return cmp.Or(e.Attr("content"), recipepage.Source(e), e.Attr("href"), imageIn(e))
	}
	if !v.IsItem() {
		return addressIn(v.Raw())
	}
	for _, property := range [...]string{"url", "contentUrl", "src", "@id", "thumbnailUrl"} {
		p := v.Get(property)
		if ref := cmp.Or(p.Raw(), p.Get("url").Raw(), p.Get("@id").Raw()); !isBlank(ref) && (property != "@id" || !strings.Contains(ref, "#")) {
			return addressIn(ref)
		}
	}
	return imageIn(v.Element())
}

// addressIn returns the address in a value that a template has made too much
// of: a tag, a list, or an absolute address after the site's own.
func addressIn(ref string) string {
	if len(ref) > maxField || !strings.ContainsAny(ref, "/.") {
		return ""
	}
	if strings.HasPrefix(ref, "<") {
		return imageIn(extract.NewDocument([]byte(ref), "", "").Root())
	}
	ref, _, _ = strings.Cut(strings.ReplaceAll(ref, `\/`, "/"), ", /")
	ref, _, _ = strings.Cut(ref, ", http")
	if at := strings.LastIndex(ref, "http"); at > 0 && isWebAddress(ref) && isWebAddress(ref[at:]) && strings.Count(ref[:at], "/") == 2 {
		return ref[at:]
	}
	return ref
}

// imageIn returns the address of the first picture in a wrapper.
func imageIn(wrapper *extract.Element) string {
	for e := range wrapper.Descendants() {
		if e.Tag == "img" {
			return recipepage.Source(e)
		}
	}
	return ""
}

func pixels(v extract.Node) string { return cmp.Or(v.Raw(), v.Get("value").Raw()) }

func newPicture(ref, width, height string) picture {
	w, _ := cookwords.CutNumber(width)
	h, _ := cookwords.CutNumber(height)
	if w == 0 || h == 0 {
		w, h = sizeInAddress(ref)
	}
	return picture{ref, w * h}
}

// sizeInAddress reads the size from "soup-600x400.jpg" or "soup.jpg?w=600&h=400".
func sizeInAddress(ref string) (w, h float64) {
	for i := 3; i < len(ref); i++ {
		if ref[i] != 'x' {
			continue
		}
		digits := len(strings.TrimRight(ref[:i], "0123456789"))
		w, _ = cookwords.CutNumber(ref[digits:i])
		if h, _ = cookwords.CutNumber(ref[i+1:]); min(w, h) >= 100 && max(w, h) < 100_000 {
			return w, h
		}
	}
	w, h = 0, 0
	_, query, _ := strings.Cut(ref, "?")
	for pair := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(strings.TrimPrefix(pair, "amp;"), "="); name {
		case "w", "width":
			w, _ = cookwords.CutNumber(value)
		case "h", "height":
			h, _ = cookwords.CutNumber(value)
		}
	}
	return w, h
}

var ampersands = strings.NewReplacer("&amp;", "&", "&#038;", "&", "&#38;", "&", "&#x26;", "&")

// webAddress returns ref as an absolute http or https URL, or "".
func webAddress(doc *extract.Document, ref string) string {
	if strings.Contains(ref, "&") {
		ref = ampersands.Replace(ref)
	}
	if address := doc.Resolve(ref); isWebAddress(address) && !strings.HasPrefix(ref, "#") {
		return address
	}
	return ""
}

func isWebAddress(s string) bool {
	return strings.HasPrefix(s, "https://") || strings.HasPrefix(s, "http://")
}
