package cookwords

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// Traits say what a line of text looks like.
type Traits uint8

// The traits of a line.
const (
	Amount     Traits = 1 << iota // it starts or ends with a quantity: "2 eggs", "Mehl 200 g"
	Measured                      // it has a quantity with a kitchen unit
	Spooned                       // that unit is one that only cooks use: a spoon, a cup, a pinch
	BareAmount                    // it is a quantity and nothing else
	Food                          // it names a staple, such as salt or butter
	Prose                         // it reads like a sentence
	Foreign                       // it is a price, a time or a nutrient, which no ingredient is
)

// Has reports whether t has any of the given traits.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

type wordKind uint8

const (
	weight wordKind = iota + 1 // or a volume
	spoon
	piece // a unit that things other than food come in too
	numberWord
	vague // an amount without a number
	food
	nutrient
	filler // may stand in a bare amount
)

var vocabulary = sync.OnceValue(func() map[string]wordKind {
	return table(map[wordKind]string{
		weight: weights, spoon: spoons, piece: pieces, numberWord: numberWords, vague: vagueAmounts,
		food: staples, nutrient: nutrients, filler: fillers,
	})
})

// maxLine is the length in bytes past which a line is prose, whatever it holds.
const maxLine = 400

// Read returns the traits of a line.
func Read(line string) Traits {
	if len(line) > maxLine {
		return Prose
	}
	line = TrimBullet(line)
	c := countWords(line)
	t, length := c.traits, Length(line)
	if StartsWithNumber(line) || c.endsInAmount && length <= 10 || t.Has(Measured) && length <= 8 {
		t |= Amount
	}
	if t.Has(Amount) && c.names == 0 && !c.nutrient && !namesCloves(line) {
		t |= BareAmount
	}
	if c.nutrient && (c.names == 0 || c.names == 1 && !StartsWithNumber(line)) && !t.Has(Food|Spooned) || c.timed && c.names <= 3 && !t.Has(Measured|Food) ||
		HasPrice(line) && (!t.Has(Measured|Food) || c.names <= 1) {
		return Foreign
	}
	if isProse(line, length, t) {
		return t&^Amount | Prose
	}
	return t
}

// namesCloves tells "4 whole cloves", the spice, from a unit of garlic.
func namesCloves(line string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(line), "s"), " clove")
}

// HasPrice reports whether a line names a sum of money. It ignores one in
// brackets, which thrifty cooks add to an ingredient.
func HasPrice(line string) bool {
	line, _, _ = strings.Cut(line, "(")
	return strings.ContainsAny(line, "$€£¥₹")
}

// IsAmount reports whether a line is a quantity with no name, though it may
// have a note: "2 tbsp", "800 g, peeled".
func IsAmount(line string) bool {
	if end := strings.Index(line, ", "); end > 0 {
		line = line[:end]
	}
	if before, rest, found := strings.Cut(line, "("); found {
		_, after, _ := strings.Cut(rest, ")")
		line = before + after
	}
	return len(line) <= 40 && (Read(line).Has(BareAmount) || namesCloves(line) && Length(line) == 2)
}

func isProse(line string, length int, t Traits) bool {
	// An ingredient's notes, in brackets, may be whole sentences.
	if before, _, found := strings.Cut(line, "("); found && Length(before) <= 8 && strings.HasSuffix(strings.TrimRight(line, ".*"), ")") {
		return false
	}
	if t.Has(Amount) {
		return length > 40 || length > 22 && !t.Has(Measured)
	}
	last, _ := utf8.DecodeLastRuneInString(line)
	return length > 22 || length > 6 && (strings.ContainsRune(".!?。！", last) || strings.Contains(line, "。"))
}

// A count is what the words of a line are.
type count struct {
	traits                        Traits
	names                         int // words that are no part of an amount
	timed, nutrient, endsInAmount bool
}

func countWords(line string) (c count) {
	const far = 9
	sinceNumber := far
	for rest, first := line, true; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		if isNotLetter(r) {
			if unicode.IsNumber(r) {
				sinceNumber, first = 0, false
			}
			rest = rest[size:]
			continue
		}
		var word string
		word, rest = cutScript(rest, isUnspaced(r))
		word = strings.ToLower(word)
		kind := vocabulary()[word]
		measure := kind == weight || kind == spoon
		c.endsInAmount = (measure || kind == piece) && sinceNumber <= 1
		switch {
		case measure && (sinceNumber == 0 || sinceNumber == 1 && len(word) > 2):
			c.traits |= Measured
			if kind == spoon {
				c.traits |= Spooned
			}
		case kind == numberWord && first && rest != "":
			c.traits |= Amount
			sinceNumber = -1
		case kind == vague:
			c.traits |= Amount
		case kind == nutrient:
			c.nutrient = true
		case kind == food:
			c.traits |= Food
			c.names++
		case kind == 0 && isUnspaced(r):
			c.countUnspaced(word, sinceNumber == 0)
		case kind == 0 && sinceNumber == 0 && len(word) <= 2 && rest == "": // a unit that the list lacks
		case kind == 0 || kind == numberWord:
			c.timed = c.timed || sinceNumber == 0 && len(word) > 2 && timeUnits()[word] != 0
			c.names++
		}
		sinceNumber, first = sinceNumber+1, false
	}
	return c
}

// cutScript is cutWord, but also parts the "g" of "500g前後" from what follows.
func cutScript(s string, unspaced bool) (word, rest string) {
	for i, r := range s {
		if isNotLetter(r) || isUnspaced(r) != unspaced {
			return s[:i], s[i:]
		}
	}
	return s, ""
}

