package recipepage

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/internal/cookwords"
)

// factsReach is how many rows from the title or the ingredients a fact may stand.
const factsReach = 25

// readFacts reads the author, the yield and the times from the short rows
// around the title and the ingredients.
func (r *Recipe) readFacts(rows []row, title int, l *list, s steps) {
	facts := map[cookwords.Label]string{}
	read := func(from, to int) {
		for i := max(from, 0); i < min(to, len(rows)); i++ {
			if row := &rows[i]; len(row.Text) <= 160 && !row.is(cookwords.Prose) {
				r.Author = cmp.Or(r.Author, byline(row))
				if !row.Linked {
					noteFacts(facts, rows, i)
				}
			}
		}
	}
	read(max(l.start-factsReach, title), l.start)
	if title >= 0 {
		read(title+1, min(title+factsReach, l.start))
	}
	read(l.end, min(l.end+factsReach, s.end+4))

	r.Yield = facts[cookwords.Yield]
	r.PrepMinutes, r.CookMinutes = cookwords.Minutes(facts[cookwords.PrepTime]), cookwords.Minutes(facts[cookwords.CookTime])
	if r.TotalMinutes = cookwords.Minutes(facts[cookwords.TotalTime]); r.TotalMinutes+r.PrepMinutes+r.CookMinutes == 0 {
		r.TotalMinutes = cookwords.Minutes(facts[cookwords.AnyTime])
	}
}

// byline returns the name in "By Ada Lee, 3 May" or in a row that is marked as
// the author's, or "".
func byline(r *row) string {
	name, found := cookwords.CutByline(r.Text)
	if !found && (r.label != 0 || strings.ContainsAny(name, ":0123456789") || !strings.Contains(r.Element.Attr("class")+r.Element.Attr("rel"), "author")) {
		return ""
	}
	if end := strings.IndexAny(name, ",|•·(0123456789"); end >= 0 {
		name = name[:end]
	}
	words := strings.Fields(name)
	capitals := 0
	for capitals < len(words) && (isNamePart(words[capitals]) || capitals > 0 && capitals+1 < len(words) && isParticle(words[capitals]) && isNamePart(words[capitals+1])) {
		capitals++
	}
	if capitals > 5 || !found && capitals < len(words) {
		return ""
	}
	return strings.Join(words[:capitals], " ")
}

func isParticle(word string) bool {
	return slices.Contains([]string{"van", "von", "de", "da", "di", "del", "la", "and", "&"}, word)
}

func isNamePart(word string) bool {
	switch cookwords.Key(word) {
	case "posted", "published", "updated", "last", "on":
		return false
	}
	return strings.IndexFunc(word, unicode.IsUpper) == 0
}

// noteFacts records the facts in rows[i]: "Prep 10 min | Serves 4", "4
// servings", or a value whose caption is the row before or after it.
func noteFacts(facts map[cookwords.Label]string, rows []row, i int) {
	for text := rows[i].Text; ; {
		at := strings.IndexFunc(text, unicode.IsDigit)
		if at < 0 {
			return
		}
		before, value := text[:at], text[at:]
		minutes, rest := cookwords.CutMinutes(value)
		if minutes == 0 {
			rest = strings.TrimLeft(value, "0123456789-–/.,")
			if after, isRange := strings.CutPrefix(rest, " to "); isRange {
				rest = strings.TrimLeft(after, "0123456789")
			}
		}
		value = value[:len(value)-len(rest)]
		unit := rest[:cmp.Or(strings.IndexAny(rest, "|•·,;:()）0123456789")+1, len(rest)+1)-1]

		label := cookwords.Caption(before)
		trailing := cookwords.Caption(firstWords(unit, 2))
		switch {
		case minutes == 0 && cookwords.Caption(firstWords(unit, 1)) == cookwords.Yield:
			label, value, rest = cookwords.Yield, value+firstWords(unit, 1), rest[len(firstWords(unit, 1)):]
		case label == cookwords.Yield && minutes == 0 && unit == rest && cookwords.Length(unit) <= 4:
			value += unit
		case label != 0 && (minutes == 0 || label != cookwords.Yield):
		case minutes > 0 && trailing > cookwords.Yield && !strings.HasPrefix(rest[len(unit):], ":"):
			label, rest = trailing, rest[len(unit):]
		case len(before) == at && text == rows[i].Text && cookwords.Key(before) == "":
			label = neighbourCaption(rows, i)
			if label == 0 && minutes > 0 && minutes <= 24*60 && cookwords.Key(rest) == "" {
				label = cookwords.AnyTime
			}
		}
		if label != 0 && (label == cookwords.Yield) == (minutes == 0) && facts[label] == "" && (minutes > 0 || isHeadcount(value)) && !strings.Contains(strings.ToLower(before), "size") {
			facts[label] = strings.Trim(value, " .,")
		}
		text = rest
	}
}

// isHeadcount tells "8 people" from the "1309 people" who liked the page.
func isHeadcount(value string) bool {
	n, _ := cookwords.CutNumber(value)
	return n > 0 && n <= 200
}

// firstWords returns the start of s up to the end of its nth word.
func firstWords(s string, n int) string {
	inWord := false
	for i, r := range s {
		if inWord && !unicode.IsLetter(r) {
			if n--; n == 0 {
				return s[:i]
			}
		}
		inWord = unicode.IsLetter(r)
	}
	return s
}

// neighbourCaption returns the caption next to rows[i] that shares the smallest box with it.
func neighbourCaption(rows []row, i int) cookwords.Label {
	for levels := range 4 {
		for _, j := range [...]int{i - 1, i + 1} {
			if j < 0 || j >= len(rows) || cookwords.HasNumber(rows[j].Text) || cookwords.Length(rows[j].Text) > 4 {
				continue
			}
			if label := cookwords.Caption(rows[j].Text); label != 0 && within(rows[i].holder, rows[j].holder, levels) {
				return label
			}
		}
	}
	return 0
}
