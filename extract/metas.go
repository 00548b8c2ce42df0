package extract

import (
	"iter"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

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
