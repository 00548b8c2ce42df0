package restaurant

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/hours"
)

// An hoursFind is a run of lines that gives opening hours.
type hoursFind struct {
	spot
	hours.Reading
	score int
	// oneMeal is set for a lunch or a brunch that may be only a heading on the menu.
	oneMeal bool
}

const (
	// maxRun is more lines than any table of hours has.
	maxRun = 80
	// maxHoursLine is longer than any paragraph that is about hours.
	maxHoursLine = 700
)

// mayHoldTime is the quick test that spares most lines a closer look: it asks
// for a digit that is followed as a time's would be, or for a word that needs none.
func mayHoldTime(line string) bool {
	for i := range len(line) {
		switch c := line[i]; {
		case c >= '0' && c <= '9':
			rest := strings.TrimLeft(line[i+1:min(len(line), i+6)], " ")
			if rest != "" && (strings.IndexByte(":aApP-~tThH\xe2", rest[0]) >= 0 || strings.HasPrefix(rest, "/7") || rest == "in t" || rest == "de l") {
				return true
			}
		case i == 0 || line[i-1] == ' ':
			for _, w := range wordyTimes {
				if c|0x20 == w[0] && len(line)-i >= len(w) && line[i+1]|0x20 == w[1] && strings.EqualFold(line[i:i+len(w)], w) {
					return true
				}
			}
		}
	}
	return false
}

var wordyTimes = [...]string{"noon", "mediod", "always open", "never close", "the clock"}

// A lineReader classifies lines, each only once.
type lineReader struct {
	*page
	seen map[int]hours.Line
}

func (r lineReader) at(i int) hours.Line {
	if i < 0 || i >= len(r.lines) || len(r.line(i)) > maxHoursLine {
		return hours.Line{Chatter: maxHoursLine}
	}
	l, ok := r.seen[i]
	if !ok {
		l = hours.Classify(r.line(i))
		r.seen[i] = l
	}
	return l
}

// belongs reports whether a line can be part of a table of hours.
func (r lineReader) belongs(i int) bool {
	switch l := r.at(i); {
	case l.Times && (l.Days || l.Heading):
		return l.Chatter <= 12 || l.Heading
	case l.Times:
		return l.Chatter <= 4
	case l.Days:
		return l.Chatter <= 1 || l.Heading && l.Chatter <= 3
	case l.Heading, l.Label:
		return l.Chatter <= 3 && (!r.lines[i].Linked || r.lines[i].Heading > 0)
	default:
		return l.Joint
	}
}

// opensRun reports whether a line is the heading of another table, such as "Lakeside hours".
func (r lineReader) opensRun(i int) bool {
	l := r.at(i)
	return l.Heading && !l.Label && !l.Times && !l.Days || l.Season && l.Times || r.startsWithPlace(i)
}

// startsWithPlace reports whether a line is like "Lakeside: daily 11-9", on a page that has an address by that name and others.
func (r lineReader) startsWithPlace(i int) bool {
	if l := r.at(i); len(r.addresses) < 2 || !l.Times || !l.Days || l.Chatter == 0 {
		return false
	}
	return slices.ContainsFunc(r.addresses[:min(len(r.addresses), maxNamed)], func(a *addressFind) bool {
		return slices.ContainsFunc([]string{a.City, a.title}, func(name string) bool { return len(name) > 3 && strings.EqualFold(head(r.line(i), len(name)), name) })
	})
}

func (p *page) findHours() {
	r := lineReader{p, map[int]hours.Line{}}
	for i, floor := 0, 0; i < len(p.lines) && len(p.hours) < maxFinds; i++ {
		if !mayHoldTime(p.line(i)) || !r.at(i).Times || !r.belongs(i) {
			continue
		}
		first, last := r.runAround(i, floor)
		p.readRun(r, first, last)
		i, floor = last, last+1
	}
}

// runAround returns the lines of the table that has a time on line i, and starts no higher than floor.
func (r lineReader) runAround(i, floor int) (first, last int) {
	first, last = i, i
	footer := r.footerOf(i)
	for first > floor && i-first < maxRun/4 && !r.opensRun(first) && r.belongs(first-1) && !r.hasAddress(first) && r.footerOf(first-1) == footer {
		first--
	}
	for last-first < maxRun && !r.opensRun(last+1) {
		next := last + 1
		if !r.belongs(next) && len(r.line(next)) <= 2*reach && !r.hasAddress(next) && r.at(next+1).Label && r.at(next+1).Chatter == 0 {
			next++ // a remark between two meals
		}
		// A second address starts another location's entry.
		if !r.belongs(next) || r.hasAddress(next) && r.hasAddress(first) || r.footerOf(next) != footer {
			break
		}
		if last = next; r.hasAddress(last) {
			break
		}
	}
	for last > i && !r.at(last).Times && !r.at(last).Days {
		last--
	}
	return first, last
}

