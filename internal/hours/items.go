package hours

import "slices"

type itemKind uint8

const (
	nothing     itemKind = iota
	daysItem             // "Mon-Fri"
	timesItem            // "11am-9pm", "5 until late", "until 10"
	closedItem           // "closed"
	exceptItem           // "except"
	labelItem            // "Happy hour"
	newlineItem          // the end of a line
)

// An item is a phrase of one or more tokens.
type item struct {
	kind     itemKind
	days     daySet
	topic    topic
	from, to token // either may be missing, and to may be vague
	after    kind  // the token before it, fillers aside
}

// group makes items of tokens, and drops what is left over.
func group(tokens []token) []item {
	tokens = tidy(tokens)
	var items []item
	for i := 0; i < len(tokens); {
		t, last := tokens[i], at(items, len(items)-1)
		it, n := item{}, 1
		switch t.kind {
		case day:
			it, n = readDays(tokens[i:])
		case clock, dash, allDay:
			it, n = readTimes(tokens[i:], at(tokens, i-1), last)
		case closed:
			it.kind = closedItem
		case except:
			it.kind = exceptItem
		case newline:
			if last.kind != newlineItem {
				it.kind = newlineItem
			}
		case label:
			if last.kind == labelItem {
				items[len(items)-1].topic = max(last.topic, t.topic)
			} else {
				it = item{kind: labelItem, topic: t.topic}
			}
		}
		if it.kind != nothing {
			it.after = at(tokens, i-1).kind
			items = append(items, it)
		}
		i += n
	}
	return items
}

// tidy drops fillers, mends ranges that a line break or a table's cell cut,
// and settles the words that have two meanings.
func tidy(tokens []token) []token {
	tokens = slices.DeleteFunc(tokens, func(t token) bool { return t.kind == filler || t.kind == season })
	out := make([]token, 0, len(tokens))
	for i, t := range tokens {
		prev, before, next := at(out, len(out)-1), at(out, len(out)-2), at(tokens, i+1)
		switch {
		case t.kind == newline && (prev.kind == newline ||
			prev.kind == dash && before.kind == next.kind && (next.kind == clock || next.kind == day) ||
			next.kind == dash && before.kind != dash && (prev.kind == clock || prev.kind == day && at(tokens, i+2).kind == newline)):
			continue
		case t.kind == and && prev.kind == clock && before.kind != dash && next.kind == dash && next.until:
			continue // "open at 7 and close at 3"
		case t.kind == today && (prev.kind == day || prev.kind == stop && before.kind == day || next.kind != clock && at(tokens, i+2).kind != clock):
			continue // it marks a row of the table, or is an invitation
		case t.kind == today, t.kind == nth && next.kind == day:
			t = token{kind: label, topic: dated}
		case t.kind == dash && prev.kind == dash:
			out[len(out)-1].until = prev.until || t.until
			continue
		case t.kind == closed && prev.kind == dash && (before.kind == clock && at(out, len(out)-3).kind != dash || t.weak && prev.until):
			t.kind = vague // "4pm - close"
		case t.kind == closed && t.weak && next.kind == clock:
			t = token{kind: dash, until: true}
		case t.kind == closed && t.weak && prev.kind != day && before.kind != day && next.kind != day:
			t.kind = word
		case t.kind == day && t.weak && t.days != everyDay && !amongDays(tokens, i):
			continue
		}
		out = append(out, t)
	}
	return out
}

// amongDays reports whether a short word such as "We" or "F" stands where only a day can.
func amongDays(tokens []token, i int) bool {
	for _, step := range []int{1, -1} {
		switch near := at(tokens, i+step); near.kind {
		case dash, and, comma:
			if at(tokens, i+2*step).kind == day {
				return true
			}
		case day:
			if near.weak {
				return true
			}
		}
	}
	next, prev := at(tokens, i+1), at(tokens, i-1)
	if next.kind == dash || next.kind == newline {
		next = at(tokens, i+2)
	}
	return prev.kind != word && (next.kind == clock || next.kind == closed && !next.weak)
}

const (
	sunday   = 0
	tuesday  = 2
	thursday = 4
	saturday = 6
)

// readDays reads one day, or a range, or a chain such as "Tue-Wed-Thu".
func readDays(tokens []token) (item, int) {
	it := item{kind: daysItem, days: tokens[0].days}
	n := 1
	for it.days.count() < 7 && at(tokens, n).kind == dash && at(tokens, n+1).days.count() == 1 && tokens[n-1].days.count() == 1 {
		n += 2
	}
	if n != 3 {
		for i := 0; i < n; i += 2 {
			it.days |= tokens[i].days
		}
		return it, n
	}
	from, to := tokens[0].days.first(), tokens[2].days.first()
	// The letters S and T each stand for two days.
	if tokens[0].weak && tokens[2].weak {
		if from == saturday && (to == tuesday || to == thursday) {
			from, to = sunday, thursday
		} else if from == saturday && to == saturday {
			to = sunday
		}
	}
	it.days = through(from, to)
	return it, n
}

