package recipepage

import (
	"math"

	"github.com/politefetch/politefetch/internal/cookwords"
)

// WithoutRepeat cuts off a second copy of a list, in other units or for more
// people. A second part of the dish that has the same foods stays.
func WithoutRepeat(lines []Line) []Line {
	var at []int
	for i, line := range lines {
		if !line.Heading {
			at = append(at, i)
		}
	}
	for copies := 4; copies >= 2; copies-- {
		n := len(at) / copies
		if n < 3 || len(at)%copies != 0 {
			continue
		}
		same := 0
		for i := n; i < len(at); i++ {
			if cookwords.NewStemSet(lines[at[i-n]].Text).Share(lines[at[i]].Text) >= 0.5 {
				same++
			}
		}
		if same*10 >= (len(at)-n)*8 && !namesPart(lines[at[n]-1], lines[:at[0]]) && inProportion(lines, at[:n], at[n:2*n]) {
			return lines[:at[n-1]+1]
		}
	}
	return lines
}

// namesPart reports whether line is a new heading, and not one of units or servings.
func namesPart(line Line, earlier []Line) bool {
	label, _ := cookwords.Heading(line.Text)
	return line.Heading && label == 0 && !cookwords.HasNumber(line.Text) && (len(earlier) == 0 || earlier[len(earlier)-1] != line)
}

// inProportion reports whether most amounts that two lists give in one unit
// differ by one factor.
func inProportion(lines []Line, first, second []int) bool {
	factors := map[float64]int{}
	compared, commonest := 0, 0
	for i := range first {
		a, aUnit := cutAmount(lines[first[i]].Text)
		b, bUnit := cutAmount(lines[second[i]].Text)
		if a > 0 && b > 0 && aUnit == bUnit {
			factor := math.Round(20 * b / a)
			factors[factor]++
			compared, commonest = compared+1, max(commonest, factors[factor])
		}
	}
	return compared < 3 || commonest*2 > compared && (compared > 3 || commonest == 3)
}

// cutAmount returns the number that starts a line, and the word after it.
func cutAmount(line string) (n float64, unit string) {
	n, rest := cookwords.CutNumber(line)
	for word := range cookwords.Words(rest) {
		return n, word
	}
	return n, ""
}
