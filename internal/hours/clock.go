package hours

const (
	hour    = 60
	halfDay = 12 * hour
)

// dial returns a time's place on a clock face, in minutes.
func (t token) dial() int { return t.hour%12*hour + t.minute }

// fixed returns the minutes since midnight of a time that leaves no doubt.
func (t token) fixed() (int, bool) {
	switch {
	case t.hour > 12 || t.hour == 0:
		return t.hour*hour + t.minute, true
	case t.half == pm:
		return t.dial() + halfDay, true
	}
	return t.dial(), t.half == am
}

// resolve turns two times into a span. Where they lack "am" and "pm" it goes
// by the meal and by how restaurants keep their hours, and it fails where
// that would be a guess, or the span is surely a slip of the pen.
func resolve(from, to token, meal topic) (Span, bool) {
	if from.kind != clock || to.kind != clock {
		return Span{}, false
	}
	opens, opensFixed := from.fixed()
	closes, closesFixed := to.fixed()
	if from.half == 0 && to.half == 0 && (opensFixed || closesFixed || from.padded || to.padded && to.hour <= 3 && from.hour >= 9) {
		// A 24-hour clock.
		opens, opensFixed = from.hour*hour+from.minute, true
		closesFixed = closesFixed || to.padded && to.hour <= 4 || from.hour > 12 && to.hour <= 6
	}
	if !opensFixed {
		var ok bool
		if opens, ok = guessOpening(from, to, meal); !ok {
			return Span{}, false
		}
	}
	if closes == FullDay-1 {
		closes = FullDay
	}
	step := FullDay
	if !closesFixed || to.hour == 12 && to.half == pm && opens >= halfDay {
		step = halfDay
		closes = to.dial()
	}
	for closes <= opens {
		closes += step
	}
	// Nobody opens for the one hour that "10-11" would otherwise mean.
	if !closesFixed && !from.padded && closes-opens < 2*hour && opens < halfDay && meal == general && closes <= halfDay {
		closes += halfDay
	}
	s := Span{opens, closes}
	wholeDay := s.length() == FullDay && opens == 0
	return s, opens < FullDay && (wholeDay || s.length() <= 22*hour && (s.length() > hour || meal != general) && opens >= 3*hour)
}

func guessOpening(from, to token, meal topic) (minutes int, ok bool) {
	morning, evening := from.dial(), from.dial()+halfDay
	gap := to.dial() - from.dial()
	switch {
	case from.hour == 12:
		return evening, true
	case meal == breakfast:
		return morning, true
	case meal == dinner && from.hour < 10:
		return evening, true
	case to.half == am && to.hour >= 9 && to.hour < 12:
		return morning, true
	case from.hour >= 10:
		if to.half == am && meal != general && !meal.isMeal() {
			return evening, true // the late-night menu
		}
		return morning, true
	case to.half == am:
		return evening, from.hour <= 6 || to.hour != 12
	case from.hour <= 4, from.hour == 5 && (gap > 0 || to.half == 0):
		return evening, true
	case gap <= 0 || from.hour >= 8:
		return morning, true
	case to.half == pm:
		return evening, gap >= 2*hour || meal != general
	}
	return morning, from.hour == 7 // "6-10" could be a diner's day or a bistro's evening
}
