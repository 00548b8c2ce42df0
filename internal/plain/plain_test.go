package plain_test

import (
	"slices"
	"testing"

	"github.com/politefetch/politefetch/internal/plain"
)

func TestText(t *testing.T) {
	for in, want := range map[string]string{
		"  a \u00a0\t b\u200b\u00ad ":         "a b",
		"cr&amp;egrave;me &amp;amp; sugar":    "crème & sugar",
		"&lt;p&gt;Stir&lt;/p&gt;":             "Stir",
		"<b>un</b>salted<br>butter":           "unsalted butter",
		"<style>p{}</style>Mix<!-- x -->":     "Mix",
		"heat to <60 °C, or a<b":              "heat to <60 °C, or a<b",
		"salt&notes, M&M, S&P":                "salt&notes, M&M, S&P",
		`caf\u00e9 \"au lait\"\n1\/2`:         `café "au lait" 1/2`,
		"Â½ crÃ¨me":                           "½ crème",
		"MAÇÃ, SÃO JOÃO":                      "MAÇÃ, SÃO JOÃO",
		"<table><tr><td>2<td>eggs</table>":    "2 eggs",
		"1&nbsp;cup&nbspmilk &#8211; &frac12": "1 cup milk – ½",
	} {
		if got := plain.Text(in); got != want {
			t.Errorf("Text(%q) = %q, want %q", in, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	got := plain.Lines("<ol><li>One <i>a</i></li><li>Two</li></ol>Three<BR/>Four\r\n\r\nFive\rSix")
	if want := []string{"One a", "Two", "Three", "Four", "Five", "Six"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
