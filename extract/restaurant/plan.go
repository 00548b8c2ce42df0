package restaurant

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/site"
)

// MaxPages is the most pages that a [Plan] leads to, the home page included.
const MaxPages = 6

// maxBranches is what the home page, the contact page and the locations page leave.
const maxBranches = MaxPages - 3

// A Plan chooses the pages of one visit: after the home page, the contact page,
// the locations page, and up to three pages of single locations. It never
// chooses a page of hours alone, a download, a form's target, a sign-in page, an ordering, booking or
// social link, a page on another host, or the same page twice.
//
// The zero Plan is ready to use. It is not safe for concurrent use.
type Plan struct {
	home               *url.URL
	seen               map[string]bool
	homeLinks          map[string]bool
	contact, locations bool // chosen already
	branches           int
}

// Next takes a page that has been read, the home page first, and returns the
// absolute URLs of further pages to read. The page's URL must be the one after
// redirects. A page that could not be read is simply not passed in.
func (pl *Plan) Next(doc *extract.Document) []string {
	here, err := url.Parse(doc.URL())
	if err != nil || here.Host == "" {
		return nil
	}
	if pl.home == nil {
		pl.home, pl.seen = here, map[string]bool{}
	}
	if !pl.onSite(here) {
		return nil
	}
	pl.seen[pageKey(here)] = true
	leads := pl.leads(doc)

	var next []string
	take := func(l lead) { pl.seen[pageKey(l.url)], next = true, append(next, l.url.String()) }
	if l, ok := pl.pick(leads, contactScore); ok && !pl.contact {
		pl.contact = true
		take(l)
	}
	if l, ok := pl.pick(leads, locationsScore); ok && !pl.locations {
		pl.locations = true
		take(l)
	}
	if pl.branches == maxBranches || len(leads) == 0 {
		return next
	}
	isBranch := branchTest(doc)
	// On a page of locations that gives no address, the links that the home page lacks are the list.
	list := pl.homeLinks != nil && strings.HasSuffix(strings.Join(words(here.Path), " "), "locations") && len(address.Find(newPage(doc).text, 1)) == 0
	for _, l := range leads {
		listed := list && !pl.homeLinks[pageKey(l.url)] && len(l.label) <= 5 && !otherPages.covers(l.slug()) && contactScore(l) == 0
		if pl.branches < maxBranches && !pl.seen[pageKey(l.url)] && (listed || isBranch(l)) {
			pl.branches++
			take(l)
		}
	}
	if pl.homeLinks == nil {
		pl.homeLinks = map[string]bool{}
		for _, l := range leads {
			pl.homeLinks[pageKey(l.url)] = true
		}
	}
	return next
}

// A lead is a link that a visit may follow.
type lead struct {
	url     *url.URL
	label   []string
	parts   [][]string // the words of each part of the path
	element *extract.Element
}

// slug returns the words of the path's last part.
func (l lead) slug() []string {
	if len(l.parts) == 0 {
		return nil
	}
	return l.parts[len(l.parts)-1]
}

func (pl *Plan) onSite(u *url.URL) bool {
	return (u.Scheme == "http" || u.Scheme == "https") && site.Key(u) == site.Key(pl.home) && u.User == nil &&
		(u.Port() == pl.home.Port() || site.Authority(u) == site.Authority(pl.home))
}

// pageKey is the same for the spellings of one page's address.
func pageKey(u *url.URL) string {
	p := strings.ToLower(u.Path)
	if base := path.Base(p); strings.TrimSuffix(base, path.Ext(base)) == "index" {
		p = path.Dir(p)
	}
	query := u.Query()
	for name := range query {
		if strings.HasPrefix(name, "utm_") || name == "ref" || name == "source" {
			delete(query, name)
		}
	}
	return strings.Trim(p, "/") + "?" + query.Encode()
}

