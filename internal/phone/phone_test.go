package phone_test

import (
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/phone"
)

var texts = map[string]string{
	"(512) 555-0123":                    "+15125550123",
	"512.555.0123":                      "+15125550123",
	"+1 512 555 0123":                   "+15125550123",
	"+1 (512) 555 - 0123":               "+15125550123",
	"1-512-555-0123 ext. 4":             "+15125550123",
	"(512)-555–0123":                    "+15125550123",
	"512 • 555 • 0123":                  "+15125550123",
	"512/555-0123":                      "+15125550123",
	"Tel.512-555-0123Email":             "+15125550123",
	"TX 78701 512-555-0123":             "+15125550123",
	"TX 78701-512-555-0123":             "+15125550123",
	"(512) 472-TACO":                    "+15124728226",
	"512-47-PIZZA":                      "+15124774992",
	"512-GET-RIBS":                      "+15124387427",
	"512.472.taco":                      "+15124728226",
	"(512) 472-4PIE (4743)":             "+15124724743",
	"(512) 472-PIZZA":                   "+15124727499",
	"(512) 472-PIE1":                    "+15124727431",
	"1-800-2-EAT-NOW":                   "+18002328669",
	"512-555-0123 or 512-555-0124":      "+15125550123 +15125550124",
	"512-555-0123/512-555-0124":         "+15125550123 +15125550124",
	"123-456-7890, 555-555-5555":        "",
	"(212) 555-1234":                    "",
	"+44 207 555 0123":                  "",
	"+52 (664) 555 0123":                "",
	"4111 512 555 01234":                "",
	"512-555-0123-4":                    "",
	"500 CALORIES, 350 - 450 KCAL":      "",
	"300 800 1200":                      "",
	"?id=5125550123, $512.555.0123":     "",
	"serves 200-300 ppl, 250-500 Cals.": "",
}

func TestFind(t *testing.T) {
	for text, want := range texts {
		var found []string
		for _, m := range phone.Find(text) {
			found = append(found, m.Number)
		}
		if got := strings.Join(found, " "); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"+15125550123": "+15125550123", "+5125550123": "+15125550123", "51 25 55 01 23": "+15125550123",
		"+442075550123": "", "555-0123": "", "": "",
	} {
		if got := phone.Parse(text); got != want {
			t.Errorf("Parse(%q) = %q, want %q", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	for text := range texts {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range phone.Find(text) {
			if phone.Parse(m.Number) != m.Number || m.End > len(text) {
				t.Fatalf("%q gives %+v", text, m)
			}
		}
	})
}
