package hours

type ruleKind uint8

const (
	opens   ruleKind = iota
	unclear          // open, but from or until we do not know when
	shut
	pauses // closed for a part of the day
)

// A rule is one statement about some days.
type rule struct {
	kind    ruleKind
	days    daySet
	span    Span
	topic   topic
	chatty  bool  // other words stand beside its days, as in "Taco Tuesday"
	section int   // rules under one label share a number
	from    token // the opening time of an unclear rule that gives no other
}

// longestEvent is the length past which a span that follows a happy hour or a
// show is taken for the house's hours again.
const longestEvent = 5 * hour

// A pairer walks the items and joins days with their times, whichever come first.
type pairer struct {
	items []item
	rules []rule

	days    daySet // the days that times now belong to
	chatty  bool
	used    bool   // they have had times already
	waiting []rule // times that came before their days
	behind  []rule // the times that the last days took from waiting

	topic     topic
	section   int
	sections  int
	outer     topic // what topic and section return to when a label's reach ends
	outerID   int
	untilDays bool // the label holds until the next days
	untilLine bool // the label holds until the line ends
	labelLine bool // the label stands on this line
	lineStart int  // the first rule of this line
}

func pair(items []item) []rule {
	p := pairer{items: items}
	for i := 0; i < len(items); i++ {
		switch items[i].kind {
		case daysItem:
			p.onDays(i)
		case timesItem:
			p.onTimes(i)
		case closedItem, exceptItem:
			i = p.onClosed(i)
		case labelItem:
			p.onLabel(i)
		case newlineItem:
			p.onNewline(i)
		}
	}
	// "Hours: 11am-9pm, closed Monday" speaks of all the other days, and "open 24 hours" of all.
	if !p.hasOpening() {
		closures := len(p.rules) > 0
		for _, r := range p.waiting {
			if r.days = everyDay; closures || r.span.length() == FullDay {
				p.rules = append(p.rules, r)
			}
		}
	}
	return p.rules
}

func (p *pairer) hasOpening() bool {
	for _, r := range p.rules {
		if r.kind != shut && r.topic < event {
			return true
		}
	}
	return false
}

func (p *pairer) kindAt(i int) itemKind { return at(p.items, i).kind }

// past returns the index of the first item from i on that is not of the kind.
func (p *pairer) past(i int, k itemKind) int {
	for p.kindAt(i) == k {
		i++
	}
	return i
}

// upcoming returns the kind of the next item that is days, times or a closure.
func (p *pairer) upcoming(i int) itemKind {
	for p.kindAt(i) == labelItem || p.kindAt(i) == newlineItem {
		i++
	}
	return p.kindAt(i)
}

func (p *pairer) endLabel() {
	p.topic, p.section, p.untilDays, p.untilLine = p.outer, p.outerID, false, false
}

func (p *pairer) onNewline(i int) {
	// "Kitchen closes 30 minutes early" is a remark, and no heading.
	if p.untilLine || p.topic.isPart() && p.kindAt(i-1) == labelItem && p.items[i].after == word && len(p.rules) > 0 {
		p.endLabel()
	}
	// Times that found no days on their line or the next belong to none below.
	if len(p.waiting) > 0 && p.kindAt(i+1) == daysItem && p.kindAt(p.past(i+1, daysItem)) == timesItem {
		p.waiting = nil
	}
	p.labelLine, p.lineStart, p.behind = false, len(p.rules), nil
}

func (p *pairer) onDays(i int) {
	it := p.items[i]
	switch {
	case len(p.waiting) > 0 && it.days.count() <= 2 && p.kindAt(i+1) == closedItem && p.items[i+1].after == day && p.kindAt(i+2) != daysItem:
		p.behind = nil // in "11-9, Tuesday closed" the times are for the other days
	case len(p.waiting) > 0:
		p.behind, p.waiting = p.waiting, nil
	case p.kindAt(i-1) != daysItem, it.after == comma && p.endsLineWithTimes(i+1):
		p.behind = nil // in "24 hours Friday, Sun-Thu 6-10" the last days have their own times
	}
	if p.behind != nil {
		for _, r := range p.behind {
			r.days = it.days
			p.rules = append(p.rules, r)
		}
		p.days = 0
		return
	}
	if it.days == everyDay && p.used && p.kindAt(i-1) == timesItem && p.kindAt(i+1) != timesItem && p.days == everyDay {
		return // "daily 11-9, 7 days a week"
	}
	if p.untilDays {
		p.endLabel()
	}
	adjacent := p.kindAt(i-1) == daysItem || p.kindAt(i-1) == newlineItem && p.kindAt(i-2) == daysItem && p.items[i-1].after != word
	// A heading such as "Open daily" or "Weekends" gives way to the days below it.
	// In "Mon by appointment Tue-Sat 11-8" the words in between are all that Monday gets.
	if p.used || !adjacent || it.after == word && p.kindAt(i-1) == daysItem || it.days&p.days != 0 {
		p.days = 0
	}
	p.days, p.used, p.chatty = p.days|it.days, false, it.after == word
}

