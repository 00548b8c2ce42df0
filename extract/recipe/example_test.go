package recipe_test

import (
	"errors"
	"fmt"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
)

func ExampleExtract() {
	page := `<h1>Leek soup</h1><p>Serves 4 | Total time: 1 hr 10 min
		<h2>Ingredients</h2><ul><li>3 leeks<li>50 g butter<li>1 l stock</ul>
		<h2>Method</h2><ol><li>Soften the leeks in the butter.<li>Add the stock and simmer.</ol>`
	doc := extract.NewDocument([]byte(page), "text/html", "https://soup.example/leek")

	r, err := recipe.Extract(doc)
	if errors.Is(err, extract.ErrNoData) {
		fmt.Println("no recipe here")
		return
	}
	fmt.Printf("%s for %s in %d minutes, read by %q\n", r.Title, r.Yield, r.TotalMinutes, r.Strategy)
	fmt.Printf("%q\n", r.Ingredients)
	// Output:
	// Leek soup for 4 in 70 minutes, read by "page"
	// ["3 leeks" "50 g butter" "1 l stock"]
}

func ExampleExtract_ownStrategy() {
	cards := extract.Strategy[*recipe.Recipe]{Name: "cards", Read: func(doc *extract.Document) (*recipe.Recipe, error) {
		r := &recipe.Recipe{Title: doc.Title()}
		for _, card := range doc.DOM().Find("[data-food]").EachIter() {
			r.Ingredients = append(r.Ingredients, card.AttrOr("data-food", ""))
		}
		if len(r.Ingredients) == 0 {
			return nil, extract.ErrNoData // the built-in strategies come next
		}
		return r, nil
	}}

	page := `<title>Toast</title><div data-food="1 slice of bread"></div><div data-food="butter"></div>`
	r, err := recipe.Extract(extract.NewDocument([]byte(page), "", ""), cards)
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Printf("%s %q %s\n", r.Title, r.Ingredients, r.Strategy)
	// Output: Toast ["1 slice of bread" "butter"] cards
}
