package recipepage

import "github.com/politefetch/politefetch/internal/cookwords"

// copyOf returns the next list that has the ingredients of l, or nil.
func copyOf(lists []list, l *list) *list {
	stems := l.stems()
	for i := range lists {
		if other := &lists[i]; other.start > l.start && other.amounts*10 >= l.amounts*8 && overlap(stems, other) >= 0.7 {
			return other
		}
	}
	return nil
}

// bestList returns the likeliest list, or nil. Once a recipe has come to its steps,
// a later one with other ingredients counts only under a heading like the page's title.
func bestList(rows []row, lists []list, hints Hints, title cookwords.StemSet) (best *list) {
	known := cookwords.NewStemSet(hints.Ingredients...)
	var stems cookwords.StemSet // of best
	bestScore, at, finished := 0.0, 0, false
	for i := range lists {
		l := &lists[i]
		for ; best != nil && len(known) == 0 && at < l.start; at++ {
			if r := &rows[at]; r.label == cookwords.Steps && r.exact {
				finished = best.announced && best.measured >= 2
			} else if r.Heading > 0 && title.Share(r.Text) > 0.5 {
				finished = false
			}
		}
		if finished && overlap(stems, l) < 0.5 {
			continue
		}
		if len(l.lines) < 2 || !l.announced && (l.measured < 2 || l.amounts*5 < l.rows*2) && (len(known) == 0 || l.amounts < 2) {
			continue
		}
		score := float64(l.amounts+l.measured) + float64(l.food)/2 + float64(l.rows)/8 - float64(l.prose+l.foreign+l.bare)
		if l.announced {
			score = score*1.5 + 2
		}
		if rows[l.start].Hidden {
			score *= 0.8
		}
		if len(known) > 0 {
			score *= 0.2 + overlap(known, l)
		}
		if score > bestScore*1.2 { // in doubt, the first
			best, stems, bestScore, finished, at = l, l.stems(), score, false, l.end
		}
	}
	return best
}

// overlap returns the part of the known stems that the list has.
func overlap(known cookwords.StemSet, l *list) float64 {
	found := cookwords.StemSet{}
	for _, line := range l.lines {
		for stem := range cookwords.Stems(line.Text) {
			if known[stem] {
				found[stem] = true
			}
		}
	}
	return float64(len(found)) / float64(max(len(known), 1))
}