func (p *pairer) endsLineWithTimes(i int) bool {
	next := p.kindAt(p.past(i, timesItem))
	return p.kindAt(i) == timesItem && (next == nothing || next == newlineItem)
}

// lateNight reports whether a bare "2" ends the weekend's nights, as in "Sun-Thu 11-midnight, Fri-Sat 11-2".
func (p *pairer) lateNight(to token) bool {
	const friday = 5
	n := len(p.rules)
	return to.kind == clock && to.half == 0 && !to.padded && to.hour <= 3 && p.topic == general && !p.used && p.days.has(friday) && p.days.has(saturday) &&
		p.days.count() <= 3 && n > 0 && p.rules[n-1].topic == general && p.rules[n-1].span.Closes >= 22*hour
}

func (p *pairer) onTimes(i int) {
	it := p.items[i]
	if p.lateNight(it.to) && p.kindAt(i+1) != timesItem {
		it.to.half = am
	}
	r := rule{days: p.days, topic: p.topic, section: p.section, chatty: p.chatty || it.after == word}
	span, ok := resolve(it.from, it.to, p.topic)
	switch {
	case ok:
		r.span = span
		if !p.labelLine && (p.topic == event && span.length() > longestEvent || p.topic == dated && p.days.count() > 1) {
			p.topic, p.outer = general, general
			r.topic = general
		}
	case it.from.kind == none || it.to.kind == none:
		if r, ok = p.halfRange(i, r); !ok {
			return
		}
	default:
		r.kind = unclear
	}
	if p.days == 0 && p.topic == dated && p.kindAt(i+1) != timesItem {
		p.endLabel() // "Today 11-9" has had its times
		return
	}
	if p.days == 0 || p.used && p.daysFollow(i) {
		p.days = 0
		if len(p.waiting) < 8 {
			p.waiting = append(p.waiting, r)
		}
		return
	}
	p.rules, p.used = append(p.rules, r), true
}

// halfRange reads a time that stands alone. "Fri-Sat until 10" opens as the
// days before it do; "kitchen until 9" changes nothing.
func (p *pairer) halfRange(i int, r rule) (rule, bool) {
	it := p.items[i]
	followed := it.from.kind == none && p.kindAt(i+1) == daysItem && p.kindAt(p.past(i+1, daysItem)) != timesItem
	if (p.used || p.days == 0) && !followed || !p.topic.isHouse() {
		if p.labelLine && !p.topic.isHouse() {
			p.used = true
			p.endLabel()
		}
		return r, false
	}
	r.kind, r.from = unclear, it.from
	// "Open daily at 11. Sun-Thu until 10" completes the first of its days.
	for j := len(p.rules) - 1; j >= max(0, len(p.rules)-7) && !followed; j-- {
		if first := &p.rules[j]; first.kind == unclear && r.days&^first.days == 0 {
			if span, ok := resolve(first.from, it.to, p.topic); ok {
				r.kind, r.span, first.days = opens, span, first.days&^r.days
				return r, true
			}
		}
	}
	if n := len(p.rules); n > 0 && it.to.kind == clock && p.rules[n-1].kind == opens && p.rules[n-1].topic.isHouse() {
		from := p.rules[n-1].span.Opens
		start := token{kind: clock, hour: from / hour, minute: from % hour, half: am + half(from/halfDay)}
		if span, ok := resolve(start, it.to, p.topic); ok {
			r.kind, r.span = opens, span
		}
	}
	return r, true
}

// daysFollow reports whether the times at i open a line, or a clause, that
// names its days afterwards: "10am-2pm Sunday".
func (p *pairer) daysFollow(i int) bool {
	before := p.kindAt(i - 1)
	if before == timesItem && p.items[i].after != stop && p.items[i].from.kind != none {
		return false
	}
	next := p.past(i, timesItem)
	if p.kindAt(next) != daysItem {
		return false
	}
	end := next
	for k := p.kindAt(end); k != newlineItem && k != nothing && k != labelItem && k != closedItem; k = p.kindAt(end) {
		end++
	}
	return p.kindAt(end-1) == daysItem && (p.kindAt(end) == newlineItem || p.kindAt(end) == nothing)
}

