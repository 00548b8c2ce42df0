// Package hours reads opening hours as people write them, in English and
// Spanish, and as schema.org's openingHours does.
//
// Reading has three steps: text becomes tokens (lex.go), tokens become items
// such as a run of days or a range of times (items.go), and items are paired
// into rules, which add up to a week (rules.go, week.go).
package hours

import (
	"math/bits"
	"slices"
)

// FullDay is the number of minutes in a day.
const FullDay = 24 * 60

// A Span is a time at which the doors are open, in minutes since the day's
// midnight. Closes is greater than Opens, and passes FullDay for a late night.
type Span struct{ Opens, Closes int }

func (s Span) length() int { return s.Closes - s.Opens }

// Overlaps reports whether two spans of one day share a minute.
func (s Span) Overlaps(t Span) bool { return s.Opens < t.Closes && t.Opens < s.Closes }

// A Week holds the spans of each day, indexed by [time.Weekday]. A nil day is
// unknown, and an empty one is closed.
type Week [7][]Span

// Known returns the number of days that are open or closed.
func (w *Week) Known() int {
	n := 0
	for _, spans := range w {
		if spans != nil {
			n++
		}
	}
	return n
}

// Open returns the number of days that have a span.
func (w *Week) Open() int {
	n := 0
	for _, spans := range w {
		if len(spans) > 0 {
			n++
		}
	}
	return n
}

// Longest returns the most minutes for which any day is open.
func (w *Week) Longest() int {
	longest := 0
	for _, spans := range w {
		sum := 0
		for _, s := range spans {
			sum += s.length()
		}
		longest = max(longest, sum)
	}
	return longest
}

// Add opens a day for one more span, joined with those that it touches.
func (w *Week) Add(day int, s Span) {
	var spans []Span
	for _, old := range w[day] {
		if old.Closes < s.Opens || s.Closes < old.Opens {
			spans = append(spans, old)
			continue
		}
		s = Span{min(s.Opens, old.Opens), max(s.Closes, old.Closes)}
	}
	s.Closes = min(s.Closes, s.Opens+FullDay)
	spans = append(spans, s)
	slices.SortFunc(spans, func(a, b Span) int { return a.Opens - b.Opens })
	w[day] = spans
}

// Close marks a day as closed, unless it has a span.
func (w *Week) Close(day int) {
	if w[day] == nil {
		w[day] = []Span{}
	}
}

// Override replaces the days that another week knows.
func (w *Week) Override(other Week) {
	for day, spans := range other {
		if spans != nil {
			w[day] = spans
		}
	}
}

// pause takes an afternoon's break out of a day.
func (w *Week) pause(day int, gap Span) {
	for i, s := range w[day] {
		if s.Opens < gap.Opens && gap.Closes < s.Closes {
			w[day] = slices.Replace(w[day], i, i+1, Span{s.Opens, gap.Opens}, Span{gap.Closes, s.Closes})
			return
		}
	}
}

// A daySet has one bit for each [time.Weekday].
type daySet uint8

const (
	everyDay daySet = 1<<7 - 1
	weekend  daySet = 1<<0 | 1<<6
)

func (d daySet) has(day int) bool { return d&(1<<day) != 0 }
func (d daySet) count() int       { return bits.OnesCount8(uint8(d)) }
func (d daySet) first() int       { return bits.TrailingZeros8(uint8(d)) }

// through returns the days from one to another, over the week's end if need
// be. From a day to itself is the whole week.
func through(from, to int) daySet {
	d := daySet(1) << from
	for day := (from + 1) % 7; ; day = (day + 1) % 7 {
		d |= 1 << day
		if day == to {
			return d
		}
	}
}

// A Reading is what a text says about opening hours.
type Reading struct {
	Week Week
	// Announced is set when the text calls them hours, or says "open".
	Announced bool
	// Meals is set when every span is that of a named meal, so that the text
	// may be only a part of the story.
	Meals bool
	// Partial is set when they are only the kitchen's, the bar's or the like.
	Partial bool
	// Seasonal is set when they are for a season.
	Seasonal bool
	// Chatter counts the words that have nothing to do with hours.
	Chatter int
}

// maxText is far more than any week takes to describe.
const maxText = 8 << 10

