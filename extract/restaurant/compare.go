package restaurant

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/width"

	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/phone"
)

// A Listing is a directory's entry for one location. Any field may be empty.
type Listing struct {
	// ID is the directory's own key, by which results can be joined back to it.
	ID string `json:"id,omitempty"`
	// URL is the restaurant's home page.
	URL  string `json:"url,omitempty"`
	Name string `json:"name,omitempty"`
	// Street may also be a whole address, if the next three fields are empty.
	Street     string `json:"street,omitempty"`
	City       string `json:"city,omitempty"`
	Region     string `json:"region,omitempty"`
	PostalCode string `json:"postal_code,omitempty"`
	// Phone may be written in any way.
	Phone string `json:"phone,omitempty"`
	Hours Hours  `json:"hours,omitempty"`
	// Line is where [ReadListings] found it, counted from 1.
	Line int `json:"line,omitempty"`
}

// A Verdict says how a listing's value compares with the site's.
type Verdict string

// The verdicts.
const (
	Same      Verdict = "same"
	Different Verdict = "different"
	// NotStated means that the site does not say.
	NotStated Verdict = "not_stated"
	// NotListed means that the site says, and the listing does not.
	NotListed Verdict = "not_listed"
	// NotChecked means that there was no site to compare with.
	NotChecked Verdict = "not_checked"
)

// A Finding is the verdict on one field.
type Finding struct {
	// Field is "name", "street", "city", "region", "postal_code", "phone" or "hours".
	Field   string  `json:"field"`
	Verdict Verdict `json:"verdict"`
	// Listed and Found are the listing's value and the site's. Of hours that
	// differ, they hold only the days that do.
	Listed string `json:"listed,omitempty"`
	Found  string `json:"found,omitempty"`
	// Source is where the site says so.
	Source Source `json:"source,omitzero"`
}

// A Comparison is what a site says about one listing.
type Comparison struct {
	// Location is the index, in [Restaurant.Locations], of the one that the
	// listing was compared with. It is -1 if the site has none, or several of
	// which none shares a street, a phone, a ZIP code or a city with the listing.
	Location int `json:"location"`
	// Findings has one entry for each field, in the order of [Finding.Field].
	Findings []Finding `json:"findings"`
}

// Differences returns the findings in which the site contradicts the listing.
func (c Comparison) Differences() []Finding {
	return slices.DeleteFunc(slices.Clone(c.Findings), func(f Finding) bool { return f.Verdict != Different })
}

// Compare checks a listing against what its site says. Spelling
// makes no difference: "St" is "Street", "Texas" is "TX", and a phone number is
// its digits. Nor does a detail that only one side gives, such as a suite, the
// "Grill" after a name, or one day's hours.
//
// If the site has several locations and none is the listing's, the street is
// [Different], with all the site's streets as what was found. If r is nil, as
// after a visit that failed, every field is [NotChecked].
func Compare(l Listing, r *Restaurant) Comparison {
	if r == nil {
		c := Compare(l, &Restaurant{})
		for i := range c.Findings {
			c.Findings[i].Verdict = NotChecked
		}
		return c
	}
	l = l.tidy().split()
	c := Comparison{Location: l.closest(r.Locations)}
	var at Location
	if c.Location >= 0 {
		at = r.Locations[c.Location]
	}
	c.Findings = []Finding{
		judge("name", l.Name, r.Name, r.Sources, func(a, b string) bool { return sameName(a, b, at) }),
		judge("street", l.Street, at.Street, at.Sources, sameStreet),
		judge("city", l.City, at.City, at.Sources, address.SameCity),
		judge("region", l.Region, at.Region, at.Sources, sameRegion),
		judge("postal_code", l.PostalCode, at.PostalCode, at.Sources, sameZIP),
		judge("phone", l.Phone, at.Phone, at.Sources, samePhone),
		judgeHours(l.Hours, at),
	}
	if street := &c.Findings[1]; c.Location < 0 && len(r.Locations) > 0 && l.Street != "" {
		var streets []string
		for _, other := range r.Locations {
			streets = append(streets, other.Street)
		}
		street.Verdict, street.Found, street.Source = Different, strings.Join(streets, "; "), r.Locations[0].Sources["street"]
	}
	return c
}

// tidy undoes what typing does to a listing: wide letters, a state in the city's field.
func (l Listing) tidy() Listing {
	for _, field := range []*string{&l.Name, &l.Street, &l.City, &l.Region, &l.PostalCode, &l.Phone} {
		*field = width.Fold.String(*field)
	}
	if city, state, ok := strings.Cut(l.City, ","); ok && address.Region(state) != "" {
		l.City, l.Region = city, cmp.Or(l.Region, strings.TrimSpace(state))
	}
	return l
}

