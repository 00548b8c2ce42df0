package restaurant

import (
	"net/url"
	"slices"
	"sort"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/hours"
	"github.com/politefetch/politefetch/internal/phone"
)

// maxFinds bounds the addresses, phones and sets of hours that are taken from one page.
const maxFinds = 500

// A page is a document and what the strategies found on it.
type page struct {
	doc   *extract.Document
	url   *url.URL // never nil
	lines []extract.Block
	text  string // the lines, each ended by "\n"
	start []int  // where each line starts in text

	firstLine map[*extract.Element]int // made on demand

	businesses []business
	addresses  []*addressFind
	phones     []phoneFind
	hours      []hoursFind
}

func newPage(doc *extract.Document) *page {
	p := &page{doc: doc, url: &url.URL{}, lines: doc.Blocks()}
	for _, link := range []string{doc.URL(), doc.Canonical()} {
		if u, err := url.Parse(link); err == nil && u.Host != "" {
			p.url = u
			break
		}
	}
	retired := retiredSections(doc)
	unread := func(l extract.Block) bool {
		return isStruck(l) || isPartLabel(l.Text) || slices.ContainsFunc(retired, func(e *extract.Element) bool { return e.Contains(l.Element) })
	}
	if slices.ContainsFunc(p.lines, unread) {
		p.lines = slices.DeleteFunc(slices.Clone(p.lines), unread)
	}
	p.lines = unfoldTables(abridge(p.lines))
	size := 0
	p.start = make([]int, len(p.lines))
	for i, l := range p.lines {
		p.start[i], size = size, size+len(l.Text)+1
	}
	var text strings.Builder
	text.Grow(size)
	for _, l := range p.lines {
		text.WriteString(l.Text)
		text.WriteByte('\n')
	}
	p.text = text.String()
	return p
}

// textStrategy names the strategy that reads what a visitor sees.
const textStrategy = "text"

func (p *page) readText() {
	p.findAddresses()
	p.completeTowns()
	p.findPhones()
	p.findHours()
}

// maxText is the most text that is read from each end of a page. The longest menus have a fifth of it.
const maxText = 256 << 10

// abridge leaves out the middle of a page that has too much text.
func abridge(lines []extract.Block) []extract.Block {
	top, bottom := 0, len(lines)
	for size := 0; top < bottom && size+len(lines[top].Text) <= maxText; top++ {
		size += len(lines[top].Text) + 1
	}
	for size := 0; bottom > top && size+len(lines[bottom-1].Text) <= maxText; bottom-- {
		size += len(lines[bottom-1].Text) + 1
	}
	if top == bottom {
		return lines
	}
	return slices.Concat(lines[:top], lines[bottom:])
}

// maxLinks is the most links that are read from each end of a page.
const maxLinks = 2000

func linksOf(doc *extract.Document) []extract.Link {
	links := doc.Links()
	if len(links) > 2*maxLinks {
		return slices.Concat(links[:maxLinks], links[len(links)-maxLinks:])
	}
	return links
}

// isStruck reports whether a line is crossed out.
func isStruck(l extract.Block) bool {
	struck := func(e *extract.Element) bool {
		return e != nil && (e.Tag == "s" || e.Tag == "del" || e.Tag == "strike")
	}
	return struck(l.Element) || struck(l.Element.Parent)
}

// maxRetired bounds the hidden sections that each line is checked against.
const maxRetired = 32

// retiredSections returns the elements that a page builder hides on every
// screen, which is how owners put old hours and a theme's samples away.
func retiredSections(doc *extract.Document) (sections []*extract.Element) {
	for e := range doc.Root().Descendants() {
		if e.Tag != "section" && e.Tag != "div" {
			continue
		}
		class := e.Attr("class")
		if strings.Contains(class, "hidden-desktop") && strings.Contains(class, "hidden-tablet") &&
			(strings.Contains(class, "hidden-mobile") || strings.Contains(class, "hidden-phone")) {
			if sections = append(sections, e); len(sections) == maxRetired {
				break
			}
		}
	}
	return sections
}

func (p *page) source(strategy string) Source { return Source{p.doc.URL(), strategy} }

// line returns the text of a line, or "" outside the page.
func (p *page) line(i int) string {
	if i < 0 || i >= len(p.lines) {
		return ""
	}
	return p.lines[i].Text
}

// footerOf returns the <footer> that holds a line, or nil.
func (p *page) footerOf(line int) *extract.Element {
	e := p.lines[line].Element
	for e != nil && e.Tag != "footer" {
		e = e.Parent
	}
	return e
}

// endsWithin reports whether an element that holds a line ends at most n lines above and below it.
func (p *page) endsWithin(e *extract.Element, line, n int) bool {
	holds := func(i int) bool { return i >= 0 && i < len(p.lines) && e.Contains(p.lines[i].Element) }
	return !holds(line-n-1) && !holds(line+n+1)
}

// A spot is a stretch of a page's text.
type spot struct {
	from, to    int // bytes
	first, last int // lines
}

func (p *page) spotAt(from, to int) spot {
	return spot{from, to, sort.SearchInts(p.start, from+1) - 1, sort.SearchInts(p.start, to) - 1}
}

// reach is how many bytes of a line beside a value count as its label.
const reach = 80

// before returns the text that leads up to a spot on its line.
func (p *page) before(s spot) string { return tail(p.text[p.start[s.first]:s.from], reach) }

// after returns the text that follows a spot on its line.
func (p *page) after(s spot) string {
	return head(p.text[s.to:p.start[s.last]+len(p.lines[s.last].Text)], reach)
}

// A business is a place or a firm that markup, or a user's strategy, describes.
type business struct {
	source      Source
	kind        businessKind
	name        string
	description string
	address     address.Address
	phone       string
	week        hours.Week
	links       []link
	place       *place
}

// A businessKind orders the types of markup by how much they say about a restaurant.
type businessKind int

const (
	webSite businessKind = iota
	organization
	localBusiness
	eatery
	usersOwn
)

// takeOwn records what a user's strategy read.
func (p *page) takeOwn(r *Restaurant, strategy string) {
	whole := business{source: p.source(strategy), kind: usersOwn, name: r.Name, description: r.Description}
	for kind, urls := range r.Links.byKind() {
		for _, u := range *urls {
			whole.links = append(whole.links, link{linkKind(kind), u})
		}
	}
	p.businesses = append(p.businesses, whole)
	for _, l := range r.Locations {
		p.businesses = append(p.businesses, business{
			source: whole.source, kind: usersOwn, name: l.Name, phone: phone.Parse(l.Phone), week: l.Hours.toWeek(),
			address: address.Address{Street: l.Street, City: l.City, Region: address.Region(l.Region), PostalCode: l.PostalCode},
		})
	}
}

// lineOf returns the first line in an element or, if it has none, in the
// nearest element around it that has. It returns -1 if that is far away.
func (p *page) lineOf(e *extract.Element) int {
	if p.firstLine == nil {
		p.firstLine = make(map[*extract.Element]int, len(p.lines))
		for i, l := range p.lines {
			for e := l.Element; e != nil; e = e.Parent {
				if _, seen := p.firstLine[e]; seen {
					break
				}
				p.firstLine[e] = i
			}
		}
	}
	for range 6 {
		if i, ok := p.firstLine[e]; ok {
			return i
		}
		if e = e.Parent; e == nil {
			break
		}
	}
	return -1
}
