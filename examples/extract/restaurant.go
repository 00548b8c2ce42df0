package main

import (
	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/restaurant"
)

// readRestaurant merges the pages of a site into one restaurant.
func readRestaurant(pages []*extract.Document) (any, error) { return restaurant.Extract(pages...) }
