// Package recipe reads the recipe on a web page, from its JSON-LD, its
// microdata or RDFa, its visible text, or the data in its scripts. It has no
// code for any single site, and says nothing rather than something wrong.
//
// Any bytes give a recipe or [extract.ErrNoData], in time and memory linear in
// their size. Beyond the limits of package extract, a list of more than 1,000
// ingredients is refused, and so is the visible text of a page with more than
// 100,000 lines; the error then says so.
package recipe

import (
	"cmp"
	"slices"

	"github.com/politefetch/politefetch/extract"
)

// A Recipe is what a page says about a dish. Text is plain: no tags, no
// entities, single spaces. URLs are absolute. What the page does not give is
// left empty.
type Recipe struct {
	Title string `json:"title,omitempty"`
	// Ingredients has one line for each ingredient, and no headings.
	Ingredients []string `json:"ingredients,omitempty"`
	// Groups holds the same lines under their headings, if the source has any.
	Groups []Group `json:"ingredient_groups,omitempty"`
	// Instructions has one string for each step, and no headings.
	Instructions []string `json:"instructions,omitempty"`
	// Image is the largest picture whose size the page states, or else the first.
	Image  string `json:"image,omitempty"`
	Author string `json:"author,omitempty"`
	// Yield is in the page's words: "4", "4-6 servings", "1 loaf".
	Yield string `json:"yield,omitempty"`
	// TotalMinutes is the time stated or, failing that, the sum of the other two.
	TotalMinutes int    `json:"total_minutes,omitempty"`
	PrepMinutes  int    `json:"prep_minutes,omitempty"`
	CookMinutes  int    `json:"cook_minutes,omitempty"`
	Description  string `json:"description,omitempty"`
	// Snippet is the start of the description, at most 160 characters of it,
	// without any text that the page marks with data-nosnippet.
	Snippet      string `json:"snippet,omitempty"`
	CanonicalURL string `json:"canonical_url,omitempty"`
	// Language is a tag such as "en" or "pt-BR".
	Language   string   `json:"language,omitempty"`
	Cuisines   []string `json:"cuisines,omitempty"`
	Categories []string `json:"categories,omitempty"`
	Rating     *Rating  `json:"rating,omitempty"`
	// Nutrition maps schema.org's names, such as "calories" and "fatContent",
	// to amounts in the page's words.
	Nutrition map[string]string `json:"nutrition,omitempty"`
	// Strategy names the strategy that read the recipe: "json-ld", "microdata",
	// "rdfa", "page", "script", or one of your own. "+page" after the first three
	// says that the markup was poor, and the ingredients are those of the visible page.
	Strategy string `json:"strategy,omitempty"`
}

// A Group is the ingredients under one heading, such as "For the sauce".
type Group struct {
	// Name is empty for the lines before the first heading.
	Name        string   `json:"name,omitempty"`
	Ingredients []string `json:"ingredients"`
}

// A Rating is the average of readers' votes.
type Rating struct {
	Value float64 `json:"value"`
	// Best is the top of the scale: 5 unless the page says otherwise.
	Best  float64 `json:"best"`
	Count int     `json:"count,omitempty"`
}

// Extract returns the recipe on a page. If the page holds none, or only
// mentions or lists recipes, the error matches [extract.ErrNoData].
//
// Strategies of your own, if any, are tried before the built-in ones.
func Extract(doc *extract.Document, own ...extract.Strategy[*Recipe]) (*Recipe, error) {
	result, err := slices.Concat(own, Strategies()).Extract(doc)
	if err != nil {
		return nil, err
	}
	if result.Value == nil {
		return nil, extract.ErrNoData
	}
	result.Value.Strategy = cmp.Or(result.Value.Strategy, result.Strategy)
	return result.Value, nil
}

// Strategies returns the built-in strategies, in the order in which [Extract]
// tries them. Rearrange the list to make an extractor of your own.
func Strategies() extract.Extractor[*Recipe] {
	return extract.Extractor[*Recipe]{
		markupStrategy("json-ld", (*extract.Document).JSONLD),
		markupStrategy("microdata", (*extract.Document).Microdata),
		markupStrategy("rdfa", (*extract.Document).RDFa),
		{Name: "page", Read: readVisible},
		{Name: "script", Read: readScripts},
	}
}
