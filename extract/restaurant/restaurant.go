// Package restaurant reads a US restaurant's name, addresses, phones, opening
// hours and links from the pages of its own site, and compares them with a
// directory's listing. It does no I/O.
//
// [Extract] merges the pages of one site into a [Restaurant]. A [Plan] says
// which pages are worth reading. [ReadListings] reads a directory's export,
// and [Compare] tells what the site confirms, contradicts or does not say.
//
// Three strategies read each page: "json-ld", "microdata" and "text". What a
// visitor reads wins over markup that disagrees with it, and markup fills what
// the text omits. A value that the pages leave unclear is left out.
package restaurant

import (
	"errors"
	"fmt"

	"github.com/politefetch/politefetch/extract"
)

// A Restaurant is what a site says about itself. Any field may be empty.
type Restaurant struct {
	Name        string `json:"name,omitempty"`
	Description string `json:"description,omitempty"`
	// Locations are in the order in which the site first names them. A site
	// that gives a phone or hours but no address has one, without a street.
	Locations []Location `json:"locations,omitempty"`
	Links     Links      `json:"links,omitzero"`
	// Sources has an entry for "name", for "description" and for each link's URL.
	Sources map[string]Source `json:"sources,omitempty"`
}

// A Location is one place to eat.
type Location struct {
	// Name tells a location from the others, as "Downtown" does. It is empty if there is only one.
	Name string `json:"name,omitempty"`
	// Street keeps the site's spelling, and includes a suite or unit.
	Street string `json:"street,omitempty"`
	City   string `json:"city,omitempty"`
	// Region is a state's two-letter code.
	Region     string `json:"region,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	// Country is "US" where a state, a ZIP code or a phone shows that the street is there.
	Country string `json:"country,omitempty"`
	// Phone is in E.164: "+15125550123".
	Phone string `json:"phone,omitempty"`
	Hours Hours  `json:"hours,omitempty"`
	// Sources has an entry for "name", "street", "city", "region",
	// "postal_code", "phone", and each day from "mon" to "sun", where it has a value.
	Sources map[string]Source `json:"sources,omitempty"`
}

// Links are absolute http or https URLs, in the order of the pages and without repeats.
type Links struct {
	Ordering     []string `json:"ordering,omitempty"`
	Reservations []string `json:"reservations,omitempty"`
	Maps         []string `json:"maps,omitempty"`
	Social       []string `json:"social,omitempty"`
}

// A Source says where a value came from.
type Source struct {
	// Page is the URL of the page.
	Page string `json:"page"`
	// Strategy is "json-ld", "microdata", "text", or the name of one of your own.
	Strategy string `json:"strategy"`
}

// Extract merges the pages of one site, home page first, into one result. Nil
// pages are skipped. It returns an error that matches [extract.ErrNoData] if
// the pages are not a restaurant's, as with a parked domain or a vendor's blog.
//
// Any bytes give a result or that error, in time linear in their size. Of a
// huge page, 256 KiB of text and 2,000 links at each end are read, and the first
// 500 addresses, phones and sets of hours.
func Extract(pages ...*extract.Document) (*Restaurant, error) { return ExtractWith(nil, pages...) }

// ExtractWith is like [Extract], with strategies of your own. Each runs on
// every page and may return any part of a Restaurant, or [extract.ErrNoData].
// Their values win over the built-in strategies', which fill in the rest.
func ExtractWith(own []extract.Strategy[*Restaurant], pages ...*extract.Document) (*Restaurant, error) {
	var s survey
	for _, doc := range pages {
		if doc == nil {
			continue
		}
		p := newPage(doc)
		for _, strategy := range own {
			r, err := strategy.Read(doc)
			if err != nil && !errors.Is(err, extract.ErrNoData) {
				return nil, fmt.Errorf("strategy %s: %w", strategy.Name, err)
			} else if err == nil && r != nil {
				p.takeOwn(r, strategy.Name)
			}
		}
		p.readMarkup(doc.JSONLD(), "json-ld")
		p.readMarkup(doc.Microdata(), "microdata")
		p.readText()
		s.pages = append(s.pages, p)
	}
	if len(s.pages) == 0 {
		return nil, extract.ErrNoData
	}

	s.findPlaces()
	r := &Restaurant{Locations: s.locations(), Sources: map[string]Source{}}
	s.name(r)
	s.describe(r)
	s.collectLinks(r)
	if why := s.doubt(r); why != "" {
		// An empty extractor's error names the limit that the page is past, if any.
		_, err := extract.Extractor[*Restaurant]{}.Extract(s.pages[0].doc)
		return nil, fmt.Errorf("%w: %s", err, why)
	}
	return r, nil
}

// A survey holds what the pages of one site say, while it is being merged.
type survey struct {
	pages  []*page
	places []*place
	labels map[*place][][]string // the names that tell them apart
	// shared holds the phones and hours that belong to no one place.
	shared place
}