// Read reads a text that is about opening hours; lines help, but are not
// needed. Days that it leaves unclear stay unknown, as do all the days of a
// text longer than 8 KiB.
func Read(text string) Reading {
	if len(text) > maxText {
		return Reading{}
	}
	tokens := lex(text)
	var r Reading
	for i, t := range tokens {
		switch {
		case t.kind == word:
			r.Chatter++
		case startsSeason(tokens[i:]):
			r.Seasonal = true
		case t.kind == label && t.topic == general:
			r.Announced = true
		}
	}
	rules := pair(zipColumns(group(tokens)))
	chosen := choose(rules)
	r.Week = addUp(chosen, rules)
	r.Meals = len(chosen) > 0 && !slices.ContainsFunc(chosen, func(r rule) bool { return !r.topic.isMeal() })
	r.Partial = len(chosen) > 0 && !slices.ContainsFunc(chosen, func(r rule) bool { return !r.topic.isPart() })
	return r
}

// startsSeason reports whether the tokens start like "summer" or "May-October".
func startsSeason(tokens []token) bool {
	return tokens[0].kind == season || tokens[0].kind == month && at(tokens, 1).kind == dash && at(tokens, 2).kind == month
}

// choose returns the rules that open the doors. The kitchen's or the bar's
// count only where the house gives none of its own, or only a weekend's brunch.
func choose(rules []rule) []rule {
	var house, parts, counters []rule
	var houseDays, partDays, weekDays daySet
	onlyMeals := true
	plain := slices.ContainsFunc(rules, func(r rule) bool { return r.kind == opens && !r.chatty && r.topic.isHouse() })
	for _, r := range rules {
		switch {
		case r.kind != opens && r.kind != unclear:
		case plain && r.chatty && r.topic == general && r.days.count() == 1 && r.span.length() <= longestEvent:
		case r.chatty && r.topic == general && r.days.count() >= 3 && r.days&weekDays != 0:
			// Below the house's own week, "Wine shop: daily 12-7" is about something else.
		case r.topic.isHouse():
			if !r.chatty && r.days.count() >= 3 && (r.topic == general || r.topic == dinner) {
				weekDays |= r.days
			}
			house, houseDays = append(house, r), houseDays|r.days
			onlyMeals = onlyMeals && r.topic.isMeal()
		case r.topic == part:
			parts, partDays = append(parts, r), partDays|r.days
		case r.topic == counter:
			counters = append(counters, r)
		}
	}
	switch {
	case len(house) == 0 && len(parts) == 0:
		// Where pickup and delivery each have their hours, the first stand for the house's.
		return slices.DeleteFunc(slices.Clone(counters), func(r rule) bool { return r.section != counters[0].section && r.days&^sectionDays(counters) == 0 })
	case onlyMeals && houseDays.count() < partDays.count() && houseDays.count() <= 2:
		return append(house, parts...)
	}
	return house
}

// addUp makes a week of the chosen rules, and applies the closures among all the rules.
func addUp(chosen, all []rule) Week {
	var w Week
	for day := range w {
		vague := false
		for i, r := range chosen {
			switch {
			case !r.days.has(day) || overruled(r, day, chosen[i+1:], all, lastSection(chosen)):
			case r.kind == unclear:
				vague = true
			default:
				w.Add(day, r.span)
			}
		}
		for _, r := range all {
			switch {
			case !r.days.has(day):
			case r.kind == pauses:
				w.pause(day, r.span)
			case r.kind == shut && r.topic < dated && (!r.topic.isPart() || inSection(chosen, r.section)):
				w.Close(day)
			}
		}
		if vague {
			w[day] = nil
		}
	}
	return w
}

// sectionDays returns the days of the first rule's section.
func sectionDays(rules []rule) (days daySet) {
	for i := 0; i < len(rules) && rules[i].section == rules[0].section; i++ {
		days |= rules[i].days
	}
	return days
}

func lastSection(rules []rule) int {
	last := 0
	for _, r := range rules {
		last = max(last, r.section)
	}
	return last
}

func inSection(rules []rule, section int) bool {
	return slices.ContainsFunc(rules, func(r rule) bool { return r.section == section })
}

// overruled reports whether something more specific takes a rule's place on
// one day: "daily 11-9, Sunday 12-8", or "Sunday-Thursday 5-9, closed Mondays".
// A closure listed under lunch says nothing of dinner.
func overruled(r rule, day int, later, all []rule, last int) bool {
	for _, o := range later {
		if o.section == r.section && o.days.has(day) && o.days != r.days && o.days&^r.days == 0 && o.span.Overlaps(r.span) {
			return true
		}
	}
	for _, o := range all {
		if o.kind != shut || !o.days.has(day) || r.days&^o.days == 0 {
			continue
		}
		if o.section == r.section || o.topic == general || o.section >= last && (o.topic.isMeal() || o.topic == event) && r.days.count() > 2 {
			return true
		}
	}
	return false
}
