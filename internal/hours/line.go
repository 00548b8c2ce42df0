package hours

// A Line says what one line of a page may have to do with opening hours.
type Line struct {
	Days    bool // it names a day
	Times   bool // it gives a time, or says "closed"
	Heading bool // it says "hours" or "open"
	Label   bool // it names a meal, the bar or an event
	Aside   bool // that label is an event's, a holiday's or an office's
	Season  bool // it starts with a season, or a range of months
	Joint   bool // it has no words, or only ones such as "to"
	Chatter int  // the number of other words
}

// Classify looks at one line.
func Classify(text string) Line {
	var l Line
	tokens := lex(text)
	for i, t := range tokens {
		switch t.kind {
		case word, month, nth:
			l.Chatter++
		case day:
			l.Days = l.Days || !t.weak || len(tokens) == 1 || t.days == everyDay || amongDays(tokens, i)
		case clock:
			l.Times = l.Times || t.sure() || at(tokens, i+1).kind == dash && at(tokens, i+2).kind != word
		case allDay, closed:
			l.Times = true
		case label:
			l.Heading = l.Heading || t.topic == general
			l.Label = l.Label || t.topic != general && t.topic != house
			l.Aside = l.Aside || t.topic >= event
		}
	}
	l.Joint = l == Line{}
	l.Season = len(tokens) > 0 && startsSeason(tokens)
	return l
}

// Days returns the days that a text names, by [time.Weekday].
func Days(text string) (days []int) {
	var set daySet
	for _, it := range group(lex(text + " 1-2")) { // a time, so that "We" is a day
		set |= it.days
	}
	for d := range 7 {
		if set.has(d) {
			days = append(days, d)
		}
	}
	return days
}

// Between reads the opening and the closing time of schema.org markup, which
// are on a 24-hour clock unless they say otherwise. Equal times give an empty span.
func Between(opens, closes string) (Span, bool) {
	var minutes [2]int
	for i, text := range []string{opens, closes} {
		t := at(lex(text[:min(len(text), 16)]), 0)
		if t.kind != clock {
			return Span{}, false
		}
		var fixed bool
		if minutes[i], fixed = t.fixed(); !fixed {
			minutes[i] = t.hour*hour + t.minute
		}
	}
	s := Span{minutes[0], minutes[1]}
	if s.Closes == FullDay-1 {
		s.Closes = FullDay
	}
	if s.Closes < s.Opens {
		s.Closes += FullDay
	}
	return s, s.Opens < FullDay
}
