package restaurant

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/site"
)

// standsApart reports whether what is around an address makes it look like
// another business's, an outing's or a theme's, though no label says so.
func (p *page) standsApart(f *addressFind, limit int) bool {
	return p.inOtherSection(f.first) || p.isOuting(f.spot, limit) || p.amongSamples(f.spot) || p.titleLeadsAway(f)
}

// otherSections head a part of a page that is about other people's places, or the restaurant's outings.
var otherSections = newLexicon(`our_sister sister_restaurant sister_restaurants other_restaurant our_friends partners suppliers purveyors our_farms
	our_farmers producers stockists retailers where_to_buy where_to_stay where_to_park parking nearby hotels lodging accommodations attractions
	things_to_do farmers_market farmers_markets festivals pop_ups other_concepts our_concepts family_of_restaurants production_facility
	catering_kitchen event_venue truck_schedule`)

// inOtherSection reports whether a line stands under a heading such as "Our
// sister restaurants", directly or below a lesser heading that names one.
func (p *page) inOtherSection(line int) bool {
	level, lesser, footer := 7, line, p.footerOf(line)
	for i := line - 1; i >= max(0, line-maxEntry) && level > 2; i-- {
		l := p.lines[i]
		if l.Heading == 0 && len(l.Text) <= shortLine && strings.HasSuffix(l.Text, ":") {
			l.Heading = 6
		}
		if l.Heading < 2 || l.Heading >= level {
			continue
		}
		if ws := words(head(l.Text, reach)); otherSections.in(ws) && !captions.in(slices.DeleteFunc(ws, isSmallWord)) && p.footerOf(i) == footer {
			// The section ends with the element that its heading opens. On a flat page, only nearness tells.
			box := l.Element.Parent
			if box != nil && i > 0 && !box.Contains(p.lines[i-1].Element) && box.Contains(p.lines[min(i+1, line)].Element) {
				return box.Contains(p.lines[line].Element)
			}
			return line-lesser <= 2 && (lesser < line || line-i <= 2)
		}
		if level == 7 {
			if lesser = i; len(words(l.Text)) > 0 && captions.covers(words(l.Text)) {
				return false // "Find us"
			}
		}
		level = l.Heading
	}
	return false
}

// isSmallWord reports whether a word of a caption could be in any heading.
func isSmallWord(w string) bool { return len(w) <= 3 || w == "visit" || w == "where" }

var dayOfYear = regexp.MustCompile(`(?i)\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.? \d\d?(?:\b|st|nd|rd|th)`)

// isOuting reports whether a date and a time of day lead up to an address, as in a calendar.
func (p *page) isOuting(s spot, limit int) bool {
	top, footer := s.first, p.footerOf(s.first)
	for top > max(0, s.first-3) && p.start[top-1] >= limit && p.lines[top].Heading == 0 && len(p.line(top-1)) <= reach && p.footerOf(top-1) == footer {
		top--
	}
	lead := tail(p.text[max(p.start[top], limit):s.from], 4*reach)
	return mayHoldTime(lead) && dayOfYear.MatchString(lead) && !calendarNotes.in(words(lead))
}

// calendarNotes give a date among a restaurant's own details.
var calendarNotes = newLexicon("hours open closed opening")

var sampleWords = newLexicon("lorem_ipsum example_com domain_com yourdomain yourwebsite yoursite mysite_com qodeinteractive")

// amongSamples reports whether a theme's filler text or e-mail address stands beside a spot.
func (p *page) amongSamples(s spot) bool {
	footer := p.footerOf(s.first)
	for i := max(0, s.first-2); i <= min(s.last+2, len(p.lines)-1); i++ {
		if sampleWords.in(words(head(p.line(i), reach))) && p.footerOf(i) == footer {
			return true
		}
	}
	return false
}

// titleLeadsAway reports whether the name above an address links to the site that bears that name.
func (p *page) titleLeadsAway(f *addressFind) bool {
	title := p.lines[f.titleLine]
	link := title.Element
	for link != nil && link.Tag != "a" && title.Linked {
		link = link.Parent
	}
	if f.title == "" || link == nil || !title.Linked {
		return false
	}
	u, err := url.Parse(link.Attr("href"))
	if err != nil || u.Host == "" || p.url.Host == "" {
		return false
	}
	host, name := site.Key(u), nameWords(f.title)
	return !strings.Contains(host, p.domain()) && !echoes(p.domain(), name) && len(name) > 0 && strings.HasPrefix(strings.TrimPrefix(host, "the"), name[0]) &&
		!hasPhrase(words(head(p.doc.Title(), 3*reach)), name[:1])
}
