package cookwords

import (
	"slices"
	"testing"
)

func TestMinutes(t *testing.T) {
	for in, want := range map[string]int{
		"PT1H30M": 90, "pt90m": 90, "PT1.5H": 90, "PT1H30": 90, "P1DT2H": 1560, "P2D": 2880, "PT900S": 15, "P30M": 30,
		"P0Y0M0DT0H5M0.000S": 5, "PT10-15M": 15, "PT20 minsM": 20, "PT1 hour 10 minutesM": 70, "PT0H0M": 0,
		"45": 45, "01:30": 90, "00:20:00": 20, "1h10": 70, "1 hr. 5 min.": 65, "1½ hours": 90, "1 1/2 hours": 90, "1,5 Stunden": 90,
		"about 20 to 25 minutes": 25, "45 mins - 1 hour": 60, "1 hour and 15 minutes": 75, "30 mins plus 2 hours chilling": 30,
		"1 hour hr 5 minutes mins": 65, "2 uur 30 min": 150, "1時間30分": 90, "1 час 20 минут": 80,
		"": 0, "PT": 0, "overnight": 0, "-PT5M": 0, "PT-5M": 0, "PT99999999999999999999999H": 0, "4 servings": 0, "2024-01-05": 0,
	} {
		if got := Minutes(in); got != want {
			t.Errorf("Minutes(%q) = %d, want %d", in, got, want)
		}
	}
}

func TestRead(t *testing.T) {
	for in, want := range map[string]Traits{
		"2 leeks":                              Amount,
		"▢ ½ tsp salt":                         Amount | Measured | Spooned | Food,
		"Mehl 200 g":                           Amount | Measured | Food,
		"2 EL":                                 Amount | Measured | Spooned | BareAmount,
		"4 whole cloves":                       Amount | Measured | Spooned,
		"4 burger buns ($2.99)":                Amount,
		"醤油 大さじ1":                              Amount | Measured | Spooned | Food,
		"500g前後":                               Amount | Measured | BareAmount,
		"Protein 12 g":                         Foreign,
		"30 g protein powder":                  Amount | Measured,
		"Prep 15 minutes":                      Foreign,
		"Steak frites $28":                     Foreign,
		"70% cocoa solids":                     0,
		"2. Stir well":                         0,
		"Wash it, and dry it well on a cloth.": Prose,
	} {
		if got := Read(in); got != want {
			t.Errorf("Read(%q) = %07b, want %07b", in, got, want)
		}
	}
}

func TestIsAmount(t *testing.T) {
	for in, want := range map[string]bool{"2 tbsp": true, "800 g, peeled": true, "1 cup (250 g)": true, "1 cup (250 g) sugar": false, "2 eggs": false} {
		if got := IsAmount(in); got != want {
			t.Errorf("IsAmount(%q) = %v", in, got)
		}
	}
}

func TestIsGroupHeading(t *testing.T) {
	for in, want := range map[string]bool{
		"For the sauce": true, "Für den Teig": true, "Topping:": true, "--- Filling ---": true,
		"For serving: rice": false, "For the pan, butter": false, "Salt": false, "1 cup of either:": false, "Pour-over coffee": false,
	} {
		if got := IsGroupHeading(in); got != want {
			t.Errorf("IsGroupHeading(%q) = %v", in, got)
		}
	}
}

func TestHeading(t *testing.T) {
	for in, want := range map[string]Label{
		"🛒 INGREDIENTS:": Ingredients, "Zutaten für 4 Personen": Ingredients, "材料（2人分）": Ingredients, "What you’ll need": Needs,
		"Gör så här": Steps, "Recipe notes": Other, "Add to shopping list": Control, "Leek soup": 0,
	} {
		if got, _ := Heading(in); got != want {
			t.Errorf("Heading(%q) = %d, want %d", in, got, want)
		}
	}
}

func TestSplitList(t *testing.T) {
	want := []string{"2 eggs", "1 leek, sliced", "1,5 dl stock (warm, or water)", "salt"}
	if got := SplitList("2 eggs, 1 leek, sliced, 1,5 dl stock (warm, or water), salt."); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := SplitList("1 leek, trimmed, washed, sliced"); got != nil {
		t.Errorf("one ingredient was split into %q", got)
	}
}