// split takes apart an address that is all in Street.
func (l Listing) split() Listing {
	if l.City != "" && l.Region != "" && l.PostalCode != "" {
		return l
	}
	a, _ := address.Parse(l.Street)
	if a.Region != "" && a.PostalCode != "" || l.City == "" && a.City != "" && (a.Region != "" || strings.Contains(l.Street, ",")) {
		l.Street, l.City, l.Region, l.PostalCode = a.Street, cmp.Or(l.City, a.City), cmp.Or(l.Region, a.Region), cmp.Or(l.PostalCode, a.PostalCode)
	}
	return l
}

// closest returns the index of the one location that has most in common with the listing, or -1.
func (l Listing) closest(locations []Location) int {
	if len(locations) == 1 {
		return 0
	}
	closest, top := -1, 0
	for i, at := range locations {
		same := func(a, b string, equal func(a, b string) bool) bool { return a != "" && b != "" && equal(a, b) }
		score := points(same(l.Street, at.Street, sameStreet), 8) + points(same(l.Phone, at.Phone, samePhone), 4) +
			points(same(l.PostalCode, at.PostalCode, sameZIP), 2) + points(same(l.City, at.City, address.SameCity), 1)
		if score > top {
			closest, top = i, score
		} else if score == top && top < 8 {
			closest = -1
		}
	}
	return closest
}

func judge(field, listed, found string, sources map[string]Source, same func(a, b string) bool) Finding {
	f := Finding{Field: field, Verdict: Different, Listed: strings.TrimSpace(listed), Found: found, Source: sources[field]}
	switch {
	case found == "":
		f.Verdict = NotStated
	case f.Listed == "":
		f.Verdict = NotListed
	case same(f.Listed, found):
		f.Verdict = Same
	}
	return f
}

func judgeHours(listed Hours, at Location) Finding {
	f := Finding{Field: "hours", Verdict: NotStated, Listed: listed.String(), Found: at.Hours.String()}
	ours, theirs := listed.toWeek(), at.Hours.toWeek()
	differ := [2]Hours{{}, {}}
	for _, day := range week {
		switch {
		case theirs[day] == nil:
			continue
		case ours.Known() == 0:
			f.Verdict = NotListed
		case ours[day] == nil:
			continue
		case slices.Equal(ours[day], theirs[day]):
			f.Verdict = Same
		default:
			differ[0][day], differ[1][day] = listed[day], at.Hours[day]
			f.Source = at.Sources[dayKey(day)]
		}
		f.Source = cmp.Or(f.Source, at.Sources[dayKey(day)])
	}
	if len(differ[0]) > 0 {
		f.Verdict, f.Listed, f.Found = Different, differ[0].String(), differ[1].String()
	}
	return f
}

var spellings = map[string]string{
	"grille": "grill", "caffe": "cafe", "barbecue": "bbq", "barbeque": "bbq", "saint": "st", "street": "st", "brothers": "bros",
}

// sameName lets one name add to the other what kind of place it is, or where.
func sameName(a, b string, at Location) bool {
	spelled := func(name string) []string {
		ws := slices.DeleteFunc(nameWords(name), func(w string) bool { return w == "n" })
		for i, w := range ws {
			ws[i] = cmp.Or(spellings[w], w)
		}
		return ws
	}
	long, short := spelled(a), spelled(b)
	if strings.Join(long, "") == strings.Join(short, "") {
		return true
	}
	if len(long) < len(short) {
		long, short = short, long
	}
	where := words(at.City + " " + at.Region + " " + at.Name)
	rest := slices.DeleteFunc(slices.Clone(long), func(w string) bool { return slices.Contains(short, w) || slices.Contains(where, w) })
	return hasPhrase(long, short) && !genericWords.covers(short) && genericWords.covers(rest)
}

func sameStreet(a, b string) bool { return address.ParseStreet(a).Same(address.ParseStreet(b)) }

func sameRegion(a, b string) bool {
	return strings.EqualFold(cmp.Or(address.Region(a), a), cmp.Or(address.Region(b), b))
}

func sameZIP(a, b string) bool {
	return address.SameZIP(cmp.Or(postalCode(a), a), cmp.Or(postalCode(b), b))
}

// samePhone lets a listing give several numbers.
func samePhone(listed, found string) bool {
	found = cmp.Or(phone.Parse(found), found)
	return cmp.Or(phone.Parse(listed), listed) == found ||
		slices.ContainsFunc(phone.Find(listed), func(m phone.Match) bool { return m.Number == found })
}