// readRun reads the lines from first to last, and keeps them if they are the house's hours.
func (p *page) readRun(r lineReader, first, last int) {
	s := p.spotAt(p.start[first], p.start[last]+len(p.line(last)))
	// An address among the hours is neither chatter nor a time.
	text := []byte(p.text[s.from:s.to])
	for _, a := range p.addresses {
		if a.to > s.from && a.from < s.to {
			for i := max(a.from, s.from); i < min(a.to, s.to); i++ {
				text[i-s.from] = ' '
			}
		}
	}
	f := hoursFind{spot: s, Reading: hours.Read(string(text) + r.closureBelow(last))}
	if f.Week.Open() == 0 || p.creditAbove(s, p.start[max(0, first-1)]) || f.Seasonal && namesPastYear(p.line(first)) {
		return
	}
	// The rest of a table, after a remark, is as good as its start.
	if n := len(p.hours); n > 0 && first-p.hours[n-1].last <= 2 && f.Chatter == 0 && conflicts(&f.Week, &p.hours[n-1].Week) == 0 {
		f.Announced = f.Announced || p.hours[n-1].Announced
	}
	// A heading may stand a line or two above, past an address or a greeting.
	for i := first - 1; i >= max(0, first-3) && !r.opensRun(first); i-- {
		l := r.at(i)
		if l.Times || p.lines[i].Linked && p.lines[i].Heading == 0 {
			break
		}
		if l.Aside && l.Chatter <= 8 && !f.Announced && (i == first-1 || p.lines[i].Heading > 0) && f.Week.Longest() <= 6*60 {
			return
		}
		if l.Heading && !l.Aside && l.Chatter <= 3 {
			f.Announced = true
		}
		if p.lines[i].Heading > 0 {
			break
		}
	}
	if !f.Announced && !f.Meals && f.Week.Longest() <= 6*60 && r.underAside(first) {
		return
	}
	nearAddress := slices.ContainsFunc(p.addresses, func(a *addressFind) bool { return a.last >= first-4 && a.first <= last+4 })
	known, longest := f.Week.Known(), f.Week.Longest()
	switch {
	case f.Announced && (known >= 3 || f.Chatter <= 4):
	case known >= 3 && f.Chatter <= 6+known && (longest > 4*60 || f.Meals && f.Chatter <= 2):
	case nearAddress && f.Chatter <= 2 && longest > 3*60, f.Meals && f.Chatter == 0 && known >= 2:
	default:
		return
	}
	f.score = known + points(f.Announced, 4) + points(nearAddress, 2) - min(f.Chatter/3, 4) - points(f.Partial, 5) -
		points(f.Meals || f.Seasonal, 1) - points(longest <= 4*60, 3) - points(p.lines[first].Hidden, 2)
	f.oneMeal = f.Meals && !f.Announced && !nearAddress && longest <= 5*60 && !slices.ContainsFunc(f.Week[:], func(day []hours.Span) bool {
		return len(day) > 0 && day[len(day)-1].Closes > 17*60
	})
	p.hours = append(p.hours, f)
}

// underAside reports whether a line is a few below a heading such as "Happy Hour", with no address or time between.
func (r lineReader) underAside(line int) bool {
	for i := line - 1; i >= max(0, line-6) && !r.hasAddress(i) && !mayHoldTime(r.line(i)) && r.footerOf(i) == r.footerOf(line); i-- {
		if r.lines[i].Heading > 0 {
			return r.at(i).Aside && r.at(i).Chatter <= 3
		}
	}
	return false
}

// namesPastYear reports whether a heading is like "Summer 2021 hours".
func namesPastYear(line string) bool {
	return slices.ContainsFunc(words(line), func(w string) bool {
		year, _ := strconv.Atoi(w)
		return year >= 2000 && year < time.Now().Year()-1
	})
}

// closureBelow returns a "Closed Tuesdays" that a remark has parted from the hours above it, or "".
func (r lineReader) closureBelow(last int) string {
	for i := last + 2; i <= last+4 && i < len(r.lines) && r.lines[i-1].Heading == 0 && !r.hasAddress(i-1) && !mayHoldTime(r.line(i)); i++ {
		if l := r.at(i); l.Days && l.Times && !l.Label && l.Chatter == 0 && !mayHoldTime(r.line(i+1)) {
			return "\n" + r.line(i)
		}
	}
	return ""
}