// onClosed reads "Monday closed", "closed Mondays", "except Monday" and
// "closed 3-5", and returns the index of the last item that it took.
func (p *pairer) onClosed(i int) int {
	it, next := p.items[i], at(p.items, i+1)
	closure := rule{kind: shut, topic: p.topic, section: p.section}
	fresh := p.days != 0 && !p.used
	if next.kind == timesItem && it.kind == closedItem && (!fresh || p.days == everyDay) {
		if span, ok := resolve(next.from, next.to, midday); ok && span.length() <= 4*hour {
			closure.kind, closure.span, closure.days = pauses, span, p.days
			if p.days == 0 || p.kindAt(i-1) == newlineItem {
				closure.days = everyDay
			}
			if after := at(p.items, i+2); after.kind == daysItem && (p.kindAt(i+3) == nothing || p.kindAt(i+3) == newlineItem) {
				closure.days = after.days // "closed 3-5 on weekdays"
				i++
			}
			p.rules = append(p.rules, closure)
			return i + 1
		}
	}
	start := i + 1
	if !fresh && next.kind == newlineItem && p.kindAt(i+2) == daysItem && p.kindAt(i-1) != labelItem {
		start++ // a heading, with its days below
	}
	end := p.past(start, daysItem)
	timed := p.kindAt(end) == timesItem || p.kindAt(end) == closedItem ||
		p.kindAt(end) == labelItem && p.kindAt(end+1) == timesItem || start > i+1 && p.upcoming(end) == timesItem && p.lastLineHasTimes()
	apart := it.kind == exceptItem || it.after == stop || it.after == comma || p.days == everyDay
	if it.kind == closedItem && it.after == day && p.kindAt(i-1) == daysItem && p.kindAt(i-2) == daysItem && p.items[i-2].days == everyDay {
		// "Daily (Tuesdays excepted) 8-2"
		closure.days, p.days = p.items[i-1].days, everyDay
		p.rules = append(p.rules, closure)
		return i
	}
	if fresh && (end == start || timed && !apart) {
		if it.kind == closedItem && p.days != everyDay && !apart && (next.kind != labelItem || next.topic == general || next.after != closed) {
			closure.days, p.used = p.days, true
			p.rules = append(p.rules, closure)
		}
		return i
	}
	if start > i+1 && timed {
		return i
	}
	// In "closed Monday, Tue-Sun 11-9" the last days go with the times.
	for j := end - 1; timed && j > start; j-- {
		if p.items[j].after != and {
			end = j
		}
		if p.items[j].after != and && p.items[j].days.count() > 1 {
			break
		}
	}
	for _, d := range p.items[start:end] {
		closure.days |= d.days
	}
	qualified := p.kindAt(end) == labelItem && p.items[end].topic > general && p.kindAt(end+1) != daysItem && p.kindAt(end+1) != timesItem
	if closure.days != 0 && closure.days != everyDay && !qualified {
		p.rules = append(p.rules, closure)
	}
	return end - 1
}

// lastLineHasTimes tells a table that puts days first from one that puts them last.
func (p *pairer) lastLineHasTimes() bool {
	i := len(p.items) - 1
	for p.kindAt(i) == newlineItem || p.kindAt(i) == labelItem {
		i--
	}
	return p.kindAt(i) != daysItem
}

func (p *pairer) onLabel(i int) {
	t, before, next := p.items[i].topic, p.kindAt(i-1), p.kindAt(i+1)
	heading := (before == nothing || before == newlineItem) && next == newlineItem
	if next == newlineItem && !heading && len(p.rules)+len(p.waiting) > p.lineStart {
		// In "Thu-Mon 5-9, Tuesday private events" the label is Tuesday's.
		if before != daysItem || p.days == 0 {
			p.relabel(t)
		}
		return
	}
	if t == general && !heading && (before == daysItem || before == timesItem || p.labelLine && p.topic.isHouse()) && next != daysItem {
		return // "Friday: open 11-9"
	}
	if before == closedItem && next != daysItem && next != timesItem {
		return // "closed Christmas Day"
	}
	if p.untilDays || p.untilLine {
		p.endLabel()
	}
	p.outer, p.outerID = p.topic, p.section
	p.sections++
	p.topic, p.section, p.labelLine = t, p.sections, true
	// A label between days and their times speaks of those times only.
	p.untilDays = p.days != 0 && p.upcoming(i) != daysItem && (!heading || !p.used || t.isMeal())
	p.untilLine = t >= dated && !heading && (before != daysItem || next != newlineItem)
	if t >= event && heading && p.used {
		p.days = 0
	}
	if !t.isMeal() && (t != general || heading) {
		p.waiting = nil
	}
}

// relabel applies a label that ends its line to the times before it: "3-6pm happy hour".
func (p *pairer) relabel(t topic) {
	if t == general {
		return
	}
	p.sections++
	for _, rules := range [][]rule{p.rules[p.lineStart:], p.waiting} {
		if len(rules) == 0 {
			continue
		}
		last := rules[len(rules)-1]
		for i := range rules {
			if r := &rules[i]; r.span == last.span && r.topic < event && (r.span.length() <= longestEvent || t < event) {
				r.topic, r.section = t, p.sections
			}
		}
	}
}
