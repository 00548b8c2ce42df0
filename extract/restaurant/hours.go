package restaurant

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/politefetch/politefetch/internal/hours"
)

// Hours are a week's opening hours, in the restaurant's own time. A day with
// no spans is closed, and a missing day is unknown.
//
// In JSON they read {"mon": [], "tue": [["11:00", "14:30"], ["17:00", "01:00"]]}.
type Hours map[time.Weekday][]Span

// A Span is a time at which the doors are open, on a 24-hour clock: "09:30".
// Midnight as a closing time is "24:00", and a closing time at or before the
// opening time is on the next day.
type Span struct{ Opens, Closes string }

// ParseHours reads hours as people write them, in English or Spanish, or as
// schema.org's openingHours does. Meals add up; happy hours, holidays and an
// earlier closing of the kitchen do not count. Days that the text leaves
// unclear are missing, and the result is nil if that is all of them.
func ParseHours(text string) Hours { return fromWeek(hours.Read(text).Week) }

// week lists the days as the output does.
var week = [7]time.Weekday{time.Monday, time.Tuesday, time.Wednesday, time.Thursday, time.Friday, time.Saturday, time.Sunday}

func dayKey(day time.Weekday) string { return strings.ToLower(day.String()[:3]) }

func clock(minutes int) string { return fmt.Sprintf("%02d:%02d", minutes/60, minutes%60) }

func fromWeek(w hours.Week) Hours {
	if w.Known() == 0 {
		return nil
	}
	h := Hours{}
	for day, spans := range w {
		if spans == nil {
			continue
		}
		out := make([]Span, len(spans))
		for i, s := range spans {
			out[i] = Span{clock(s.Opens), clock((s.Closes-1)%hours.FullDay + 1)}
		}
		h[time.Weekday(day)] = out
	}
	return h
}

// toWeek joins the spans that touch. A day with a span that it cannot read is unknown.
func (h Hours) toWeek() (w hours.Week) {
	for _, day := range week {
		spans, known := h[day]
		if known {
			w.Close(int(day))
		}
		for _, s := range spans {
			span, ok := hours.Between(s.Opens, s.Closes)
			if !ok {
				w[day] = nil
				break
			}
			if span.Closes == span.Opens {
				span.Closes += hours.FullDay
			}
			w.Add(int(day), span)
		}
	}
	return w
}

// OpeningHours returns the values of schema.org's openingHours property, such
// as "Tu-Th,Su 11:00-21:00". That form leaves out closed and unknown days alike.
func (h Hours) OpeningHours() []string {
	var spans []Span
	for _, day := range week {
		for _, s := range h[day] {
			if !slices.Contains(spans, s) {
				spans = append(spans, s)
			}
		}
	}
	var values []string
	for _, s := range spans {
		days := dayRuns(func(day time.Weekday) bool { return slices.Contains(h[day], s) })
		values = append(values, days+" "+s.Opens+"-"+s.Closes)
	}
	return values
}

// String returns the hours on one line, which [ParseHours] reads back:
// "Tu-Su 11:00-21:00; Mo closed".
func (h Hours) String() string {
	values := h.OpeningHours()
	if days := dayRuns(func(day time.Weekday) bool { spans, known := h[day]; return known && len(spans) == 0 }); days != "" {
		values = append(values, days+" closed")
	}
	return strings.Join(values, "; ")
}

// dayRuns writes a set of days as "Mo-We,Fr".
func dayRuns(has func(time.Weekday) bool) string {
	var runs []string
	for i := 0; i < len(week); i++ {
		if !has(week[i]) {
			continue
		}
		first := i
		for i+1 < len(week) && has(week[i+1]) {
			i++
		}
		run := week[first].String()[:2]
		if i > first {
			run += "-" + week[i].String()[:2]
		}
		runs = append(runs, run)
	}
	return strings.Join(runs, ",")
}

// MarshalJSON writes the days from "mon" to "sun".
func (h Hours) MarshalJSON() ([]byte, error) {
	var days []string
	for _, day := range week {
		spans, known := h[day]
		if !known {
			continue
		}
		pairs := make([][2]string, len(spans))
		for i, s := range spans {
			pairs[i] = [2]string{s.Opens, s.Closes}
		}
		text, err := json.Marshal(pairs)
		if err != nil {
			return nil, err
		}
		days = append(days, fmt.Sprintf("%q:%s", dayKey(day), text))
	}
	return []byte("{" + strings.Join(days, ",") + "}"), nil
}

// UnmarshalJSON reads what [Hours.MarshalJSON] writes.
func (h *Hours) UnmarshalJSON(data []byte) error {
	var days map[string][][2]string
	if err := json.Unmarshal(data, &days); err != nil || days == nil {
		return err
	}
	*h = Hours{}
	for key, pairs := range days {
		i := slices.IndexFunc(week[:], func(day time.Weekday) bool { return dayKey(day) == key })
		if i < 0 {
			return fmt.Errorf("opening hours: %q is not a day from mon to sun", key)
		}
		spans := make([]Span, len(pairs))
		for j, pair := range pairs {
			spans[j] = Span{pair[0], pair[1]}
		}
		(*h)[week[i]] = spans
	}
	return nil
}
