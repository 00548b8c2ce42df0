package htmlscan_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/politefetch/politefetch/internal/corpus"
	"github.com/politefetch/politefetch/internal/htmlscan"
)

// ours describes the tokens of src as the scanner reads them.
func ours(src string) (tokens []string) {
	for s := htmlscan.New([]byte(src)); s.Next(); {
		switch s.Kind {
		case htmlscan.Text, htmlscan.RawText:
			tokens = append(tokens, "text "+string(s.Bytes()))
		case htmlscan.Comment:
			tokens = append(tokens, "comment "+string(s.Bytes()))
		case htmlscan.EndTag:
			tokens = append(tokens, fmt.Sprint("end ", lowerASCII(s.Name()), " ", s.Tag))
		case htmlscan.StartTag:
			var attrs []html.Attribute
			for name, value := range s.Attrs().All() {
				attrs = append(attrs, html.Attribute{Key: lowerASCII(name), Val: htmlscan.DecodeValue(value)})
			}
			tokens = append(tokens, fmt.Sprint("start ", lowerASCII(s.Name()), " ", s.Tag, firstOfEach(attrs)))
		}
	}
	return tokens
}

// theirs describes the tokens of src as x/net/html reads them.
func theirs(src string) (tokens []string) {
	for z := html.NewTokenizer(strings.NewReader(src)); ; {
		kind := z.Next()
		raw := string(z.Raw())
		switch t := z.Token(); kind {
		case html.ErrorToken:
			return tokens
		case html.TextToken:
			tokens = append(tokens, "text "+raw)
		case html.CommentToken, html.DoctypeToken:
			tokens = append(tokens, "comment "+raw)
		case html.EndTagToken:
			tokens = append(tokens, fmt.Sprint("end ", t.Data, " ", t.DataAtom))
		default:
			tokens = append(tokens, fmt.Sprint("start ", t.Data, " ", t.DataAtom, firstOfEach(t.Attr)))
		}
	}
}

func lowerASCII(b []byte) string {
	b = slices.Clone(b)
	for i, c := range b {
		if 'A' <= c && c <= 'Z' {
			b[i] += 'a' - 'A'
		}
	}
	return string(b)
}

func firstOfEach(attrs []html.Attribute) map[string]string {
	m := map[string]string{}
	for _, a := range slices.Backward(attrs) {
		m[a.Key] = a.Val
	}
	return m
}

func compare(t *testing.T, src string) {
	t.Helper()
	got, want := ours(src), theirs(src)
	for i := range max(len(got), len(want)) {
		if i >= len(got) || i >= len(want) || got[i] != want[i] {
			t.Fatalf("in %.200q, from token %d:\n got %.200q\nwant %.200q", src, i, got[i:min(i+2, len(got))], want[i:min(i+2, len(want))])
		}
	}
}

var pieces = []string{
	"<", ">", "</", "/>", "/", "=", `"`, "'", " ", "\n", "-", "--", "!", "<!--", "-->", "--!>", "<!", "<?", "<!DOCTYPE html>",
	"a", "p", "DIV", "x-y", "é", "href", "<a ", "<p>", "</p>", "<b c=", "blockquote", "&amp;", "&copy", "&#x41;", "&notit;", "&", ";",
	"<script>", "</script>", "<script", "</SCRIPT", "script", "<style>", "</style>", "<title>", "</title >", "<textarea>", "</textarea>",
	"<noscript>", "</noscript>", "<![CDATA[", "]]>",
}

func TestReadsAsXNetHTMLDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20_000 {
		var src strings.Builder
		for range random.IntN(16) {
			src.WriteString(pieces[random.IntN(len(pieces))])
		}
		compare(t, src.String()+" end")
	}
}

func TestReadsRealPagesAsXNetHTMLDoes(t *testing.T) {
	for _, p := range corpus.Pages(t, "restaurants")[:20] {
		compare(t, strings.ReplaceAll(string(p.Body), "\r", ""))
	}
}

func FuzzScanner(f *testing.F) {
	f.Add(`<!doctype html><a href="x>y" b=c/>t<!-- c --><script><!--<script></script>--></script><title>a<b></title>`)
	f.Fuzz(func(t *testing.T, src string) {
		read := 0
		for s := htmlscan.New([]byte(src)); s.Next(); read = s.Offset() {
			if string(s.Bytes()) != src[read:s.Offset()] || s.Offset() == read {
				t.Fatalf("the token at %d is empty or does not follow the one before", read)
			}
		}
		// x/net/html's tokenizer rewrites these bytes, and leaves drawings to its parser.
		if lower := strings.ToLower(src); utf8.ValidString(src) && !strings.ContainsAny(src, "\r\x00") &&
			!strings.Contains(lower, "<svg") && !strings.Contains(lower, "<math") {
			compare(t, src+" end")
		}
	})
}

func TestTitleMayCloseItselfInADrawing(t *testing.T) {
	got := ours(`<svg><title/></svg><p>`)
	if len(got) != 4 || !strings.HasPrefix(got[3], "start p") {
		t.Errorf("tokens = %q, want the <p> as the fourth", got)
	}
}

func TestScanningDoesNotAllocate(t *testing.T) {
	src := []byte(`<html><meta NAME="robots" content=noindex><p class='a'>text<script>1<2</script><!-- c -->`)
	found := 0
	allocs := testing.AllocsPerRun(10, func() {
		for s := htmlscan.New(src); s.Next(); {
			if s.Kind == htmlscan.StartTag {
				if value, _ := s.Attrs().Get("name"); htmlscan.EqualFold(value, "robots") {
					found++
				}
			}
		}
	})
	if allocs != 0 || found != 11 {
		t.Errorf("%v allocations and %d finds, want 0 and 11", allocs, found)
	}
}

func TestFinderAgreesWithIndex(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	parts := []string{"item", "ITEM", "type", "Type", "t", "i", " ", "itemtyp", "of", "s"}
	for _, words := range [][]string{{"itemtype"}, {"typeof", "itemtype", "items", "item type of"}} {
		finder := htmlscan.NewFinder(words...)
		for range 5000 {
			var src string
			for range random.IntN(10) {
				src += parts[random.IntN(len(parts))]
			}
			want := -1
			for _, word := range words {
				if i := strings.Index(strings.ToLower(src), word); i >= 0 && (want < 0 || i < want) {
					want = i
				}
			}
			if got := finder.Index([]byte(src)); got != want {
				t.Fatalf("%q: Index(%q) = %d, want %d", words, src, got, want)
			}
		}
	}
}

func BenchmarkScan(b *testing.B) {
	pages := corpus.Pages(b, "recipes")
	size, tokens := 0, 0
	for _, p := range pages {
		size += len(p.Body)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for _, p := range pages {
			for s := htmlscan.New(p.Body); s.Next(); {
				tokens++
			}
		}
	}
	b.ReportMetric(float64(tokens)/float64(b.N), "tokens/op")
}
