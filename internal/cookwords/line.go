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
	BareAmount                    // it is a quantity and nothing else
	Food                          // it names a staple, such as salt or butter
	Prose                         // it reads like a sentence
	Foreign                       // it is a price, a time or a nutrient, which no ingredient is
)

// Has reports whether t has any of the given traits.
func (t Traits) Has(some Traits) bool { return t&some != 0 }

type wordKind uint8

const (
	measure wordKind = iota + 1
	piece            // a unit that things other than food come in too
	numberWord
	vague // an amount without a number
	food
	nutrient
	filler // may stand in a bare amount
)

var vocabulary = sync.OnceValue(func() map[string]wordKind {
	return table(map[wordKind]string{
		measure: measures, piece: pieces, numberWord: numberWords, vague: vagueAmounts,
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
	if t.Has(Amount) && c.names == 0 && !c.nutrient {
		t |= BareAmount
	}
	if c.nutrient && c.names <= 1 && !t.Has(Food) || c.timed && c.names <= 3 && !t.Has(Measured|Food) ||
		strings.ContainsAny(line, "$€£¥₹") && !t.Has(Measured|Food) {
		return Foreign
	}
	if isProse(line, length, t) {
		return t&^Amount | Prose
	}
	return t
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
	return length > 22 || length > 6 && strings.ContainsRune(".!?。！", last)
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
		word, rest = cutWord(rest)
		word = strings.ToLower(word)
		kind := vocabulary()[word]
		c.endsInAmount = (kind == measure || kind == piece) && sinceNumber <= 1
		switch {
		case kind == measure && (sinceNumber == 0 || sinceNumber == 1 && len(word) > 2):
			c.traits |= Measured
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
		case kind == 0 || kind == numberWord:
			c.timed = c.timed || sinceNumber == 0 && len(word) > 2 && timeUnits()[word] != 0
			c.names++
			if r >= 0x0e00 {
				c.traits |= readUnspaced(word)
			}
		}
		sinceNumber, first = sinceNumber+1, false
	}
	return c
}

// readUnspaced looks for words inside a run of a script that has no spaces.
func readUnspaced(run string) (t Traits) {
	for _, amount := range unspacedAmounts {
		if strings.Contains(run, amount) {
			t |= Amount | Measured
		}
	}
	if strings.ContainsAny(run, unspacedStaples) {
		t |= Food
	}
	return t
}

// HasAmount is a quick guess at whether a line gives a quantity.
func HasAmount(line string) bool { return HasNumber(line) || Read(line).Has(Amount) }

// StartsWithNumber reports whether line starts with a number that is not that of a step.
func StartsWithNumber(line string) bool {
	r, _ := utf8.DecodeRuneInString(line)
	if !unicode.IsNumber(r) {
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
	return strings.TrimLeft(line, " -–—*+•·●○◦▪▫■□▢☐☑✓✔▶►➤→・‣⁃◆◇\ufe0f\uf0b7")
}

// IsGroupHeading reports whether a line among ingredients reads like the
// heading of some of them: "For the sauce", "Dough:", "--- Filling ---".
func IsGroupHeading(line string) bool {
	if line == "" || isDigit(line[0]) || len(line) > 100 {
		return false
	}
	if strings.HasSuffix(line, ":") || strings.HasSuffix(line, "：") {
		return !Read(line).Has(Measured)
	}
	if HasNumber(line) || strings.ContainsAny(line, ":,") {
		return false
	}
	for _, mark := range [...]string{"--", "==", "**", "##", "__"} {
		if strings.HasPrefix(line, mark) && (mark == "##" || strings.HasSuffix(line, mark)) {
			return true
		}
	}
	first, rest := cutWord(line)
	if !groupOpeners()[strings.ToLower(first)] || rest == "" {
		return false
	}
	second, _ := cutWord(rest[1:])
	return Length(line) <= 3 || Length(line) <= 7 && articles()[strings.ToLower(second)]
}
