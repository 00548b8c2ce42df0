package recipe

import (
	"cmp"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/plain"
	"github.com/politefetch/politefetch/internal/recipepage"
)

// complete fills in from what the page says about itself as a whole.
func complete(doc *extract.Document, r *Recipe) {
	if r.Title == "" {
		r.Title = recipepage.Title(doc)
	}
	if r.Image == "" {
		r.Image = pageImage(doc)
	}
	if r.Author == "" {
		r.Author = pageAuthor(doc)
	}
	if r.Description == "" {
		r.Description = plain.Text(cmp.Or(doc.Meta("description"), doc.Meta("og:description")))
	}
	if r.Language == "" {
		r.Language = doc.Language()
	}
	if r.CanonicalURL = webAddress(doc, doc.Canonical()); r.CanonicalURL == "" {
		r.CanonicalURL = webAddress(doc, doc.Meta("og:url"))
	}
	r.TotalMinutes = cmp.Or(r.TotalMinutes, r.PrepMinutes+r.CookMinutes)
	r.Snippet = snippet(doc, r.Description)

	// A small string must not keep the text of a whole page in memory.
	for _, s := range [...]*string{&r.Title, &r.Author, &r.Yield, &r.Description, &r.Snippet, &r.Language} {
		*s = strings.Clone(*s)
	}
	for _, terms := range [...][]string{r.Cuisines, r.Categories} {
		for i := range terms {
			terms[i] = strings.Clone(terms[i])
		}
	}
	for name, amount := range r.Nutrition {
		r.Nutrition[name] = strings.Clone(amount)
	}
}

// pageItem returns the JSON-LD items that describe the page or its article.
func pageItem(doc *extract.Document) (it item) {
	for _, n := range doc.JSONLD() {
		if len(it) < maxCandidates && n.Is("Article", "BlogPosting", "NewsArticle", "WebPage") {
			it = append(it, n)
		}
	}
	return it
}

func pageImage(doc *extract.Document) string {
	return cmp.Or(imageOf(doc, pageItem(doc).values("image", "primaryImageOfPage")), webAddress(doc, doc.Meta("twitter:image")))
}

func pageAuthor(doc *extract.Document) string {
	if name := namesOf(pageItem(doc).values("author")); name != "" {
		return name
	}
	return cmp.Or(personName(doc.Meta("author")), personName(doc.Meta("article:author")))
}
