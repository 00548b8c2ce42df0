package recipe

import (
	"strings"

	"github.com/politefetch/politefetch/extract"
)

// An item is one recipe in a page's markup, which may come in several parts.
type item []extract.Node

// having returns the first part that has a value for one of the properties, and that property.
func (it item) having(properties ...string) (extract.Node, string) {
	for _, property := range properties {
		for _, part := range it {
			for v := range part.All(property) {
				if v.IsItem() || !isBlank(v.Raw()) || property == "image" && v.Element() != nil {
					return part, property
				}
			}
		}
	}
	return extract.Node{}, ""
}

// isBlank reports whether a value is what a template prints for none.
func isBlank(raw string) bool {
	switch raw {
	case "", "null", "undefined", "true", "false", "None", "NaN", "N/A", "n/a", "Array", "[object Object]":
		return true
	}
	return strings.HasPrefix(raw, "{{") && strings.HasSuffix(raw, "}}")
}

// values returns the values of the first of the properties that has any.
func (it item) values(properties ...string) []extract.Node {
	part, property := it.having(properties...)
	var values []extract.Node
	for v := range part.All(property) {
		values = append(values, v)
	}
	return values
}

// text returns the first value of the properties that is text.
func (it item) text(properties ...string) string {
	for _, v := range it.values(properties...) {
		if text := textOf(v); text != "" {
			return text
		}
	}
	return ""
}

var (
	ingredientProperties = []string{"recipeIngredient", "ingredients", "recipeIngredients", "ingredient", "supply"}
	stepProperties       = []string{"recipeInstructions", "instructions", "recipeInstruction", "step", "steps", "directions"}
)

func (it item) hasIngredients() bool {
	part, _ := it.having(ingredientProperties...)
	return part.Exists()
}

func (it item) hasSteps() bool {
	part, _ := it.having(stepProperties...)
	return part.Exists()
}
