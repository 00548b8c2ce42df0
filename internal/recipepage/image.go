package recipepage

import (
	"cmp"
	"path"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/cookwords"
)

// findImage returns the address of the first picture that is described as the
// dish, or else of the first likely one between its heading and its ingredients.
func findImage(doc *extract.Document, title string, heading, ingredients *extract.Element) (likely string) {
	stems := cookwords.NewStemSet(title)
	between := false
	for e := range doc.Root().Descendants() {
		if between = (between || e == heading) && e != ingredients; e.Tag != "img" {
			continue
		}
		if alt := e.Attr("alt"); stems.Share(alt) >= 0.6 && cookwords.NewStemSet(alt).Share(title) >= 0.6 {
			return Source(e)
		}
		if between && likely == "" && isPhoto(e, stems) {
			likely = Source(e)
		}
	}
	return likely
}

// isPhoto reports whether a picture is wide, or its file is named for the dish.
func isPhoto(img *extract.Element, dish cookwords.StemSet) bool {
	width, _ := cookwords.CutNumber(img.Attr("width"))
	height, _ := cookwords.CutNumber(img.Attr("height"))
	name := path.Base(Source(img))
	return img.Parent.Tag != "a" && (width >= 400 && height*3 >= width || width == 0 && dish.Share(strings.TrimSuffix(name, path.Ext(name))) > 0.5)
}

// Source returns the address of a picture. One that loads late keeps it aside.
func Source(img *extract.Element) string {
	first, _, _ := strings.Cut(strings.TrimSpace(img.Attr("srcset")), " ")
	return cmp.Or(img.Attr("data-src"), img.Attr("data-lazy-src"), img.Attr("src"), strings.TrimSuffix(first, ","))
}
