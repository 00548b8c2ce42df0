package recipe_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/corpus"
)

// isHeldOut picks a third of the sites by hash. Do not look at their pages when
// you change the rules: their figures stand for sites never seen.
func isHeldOut(id string) bool {
	site, _, _ := strings.Cut(id, "/")
	return sha256.Sum256([]byte(site))[0]%3 == 0
}

// figures are percentages, by the names that the corpus's scorer gives them.
type figures map[string]float64

// score extracts the pages and has the scorer compare them with the set's labels.
func score(t *testing.T, set string, pages []corpus.Page) figures {
	t.Helper()
	python, err := exec.LookPath("python3")
	if err != nil {
		corpus.Missing(t, "python3")
	}
	var output, expected bytes.Buffer
	ids := map[string]bool{}
	for _, p := range pages {
		ids[p.ID] = true
		line := map[string]any{"id": p.ID, "outcome": "no_data"}
		if r, err := extractPage(p); err == nil {
			line["outcome"], line["recipe"] = "ok", r
		}
		must(t, json.NewEncoder(&output).Encode(line))
	}
	labels, err := os.ReadFile(corpus.Path(t, set, "expected.jsonl"))
	must(t, err)
	for line := range bytes.Lines(labels) {
		var label struct{ ID string }
		if must(t, json.Unmarshal(line, &label)); ids[label.ID] {
			expected.Write(line)
		}
	}
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "expected"), expected.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "output"), output.Bytes(), 0o600))
	report, err := exec.Command(python, corpus.Path(t, "..", "score", "recipes.py"), "--json", filepath.Join(dir, "expected"), filepath.Join(dir, "output")).Output()
	must(t, err)
	var table struct{ All figures }
	must(t, json.Unmarshal(report, &table))
	if int(table.All["pages"]) != len(pages) {
		t.Fatalf("%v pages were scored, of %d", table.All["pages"], len(pages))
	}
	return table.All
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func hold(t *testing.T, name string, got, floors, ceilings figures) {
	t.Helper()
	t.Logf("%s: %v", name, got)
	for measure, floor := range floors {
		if got[measure] < floor {
			t.Errorf("%s: %s = %v, want at least %v", name, measure, got[measure], floor)
		}
	}
	for measure, ceiling := range ceilings {
		if value, known := got[measure]; !known || value > ceiling {
			t.Errorf("%s: %s = %v, want at most %v", name, measure, value, ceiling)
		}
	}
}

func TestAccuracyOnRealPages(t *testing.T) {
	pages := corpus.Pages(t, "recipes")
	faults := figures{"wrong": 2, "dirty": 0.5}
	hold(t, "all", score(t, "recipes", pages),
		figures{"usable": 94, "instructions": 92, "image": 94, "author": 87, "yield": 93, "total_minutes": 94}, faults)

	var heldOut []corpus.Page
	for _, p := range pages {
		if isHeldOut(p.ID) {
			heldOut = append(heldOut, p)
		}
	}
	hold(t, "held out", score(t, "recipes", heldOut), figures{"usable": 92}, faults)

	// With their markup spoiled, the same pages test the reading of visible text.
	for i, p := range heldOut {
		heldOut[i].Body = []byte(spoilMarkup.Replace(string(p.Body)))
	}
	hold(t, "held out, without markup", score(t, "recipes", heldOut), figures{"usable": 81, "ingredients": 86, "instructions": 85}, faults)
}

var spoilMarkup = strings.NewReplacer("+json", "+none", ";json", ";none", "itemtype", "none", "itemType", "none", "itemprop", "none", "itemProp", "none")

func TestInventedCasesAreExact(t *testing.T) {
	hold(t, "cases", score(t, "recipe-cases", corpus.Pages(t, "recipe-cases")), figures{"exact": 100}, nil)
}

func TestRestaurantPagesAreNoRecipes(t *testing.T) {
	for _, p := range corpus.Pages(t, "restaurants") {
		if r, err := extractPage(p); err == nil {
			t.Errorf("%s gave a recipe: %q", p.URL, r.Ingredients)
		}
	}
}
