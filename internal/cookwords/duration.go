package cookwords

import (
	"math"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

const (
	second = 1
	minute = 60
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
	year   = 365 * day
)

var timeUnits = sync.OnceValue(func() map[string]int {
	return table(map[int]string{
		second: `s, sec, secs, second, seconds, sek, sekunden, secondes, secondi, segundos, sekunder, сек, 秒`,
		minute: `m, mn, min, mins, minute, minutes, minuten, minuut, minuti, minuto, minutos, minuter, minutter, minuuttia, minut, minuty, minuta, minút,
			мин, минут, минуты, минути, хв, хвилин, perc, λεπτά, dakika, dk, menit, phút, 分, 分钟, 分鐘, 分間, 분, นาที, דקות, دقيقة, دقائق, मिनट`,
		hour: `h, hr, hrs, hs, hour, hours, std, stunde, stunden, u, uur, uren, heure, heures, ora, ore, hora, horas, t, tim, timme, timmar, time, timer, tunti, tuntia,
			godz, godzina, godziny, godzin, hod, hodina, hodiny, hodin, sat, sata, ч, час, часа, часов, год, óra, oră, ώρα, ώρες, saat, jam, giờ, 時間, 小时, 小時, 시간, ชั่วโมง, שעה, שעות, ساعة`,
		day:  `d, dt, day, days, tag, tage, dag, dagen, dage, dagar, dager, jour, jours, j, giorno, giorni, día, días, dia, dias, dni, dny, день, дня, дней, nap, gün, 日, 天`,
		week: `w, week, weeks, woche, wochen, weken, semaine, semaines, settimane, semanas`,
		year: `y`,
	})
})

// Minutes reads a duration in any of the ways that pages write one: "PT1H30M",
// "1 hr 30 mins", "1h30", "1½ Stunden", "01:30", "90". Of a range it takes the
// upper end. It returns 0 if there is none, or if it is a year or longer.
func Minutes(s string) int {
	if s = strings.TrimSpace(s); len(s) > maxLabel || strings.HasPrefix(s, "-") || strings.HasPrefix(s, "PT-") || strings.Count(s, "-") > 1 && Key(s) == "" {
		return 0
	}
	if s != "" && !HasNumber(s) {
		s = inFigures(s)
	}
	seconds, ok := clock(s)
	if !ok {
		seconds, _ = cutDuration(s, true)
	}
	if seconds >= year {
		return 0
	}
	return int(math.Round(seconds / minute))
}

var figures = map[string]int{
	"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
	"twelve": 12, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90,
}

var halves = strings.NewReplacer("quarter of an hour", "15 min", "half an hour", "30 min", "an hour and a half", "90 min", "an hour", "1 hour", " and a half", ".5")

// inFigures rewrites a duration that is in English words.
func inFigures(s string) string {
	var words []string
	n := 0
	for word := range Words(s) {
		if figures[word] > 0 && n > 0 && n < 20 { // a range: "two-three"
			n = 0
		}
		if n += figures[word]; figures[word] > 0 {
			continue
		}
		if n > 0 {
			words = append(words, strconv.Itoa(n))
		}
		words, n = append(words, word), 0
	}
	return halves.Replace(strings.Join(words, " "))
}

// CutMinutes reads the duration with which s starts, which must name its
// unit, and returns the text after it. It returns 0 if s does not start so.
func CutMinutes(s string) (minutes int, rest string) {
	seconds, rest := cutDuration(s, false)
	return int(math.Round(min(seconds, year) / minute)), rest
}

// MentionsTime reports whether s speaks of minutes or seconds.
func MentionsTime(s string) bool {
	for word := range Words(s) {
		if unit := unitOf(word); len(word) > 2 && (unit == minute || unit == second && len(word) > 6) {
			return true
		}
	}
	return false
}

// clock reads "1:30", "01:30:00" and, with days, "1.01:30:00".
func clock(s string) (seconds float64, ok bool) {
	if !strings.Contains(s, ":") || strings.Count(s, ":") > 2 {
		return 0, false
	}
	s = strings.TrimPrefix(strings.TrimPrefix(s, "P0000-00-00T"), "PT")
	if days, rest, found := strings.Cut(s, "."); found && strings.Count(rest, ":") == 2 {
		n, _ := cutDigits(days)
		seconds, s = n*day, rest
	}
	unit := float64(hour)
	for part := range strings.SplitSeq(strings.TrimRight(s, " hHMStd."), ":") {
		n, err := strconv.ParseUint(part, 10, 16)
		if err != nil {
			return 0, false
		}
		seconds, unit = seconds+float64(n)*unit, unit/60
	}
	return seconds, true
}

// cutDuration adds up numbers with falling units. If the text is known to be
// a duration, it may start with other words and a lone number is minutes.
func cutDuration(s string, known bool) (seconds float64, rest string) {
	previous := math.MaxInt
	for rest = s; ; {
		start := strings.IndexFunc(rest, startsNumber)
		if start < 0 {
			return seconds, rest
		}
		between := Key(rest[:start])
		isRange := strings.ContainsAny(rest[:start], "-–~") || rangeWords()[between]
		if !isRange && between != "" && !andWords()[between] && (!known || seconds > 0) {
			return seconds, rest
		}
		n, after := CutNumber(rest[start:])
		if number := rest[start : len(rest)-len(after)]; len(number) == 5 && number[1] == ',' {
			n *= 1000 // "1,440 minutes"
		}
		word, after := cutWord(strings.TrimLeft(after, " "))
		unit := unitOf(word)
		switch {
		case n == 0 && known && len(word) == 1: // the months of "P0Y0M0DT5M"
			rest = after
			continue
		case unit == 0 && (rangeWords()[strings.ToLower(word)] || word == "" && strings.IndexAny(after, "-–~") == 0) && HasNumber(after):
			rest = after // the lower end of a range
			continue
		case unit == 0 && word == "" && (previous == hour && n < 60 && start <= 1 || known && previous == math.MaxInt):
			unit = minute
		case unit == 0, unit >= previous && !isRange:
			return seconds, rest
		case unit >= previous:
			seconds = 0
		}
		// A unit may come twice, in full for screen readers and short for the eye.
		if again, beyond := cutWord(strings.TrimLeft(after, " ")); again != "" && unitOf(again) == unit {
			after = beyond
		}
		seconds, previous, rest = seconds+n*float64(unit), unit, after
	}
}

var (
	rangeWords = set(`to, or, bis, tot, à, a, till, til, do`)
	andWords   = set(`and, und, en, et, e, y, och, og, i`)
)

func unitOf(word string) int {
	word = strings.ToLower(word)
	unit := timeUnits()[word]
	if unit == 0 {
		// Templates wrap what the author typed: "PT20 minsM".
		unit = timeUnits()[strings.TrimSuffix(word, "m")]
	}
	if r, size := utf8.DecodeRuneInString(word); unit == 0 && isUnspaced(r) {
		unit = max(timeUnits()[word[:size]], timeUnits()[word[:min(2*size, len(word))]])
	}
	return unit
}

var fractions = map[rune]float64{'½': 0.5, '¼': 0.25, '¾': 0.75, '⅓': 1.0 / 3, '⅔': 2.0 / 3}

func startsNumber(r rune) bool { return '0' <= r && r <= '9' || r > 0x7f && fractions[r] != 0 }

// CutNumber reads the number with which s starts: "2", "2.5", "2,5", "2½" or "2 1/2".
func CutNumber(s string) (n float64, rest string) {
	n, rest = cutDigits(s)
	if len(rest) > 1 && (rest[0] == '.' || rest[0] == ',') && isDigit(rest[1]) {
		decimals, after := cutDigits(rest[1:])
		return n + decimals/math.Pow10(len(rest)-len(after)-1), after
	}
	if len(rest) > 1 && rest[0] == '/' && isDigit(rest[1]) {
		below, after := cutDigits(rest[1:])
		return n / max(below, 1), after
	}
	next := strings.TrimPrefix(rest, " ")
	if r, size := utf8.DecodeRuneInString(next); r > 0x7f && fractions[r] != 0 {
		return n + fractions[r], next[size:]
	}
	if len(next) > 2 && isDigit(next[0]) && next[1] == '/' && isDigit(next[2]) {
		part, after := CutNumber(next)
		return n + part, after
	}
	return n, rest
}

func cutDigits(s string) (n float64, rest string) {
	for ; s != "" && isDigit(s[0]); s = s[1:] {
		n = min(n*10+float64(s[0]-'0'), 1e18)
	}
	return n, s
}
