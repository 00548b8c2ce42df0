package recipe_test

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/internal/corpus"
)

// benchmarkPages reports the time of read for one page, averaged over pages.
func benchmarkPages(b *testing.B, pages []corpus.Page, read func(corpus.Page)) {
	b.ReportAllocs()
	for b.Loop() {
		for _, p := range pages {
			read(p)
		}
	}
	b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*len(pages)), "µs/page")
}

func extractPage(p corpus.Page) (*recipe.Recipe, error) {
	return recipe.Extract(extract.NewDocument(p.Body, "", p.URL))
}

func BenchmarkCorpus(b *testing.B) {
	pages := corpus.Pages(b, "recipes")
	var jsonLD, others []corpus.Page
	for _, p := range pages {
		if r, err := extractPage(p); err == nil && r.Strategy == "json-ld" {
			jsonLD = append(jsonLD, p)
		} else {
			others = append(others, p)
		}
	}
	read := func(p corpus.Page) { _, _ = extractPage(p) }
	b.Run("all", func(b *testing.B) { benchmarkPages(b, pages, read) })
	b.Run("json-ld", func(b *testing.B) { benchmarkPages(b, jsonLD, read) })
	b.Run("others", func(b *testing.B) { benchmarkPages(b, others, read) })

	// The usual way in Go, which reads JSON-LD and nothing else.
	b.Run("goquery", func(b *testing.B) {
		benchmarkPages(b, pages, func(p corpus.Page) {
			doc, err := goquery.NewDocumentFromReader(bytes.NewReader(p.Body))
			if err != nil {
				b.Fatal(err)
			}
			for _, script := range doc.Find(`script[type="application/ld+json"]`).EachIter() {
				var data any
				_ = json.Unmarshal([]byte(script.Text()), &data) // it skips what is invalid
			}
		})
	})
}