// readTimes reads a range of times, or half of one.
func readTimes(tokens []token, prev token, last item) (item, int) {
	first, second, third := tokens[0], at(tokens, 1), at(tokens, 2)
	it := item{kind: timesItem, from: first, to: third}
	switch {
	case first.kind == allDay:
		if second.kind == word || prev.kind == word && (first.weak || last.kind != daysItem && last.kind != labelItem) {
			break // "order 24 hours ahead"
		}
		midnight := token{kind: clock, hour: 12, half: am}
		return item{kind: timesItem, from: midnight, to: midnight}, 1
	case first.kind == dash:
		if first.until && (second.kind == clock || second.kind == vague) {
			return item{kind: timesItem, to: second}, 2
		}
	case second.kind == dash && (third.kind == clock || third.kind == vague),
		second.kind == and && third.kind == clock && last.kind == closedItem:
		// Two bare numbers are times only where nothing else would stand.
		if next := at(tokens, 3); first.sure() || third.sure() || prev.kind != word && next.kind != word && (last.kind != nothing || next.kind == day) {
			return it, 3
		}
		return item{}, 3
	case !first.sure():
	case second.sure() && third.kind != dash:
		it.to = second // a table's columns
		return it, 2
	case second.kind == newline && third.sure() && at(tokens, 3).kind != dash && prev.kind == newline && last.kind == newlineItem:
		return it, 3
	case second.kind == dash && (second.until || third.kind == none || third.kind == newline):
		it.to = token{kind: vague}
		return it, 2
	default:
		it.to = token{}
		return it, 1
	}
	return item{}, 1
}

// zipColumns reorders a column of days that is followed by a column of times
// of the same height, so that each line of days meets its own line of times.
func zipColumns(items []item) []item {
	var lines [][]item
	start := 0
	items = append(items, item{kind: newlineItem})
	for i, it := range items {
		if it.kind == newlineItem {
			lines, start = append(lines, items[start:i+1]), i+1
		}
	}
	height := func(from int, kinds ...itemKind) int {
		n := 0
		for _, line := range lines[from:] {
			if len(line) == 1 || slices.ContainsFunc(line[:len(line)-1], func(it item) bool { return !slices.Contains(kinds, it.kind) }) {
				break
			}
			n++
		}
		return n
	}
	out := make([]item, 0, len(items))
	for i := 0; i < len(lines); {
		if across, n := zipRows(lines[i:]); n > 0 {
			out, i = append(out, across...), i+n
			continue
		}
		n := height(i, daysItem)
		times := height(i+n, timesItem, closedItem)
		if n >= 3 && times >= 2 && times != n && (times > 2 || !twoMeals(lines[i+n][0], lines[i+n+1][0])) {
			i += n + times // nothing tells which times are whose
			continue
		}
		if n < 2 || times != n || n == 2 && twoMeals(lines[i+2][0], lines[i+3][0]) {
			for _, line := range lines[i : i+max(n, 1)] {
				out = append(out, line...)
			}
			i += max(n, 1)
			continue
		}
		for j := range n {
			out = append(append(out, lines[i+j]...), lines[i+n+j]...)
		}
		i += 2 * n
	}
	return out
}

// zipRows reorders a table that has the days across its top, and returns how many lines it took.
func zipRows(lines [][]item) (out []item, n int) {
	days := lines[0][:len(lines[0])-1]
	if len(days) < 3 || slices.ContainsFunc(days, func(it item) bool { return it.kind != daysItem || it.after == comma || it.after == and }) {
		return nil, 0
	}
	for _, line := range lines[1:] {
		cells := line[:len(line)-1]
		labels := len(cells) - len(days)
		if labels < 0 || labels > 1 || slices.ContainsFunc(cells[labels:], func(it item) bool { return it.kind != timesItem && it.kind != closedItem }) {
			break
		}
		out, n = append(out, cells[:labels]...), max(n, 1)+1
		for i, d := range days {
			out = append(out, d, cells[labels+i], item{kind: newlineItem})
		}
	}
	return out, n
}

// twoMeals reports whether one range ends before the next begins.
func twoMeals(a, b item) bool {
	first, ok := resolve(a.from, a.to, general)
	second, ok2 := resolve(b.from, b.to, general)
	return ok && ok2 && first.Closes <= second.Opens
}
