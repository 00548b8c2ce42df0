package restaurant_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/corpus"
)

// heldOut reports whether a site's id, or a line's text, is in the third that
// the rules are not tuned on. Tests print no misses from that third.
func heldOut(key string) bool { return sha256.Sum256([]byte(key))[0]%3 == 0 }

// sites returns the pages of a set, grouped by site.
func sites(tb testing.TB, set string) [][]corpus.Page {
	var groups [][]corpus.Page
	for _, p := range corpus.Pages(tb, set) {
		if n := len(groups); n > 0 && groups[n-1][0].ID == p.ID {
			groups[n-1] = append(groups[n-1], p)
		} else {
			groups = append(groups, []corpus.Page{p})
		}
	}
	return groups
}

func extractSite(pages []corpus.Page) (*restaurant.Restaurant, error) {
	docs := make([]*extract.Document, len(pages))
	for i, p := range pages {
		docs[i] = extract.NewDocument(p.Body, "", p.URL)
	}
	return restaurant.Extract(docs...)
}

// rows reads a file of JSON lines from the corpus.
func rows[T any](t *testing.T, elem ...string) []T {
	data, err := os.ReadFile(corpus.Path(t, elem...))
	if err != nil {
		t.Fatal(err)
	}
	var all []T
	for line := range bytes.Lines(data) {
		var row T
		if err := json.Unmarshal(line, &row); err != nil {
			t.Fatal(err)
		}
		all = append(all, row)
	}
	return all
}

// score runs the corpus's own scorer on the sites of a set that keep accepts.
func score(t *testing.T, set string, keep func(id string) bool) map[string]float64 {
	scorer := corpus.Path(t, "..", "score", "restaurants.py")
	if _, err := exec.LookPath("python3"); err != nil {
		corpus.Missing(t, "python3")
	}
	var expected, output bytes.Buffer
	for _, row := range rows[json.RawMessage](t, set, "expected.jsonl") {
		var label struct{ ID string }
		if err := json.Unmarshal(row, &label); err != nil {
			t.Fatal(err)
		}
		if keep(label.ID) {
			expected.Write(append(row, '\n'))
		}
	}
	for _, pages := range sites(t, set) {
		if !keep(pages[0].ID) {
			continue
		}
		r, err := extractSite(pages)
		if errors.Is(err, extract.ErrNoData) {
			continue
		}
		line := struct {
			ID         string                 `json:"id"`
			Outcome    string                 `json:"outcome"`
			Restaurant *restaurant.Restaurant `json:"restaurant"`
		}{pages[0].ID, "ok", r}
		if err := errors.Join(err, json.NewEncoder(&output).Encode(line)); err != nil {
			t.Fatal(err)
		}
	}
	want, got := filepath.Join(t.TempDir(), "expected"), filepath.Join(t.TempDir(), "output")
	if err := errors.Join(os.WriteFile(want, expected.Bytes(), 0o600), os.WriteFile(got, output.Bytes(), 0o600)); err != nil {
		t.Fatal(err)
	}
	printed, err := exec.CommandContext(t.Context(), "python3", scorer, "--json", want, got).CombinedOutput()
	var table struct{ All map[string]float64 }
	if err := errors.Join(err, json.Unmarshal(printed, &table)); err != nil {
		t.Fatalf("the scorer: %v\n%s", err, printed)
	}
	t.Log(table.All)
	return table.All
}

func TestCorpusSites(t *testing.T) {
	type limits = map[string]float64
	all := func(string) bool { return true }
	for _, c := range []struct {
		name, set       string
		keep            func(string) bool
		atLeast, atMost limits
	}{
		{"all", "restaurants", all, limits{
			"nap": 88, "hours_precision": 95, "hours_recall": 85,
			"ordering_precision": 90, "reservations_precision": 90, "maps_precision": 90, "social_precision": 90,
			"ordering_recall": 85, "reservations_recall": 85, "maps_recall": 85, "social_recall": 85,
		}, limits{"wrong": 5, "false_ok": 0}},
		{"tuned on", "restaurants", func(id string) bool { return !heldOut(id) }, limits{"nap": 88}, limits{"wrong": 5}},
		{"held out", "restaurants", heldOut, limits{"nap": 75}, limits{"wrong": 10, "false_ok": 0}},
		{"cases", "restaurant-cases", all, limits{"nap": 100, "hours_recall": 100}, limits{"wrong": 0, "false_ok": 0}},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := score(t, c.set, c.keep)
			for measure, limit := range c.atLeast {
				if got[measure] < limit {
					t.Errorf("%s is %v%%, want at least %v%%", measure, got[measure], limit)
				}
			}
			for measure, limit := range c.atMost {
				if value, ok := got[measure]; !ok || value > limit {
					t.Errorf("%s is %v%%, want at most %v%%", measure, value, limit)
				}
			}
		})
	}
}

// Recipe sites are full of food, and many have their publisher's address.
func TestCorpusRecipePagesAreNoRestaurants(t *testing.T) {
	for _, p := range corpus.Pages(t, "recipes") {
		if r, err := extractSite([]corpus.Page{p}); err == nil {
			t.Errorf("%s gives %q, %+v", p.ID, r.Name, r.Locations)
		}
	}
}

// A tally counts exact answers, those of the held-out third apart.
type tally struct{ right, all, heldRight, held int }

func (c *tally) add(t *testing.T, text string, right bool, got any) {
	n := 0
	if right {
		n = 1
	}
	c.right, c.all = c.right+n, c.all+1
	if heldOut(text) {
		c.heldRight, c.held = c.heldRight+n, c.held+1
	} else if !right {
		t.Logf("%q gives %+v", text, got)
	}
}

func (c *tally) require(t *testing.T, percent int) {
	t.Logf("exact: %d of %d; held out: %d of %d", c.right, c.all, c.heldRight, c.held)
	if c.all == 0 || 100*c.right < percent*c.all {
		t.Errorf("want at least %d%%", percent)
	}
}

func TestCorpusHours(t *testing.T) {
	var c tally
	for _, row := range rows[struct {
		Text     string
		Hours    restaurant.Hours
		Unscored []string
	}](t, "restaurants", "hours.jsonl") {
		got := restaurant.ParseHours(row.Text)
		for day := range time.Weekday(7) {
			if slices.ContainsFunc(row.Unscored, func(name string) bool { return bytes.EqualFold([]byte(name), []byte(day.String()[:3])) }) {
				delete(got, day)
			}
		}
		c.add(t, row.Text, reflect.DeepEqual(got, row.Hours), got)
	}
	c.require(t, 93)
}

func TestCorpusAddresses(t *testing.T) {
	var c tally
	for _, row := range rows[struct {
		Text, Street, City, Region string
		PostalCode                 string `json:"postal_code"`
	}](t, "restaurants", "addresses.jsonl") {
		got, _ := address.Parse(row.Text)
		c.add(t, row.Text, got == address.Address{Street: row.Street, City: row.City, Region: row.Region, PostalCode: row.PostalCode}, got)
	}
	c.require(t, 95)
}