// countUnspaced looks for words inside a run of a script that has no spaces.
func (c *count) countUnspaced(run string, afterNumber bool) {
	rest := run
	for _, amount := range unspacedAmounts {
		if strings.Contains(run, amount) {
			c.traits |= Amount | Measured | Spooned
			rest = strings.Replace(rest, amount, "", 1)
		}
	}
	if strings.ContainsAny(rest, unspacedStaples) {
		c.traits |= Food
	}
	if c.endsInAmount = strings.Trim(rest, unspacedCounters) == ""; !c.endsInAmount {
		c.names++
	}
	c.timed = c.timed || afterNumber && timeUnits()[run] != 0
}

// HasAmount is a quick guess at whether a line gives a quantity.
func HasAmount(line string) bool { return HasNumber(line) || Read(line).Has(Amount) }

// StartsWithNumber reports whether line starts with a number that is
// neither that of a step nor a percentage.
func StartsWithNumber(line string) bool {
	r, _ := utf8.DecodeRuneInString(line)
	if !unicode.IsNumber(r) {
		return false
	}
	if _, rest := CutNumber(line); strings.HasPrefix(strings.TrimPrefix(rest, " "), "%") {
		return false
	}
	n, _ := CutStepNumber(line)
	return n == 0
}

// CutStepNumber splits "2. Stir" or "Step 2: Stir" into 2 and "Stir". It
// returns 0 and the line if it does not start so.
func CutStepNumber(line string) (n int, rest string) {
	r, size := utf8.DecodeRuneInString(line)
	for _, one := range [...]rune{'①', '❶', '➀', '➊'} {
		if r >= one && r < one+10 {
			return int(r-one) + 1, strings.TrimSpace(line[size:])
		}
	}
	word, rest := cutWord(line)
	if word != "" && (len(word) > 12 || !stepWords()[strings.ToLower(word)]) {
		return 0, line
	}
	rest = strings.TrimPrefix(rest, " ")
	for digits := 0; digits < 2 && rest != "" && isDigit(rest[0]); digits++ {
		n, rest = n*10+int(rest[0]-'0'), rest[1:]
	}
	text := strings.TrimLeft(rest, ".):、． ")
	marked := strings.TrimSpace(rest[:len(rest)-len(text)]) != ""
	if n == 0 || word == "" && !marked || rest != "" && isDigit(rest[0]) || len(rest) > 1 && isDigit(rest[1]) && marked {
		return 0, line
	}
	return n, strings.TrimLeft(text, "-– ")
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// TrimBullet removes the bullet, dash or check box before a line.
func TrimBullet(line string) string {
	if line != "" && line[0] >= '0' && line[0] < utf8.RuneSelf {
		return line
	}
	if strings.HasPrefix(line, "-") && strings.HasPrefix(strings.TrimLeft(line[1:], "0123456789 "), "°") {
		return line // a minus sign
	}
	return strings.TrimLeft(line, " -–—*+•·●○◦▪▫■□▢☐☑✓✔▶►➤→・‣⁃◆◇♥★☆◎\ufe0f\uf0b7")
}

// SplitList splits ingredients that run on in one line: "2 eggs, 1 leek,
// sliced, salt". It returns nil unless most of the parts start with an amount.
func SplitList(line string) []string {
	separator := ", "
	if !strings.Contains(line, separator) && !hasDecimalComma(line) {
		separator = ","
	}
	for _, s := range [...]string{"; ", " • ", " | "} {
		if strings.Count(line, s) >= 2 {
			separator = s
		}
	}
	if n := strings.Count(line, separator); n < 2 || len(line) > 10*maxLine {
		return nil
	}
	var parts []string
	amounts := 0
	for part := range strings.SplitSeq(TrimBullet(strings.TrimSuffix(line, ".")), separator) {
		t := Read(part)
		if t.Has(Prose) {
			return nil
		}
		last := len(parts) - 1
		inBrackets := last >= 0 && strings.Count(parts[last], "(") > strings.Count(parts[last], ")")
		if inBrackets || last >= 0 && separator[0] == ',' && (!t.Has(Amount|Food) || t.Has(BareAmount)) {
			parts[last] += separator + part
			continue
		}
		if parts = append(parts, part); StartsWithNumber(part) {
			amounts++
		}
	}
	if amounts < 3 || amounts*2 < len(parts) {
		return nil
	}
	return parts
}

func hasDecimalComma(line string) bool {
	for i := 1; i < len(line)-1; i++ {
		if line[i] == ',' && isDigit(line[i-1]) && isDigit(line[i+1]) {
			return true
		}
	}
	return false
}

// IsGroupHeading reports whether a line among ingredients reads like the
// heading of some of them: "For the sauce", "Dough:", "--- Filling ---".
func IsGroupHeading(line string) bool {
	if first, _ := utf8.DecodeRuneInString(line); line == "" || unicode.IsNumber(first) || len(line) > 100 {
		return false
	}
	if strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") {
		return !Read(line).Has(Measured)
	}
	if HasNumber(line) || strings.ContainsAny(line, ":,") {
		return false
	}
	for _, marks := range [...][2]string{{"--", "--"}, {"==", "=="}, {"**", "**"}, {"__", "__"}, {"##"}, {"# "}, {"[", "]"}, {"【", "】"}} {
		if strings.HasPrefix(line, marks[0]) && strings.HasSuffix(line, marks[1]) {
			return true
		}
	}
	first, rest := cutWord(line)
	if strings.EqualFold(first, "to") {
		return lastGroups()[Key(rest)]
	}
	if !groupOpeners()[strings.ToLower(first)] || !strings.HasPrefix(rest, " ") {
		return false
	}
	second, _ := cutWord(rest[1:])
	return Length(line) <= 3 || Length(line) <= 7 && articles()[strings.ToLower(second)]
}