var pageExtensions = []string{"", ".html", ".htm", ".shtml", ".xhtml", ".php", ".asp", ".aspx", ".jsp", ".cfm"}

// isPage reports whether a path ends in no extension, or in a page's.
func isPage(u *url.URL) bool {
	ext := strings.ToLower(path.Ext(u.Path))
	return slices.Contains(pageExtensions, ext) || strings.HasPrefix(ext, ".-") // "/st.-louis"
}

// asksForFile reports whether a query is like "file=map.pdf" or "format=ical".
func asksForFile(u *url.URL) bool {
	ws := words(u.RawQuery)
	return slices.ContainsFunc(ws[min(1, len(ws)):], func(w string) bool { return w == "ical" || w == "vcard" || slices.Contains(fileExtensions, w) })
}

// isDownload reports whether a path ends in the extension of a well-known kind of file.
func isDownload(u *url.URL) bool {
	ext := strings.ToLower(path.Ext(u.Path))
	return ext != "" && slices.Contains(fileExtensions, ext[1:])
}

var fileExtensions = strings.Fields(`pdf doc docx xls xlsx ppt pptx rtf txt csv zip gz jpg jpeg png gif webp avif svg bmp tif tiff heic ico
	mp3 mp4 mov avi webm wav vcf ics kml kmz gpx xml json rss css js woff woff2 ttf exe dmg apk`)

var (
	contactWords   = newLexicon("contact contacts contactus get_in_touch reach_us contacto contactanos contactenos")
	locationsWords = newLexicon(`locations location find_us findus visit visit_us directions where_we_are our_restaurants our_cafes our_shops
		store_locator ubicacion ubicaciones sucursales`)
	branchFolders = newLexicon("locations location restaurants stores store cafes shops branches ubicaciones sucursales our")
	offLimits     = newLexicon(`login log_in signin sign_in logout signup sign_up register account admin wp cart checkout order ordering reserve
		reservation reservations book menu menus gift giftcards careers career jobs job employment apply blog news press events event catering
		private parties privacy terms accessibility search send submit download downloads feed tag category product products franchise
		newsletter subscribe rewards loyalty gallery happy specials cdn feedback share`)
	otherPages = newLexicon(pageNames, "more learn read all back team shop store photos reviews faqs drinks food wine")
)

func (pl *Plan) leads(doc *extract.Document) []lead {
	var leads []lead
	for _, l := range linksOf(doc) {
		u, err := url.Parse(l.URL)
		if err != nil || len(l.URL) > 2048 || !pl.onSite(u) || !isPage(u) || asksForFile(u) || l.Element.HasAttr("download") {
			continue
		}
		u.Fragment, u.RawFragment = "", ""
		ld := lead{url: u, label: words(head(l.Text, reach)), element: l.Element}
		route := strings.ReplaceAll(u.Path, ".-", "-")
		for part := range strings.SplitSeq(strings.TrimSuffix(route, path.Ext(route)), "/") {
			if ws := words(part); len(ws) > 0 && part != "index" {
				ld.parts = append(ld.parts, ws)
			}
		}
		// "Location & Menu" is about the location, but "Catering contact" and /locations/search are not.
		wanted := func(ws []string) bool {
			return (contactWords.in(ws) || locationsWords.in(ws)) && len(ws) <= 4 && !offLimits.in(ws[:1])
		}
		barred := func(ws []string) bool { return offLimits.in(ws) && !wanted(ws) }
		if slices.ContainsFunc(ld.parts, barred) || len(ld.label) <= 4 && barred(ld.label) || offLimits.in(words(u.RawQuery)) {
			continue
		}
		leads = append(leads, ld)
	}
	return leads
}

// pick returns the first of the unseen leads with the best score above zero.
func (pl *Plan) pick(leads []lead, score func(lead) int) (best lead, ok bool) {
	top := 0
	for _, l := range leads {
		if n := score(l); n > top && !pl.seen[pageKey(l.url)] {
			best, top = l, n
		}
	}
	return best, top > 0
}

