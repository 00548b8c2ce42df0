package main

import (
	"strings"
	"testing"
)

func TestDemoShowsBothSides(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{
		"- 2 large leeks": 1, "from the cache": 1, "GET /leek-soup 200": 1, "disallowed:": 1, "GET /drafts": 0,
		"GET /plum-tart 429": 1, "GET /plum-tart 200": 1, "- 8 plums": 1,
		"challenge:": 1, "GET /honey-cake": 1,
		"410 Larch Street, Portland, OR 97205": 1, "+15035550142": 1, "Tu-Sa 17:00-22:00": 1, "GET /menu": 0,
		"Bean stew, 3 ingredients": 1, "Rye bread": 1, "GET /tag": 0, "GET /cart": 0,
		"failed": 0,
	} {
		if got := strings.Count(out.String(), text); got != want {
			t.Errorf("%q appears %d times, want %d", text, got, want)
		}
	}
	t.Log("\n", out.String())
}
