package extract

import (
	"cmp"
	"iter"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

// OpenGraph is like [Document.Metas], for the tags whose names start with "og:".
// If the head has any, it reads no further.
func (d *Document) OpenGraph() iter.Seq2[string, string] {
	return func(yield func(name, content string) bool) {
		var metas []meta
		d.readHead(func(h *head) bool {
			metas = h.metas[:cmp.Or(h.openGraphEnd, len(h.metas))]
			return h.openGraphEnd > 0
		})
		for _, m := range metas {
			if len(m.name) > 3 && htmlscan.EqualFold(m.name[:3], "og:") && !yield(string(m.name), htmlscan.DecodeValue(m.content)) {
				return
			}
		}
	}
}

// Metas yields the name (or property, or http-equiv) and the content of every
// meta tag, in the order of the page, repeats included.
func (d *Document) Metas() iter.Seq2[string, string] {
	return func(yield func(name, content string) bool) {
		d.readHead(func(*head) bool { return false })
		for _, m := range d.head.metas { // the scan is over, so they no longer change
			if !yield(string(m.name), htmlscan.DecodeValue(m.content)) {
				return
			}
		}
	}
}