func contactScore(l lead) int {
	score := points(len(l.label) <= 5 && contactWords.in(l.label), 4) + points(len(l.slug()) <= 4 && contactWords.in(l.slug()), 4)
	return score - points(score > 0, min(len(l.parts), 3))
}

func locationsScore(l lead) int {
	if l.inBranchFolder() || namesBranch(l.label) && len(l.slug()) > 0 && !otherPages.covers(l.slug()) || contactScore(l) > 3 && !locationsWords.in(l.label) {
		return 0
	}
	score := 0
	for _, ws := range [][]string{l.label, l.slug()} {
		// "Visit us" leads to the address, but "Visit Napa" does not.
		if len(ws) <= 5 && locationsWords.in(ws) && (ws[0] != "visit" || captions.covers(ws) || len(l.slug()) == 1) {
			score += 2 + points(slices.Contains(ws, "locations"), 2) + points(slices.Contains(ws, "location"), 1)
		}
	}
	if label := strings.Join(l.label, " "); label == "map" || label == "restaurants" || slices.Contains(l.label, "address") && len(l.label) <= 4 {
		score++
	}
	return score
}

// inBranchFolder reports whether the path is like /locations/lakeside.
func (l lead) inBranchFolder() bool {
	n := len(l.parts)
	return n >= 2 && !otherPages.covers(l.slug()) && !slices.Equal(l.parts[n-2], []string{"page"}) && slices.ContainsFunc(l.parts[:n-1], func(ws []string) bool {
		return branchFolders.covers(ws) && ws[len(ws)-1] != "our" && ws[0] != "store"
	})
}

// branchTest returns a test for the links of a page that lead to a single
// location: those in a folder of locations, those called "Lakeside location",
// and those that bear the town or the heading of one of several addresses.
func branchTest(doc *extract.Document) func(lead) bool {
	p := newPage(doc)
	p.findAddresses()
	var names [][]string
	streets := map[string]bool{}
	for _, a := range p.addresses[:min(len(p.addresses), maxNamed)] {
		if a.role == ownDoor {
			streets[strings.Join(words(a.Street)[:1], "")] = true
			names = append(names, words(a.City), words(a.title))
		}
	}
	if len(streets) < 2 {
		names = nil
	}
	menus := locationMenus(doc)
	return func(l lead) bool {
		slug := l.slug()
		if len(slug) == 0 || otherPages.covers(slug) || contactScore(l) > 0 && !l.inBranchFolder() {
			return false
		}
		return l.inBranchFolder() || namesBranch(slug) || namesBranch(l.label) ||
			slices.ContainsFunc(menus, func(menu *extract.Element) bool { return menu.Contains(l.element) }) ||
			slices.ContainsFunc(names, func(name []string) bool {
				return len(slug) <= len(name)+3 && hasPhrase(slug, name) || len(name) <= 6 && hasPhrase(name, slug) && !genericWords.covers(slug)
			})
	}
}

// namesBranch reports whether the words are like "Lakeside location", and not like "Hours and location".
func namesBranch(ws []string) bool {
	return len(ws) <= 4 && slices.Contains(ws, "location") && !captions.covers(ws)
}

// locationMenus returns the entries of the page's menus that are headed "Locations" and drop down a list.
func locationMenus(doc *extract.Document) (menus []*extract.Element) {
	for _, l := range doc.Blocks() {
		if len(l.Text) > 16 || len(menus) == 4 || !strings.HasSuffix(strings.ToLower(l.Text), "locations") {
			continue
		}
		for e, up := l.Element, 0; e != nil && up < 3; e, up = e.Parent, up+1 {
			if e.Tag == "li" || strings.Contains(e.Attr("class"), "item--folder") || e.Tag == "details" {
				menus = append(menus, e)
				break
			}
		}
	}
	return menus
}
