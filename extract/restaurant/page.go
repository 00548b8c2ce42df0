package restaurant

import (
	"net/url"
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

func (p *page) source(strategy string) Source { return Source{p.doc.URL(), strategy} }

// line returns the text of a line, or "" outside the page.
func (p *page) line(i int) string {
	if i < 0 || i >= len(p.lines) {
		return ""
	}
	return p.lines[i].Text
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
