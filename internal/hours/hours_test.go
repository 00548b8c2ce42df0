package hours_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/hours"
)

// show writes a week from Monday on, with "?" for unknown, "x" for closed and
// "=" for a day like the one before.
func show(w hours.Week) string {
	clock := func(m int) string { return strings.TrimSuffix(fmt.Sprintf("%d:%02d", m/60, m%60), ":00") }
	var days []string
	last := ""
	for i := range 7 {
		var spans []string
		for _, s := range w[(i+1)%7] {
			spans = append(spans, clock(s.Opens)+"-"+clock(s.Closes))
		}
		day := strings.Join(spans, ",")
		switch {
		case w[(i+1)%7] == nil:
			days = append(days, "?")
		case day == "":
			days = append(days, "x")
		case day == last:
			days = append(days, "=")
		default:
			days = append(days, day)
		}
		last = day
	}
	return strings.Join(days, " ")
}

var weeks = []struct{ text, want string }{
	// Days.
	{"Mon-Fri 11am-9pm", "11-21 = = = = ? ?"},
	{"Friday through Tuesday, 4 p.m. to 10 p.m.", "16-22 = ? ? 16-22 = ="},
	{"M-Th 11-9, F-Sa 11-10, Su 12-8", "11-21 = = = 11-22 = 12-20"},
	{"M/W/F 7a-2p", "7-14 ? 7-14 ? 7-14 ? ?"},
	{"S-Th 11a-9p F-S 11a-11p", "11-21 = = = 11-23 = 11-21"},
	{"Weekdays 7am-3pm, weekends 8am-4pm", "7-15 = = = = 8-16 ="},
	{"Open 7 days a week from 6:30 AM to 2 PM", "6:30-14 = = = = = ="},
	{"Open 7 days\nSun-Thu 11-9\nFri-Sat 11-10", "11-21 = = = 11-22 = 11-21"},
	{"Mon Tue Wed 5pm-9pm", "17-21 = = ? ? ? ?"},
	{"Tues. - Sat. 11 a.m. - 8 p.m. Sun. & Mon. Closed", "x 11-20 = = = = x"},
	{"Monday's 4pm-9pm", "16-21 ? ? ? ? ? ?"},
	{"We are open 11am-9pm every day", "11-21 = = = = = ="},
	{"Monday\n-\nFriday\n11:00 am\n-\n9:00 pm", "11-21 = = = = ? ?"},
	{"Mo-Th 11:00-21:00\nFr,Sa 11:00-02:00\nSu 09:00-12:00", "11-21 = = = 11-26 = 9-12"},
	{"Mo 10:00-12:00, Mo 17:00-23:59", "10-12,17-24 ? ? ? ? ? ?"},

	// Times.
	{"Daily noon to midnight", "12-24 = = = = = ="},
	{"Sat 12 noon – 12 midnight", "? ? ? ? ? 12-24 ?"},
	{"Fri 1130am-930pm", "? ? ? ? 11:30-21:30 ? ?"},
	{"Fri 11.30am – 9.30pm", "? ? ? ? 11:30-21:30 ? ?"},
	{"Fri 11-11", "? ? ? ? 11-23 ? ?"},
	{"Fri 10-11pm", "? ? ? ? 10-23 ? ?"},
	{"Fri 4-2am", "? ? ? ? 16-26 ? ?"},
	{"Fri 6-2pm", "? ? ? ? 6-14 ? ?"},
	{"Fri 5pm-12pm", "? ? ? ? 17-24 ? ?"},
	{"Fri 11am-2", "? ? ? ? 11-14 ? ?"},
	{"Fri 11-2/5-9", "? ? ? ? 11-14,17-21 ? ?"},
	{"Monday 6:00 AM 2:00 PM", "6-14 ? ? ? ? ? ?"},
	{"Monday\n6:00 AM\n2:00 PM\nTuesday\n7:00 AM\n3:00 PM", "6-14 7-15 ? ? ? ? ?"},
	{"Mon 11:00 AM 2:00 PM 5:00 PM 9:00 PM", "11-14,17-21 ? ? ? ? ? ?"},
	{"Mon opens 11am closes 9pm", "11-21 ? ? ? ? ? ?"},
	{"We open at 7am and close at 3pm, Tuesday to Sunday", "? 7-15 = = = = ="},
	{"Open 24 hours", "0-24 = = = = = ="},
	{"Open 24/7", "0-24 = = = = = ="},
	{"We are open 24 hours a day, 365 days a year", "0-24 = = = = = ="},
	{"Sun-Thu 6am-11pm Fri & Sat open 24 hrs", "6-23 = = = 0-24 = 6-23"},
	{"Mon-Thu 10:30a-9p, Fri-Sat til 10p", "10:30-21 = = = 10:30-22 = ?"},
	{"Daily 11am-9pm (Fri & Sat until 11pm)", "11-21 = = = 11-23 = 11-21"},
	{"Daily 11am-9pm, until 10pm on Friday and Saturday", "11-21 = = = 11-22 = 11-21"},

	// Times first, and columns.
	{"11am-9pm Mon-Thu\n11am-10pm Fri-Sat\nClosed Sunday", "11-21 = = = 11-22 = x"},
	{"11am-9pm\nMon-Thu\n11am-10pm\nFri-Sat", "11-21 = = = 11-22 = ?"},
	{"Mon-Fri 11am-9pm\n10am-3pm Sunday", "11-21 = = = = ? 10-15"},
	{"Mon - Fri\nSaturday\nSunday\n7am - 10pm\n8am - 10pm\nClosed", "7-22 = = = = 8-22 x"},
	{"Friday\nSaturday\n11am-2pm\n5pm-9pm", "? ? ? ? 11-14,17-21 = ?"},
	{"Monday\nClosed\nTuesday\n11am-9pm\nWednesday\nClosed\nThursday\n11am-9pm", "x 11-21 x 11-21 ? ? ?"},
	{"Closed\nMonday\n11am-9pm\nTuesday - Sunday", "x 11-21 = = = = ="},

	// Closures.
	{"Open daily except Tuesday, 11am-9pm", "11-21 x 11-21 = = = ="},
	{"11am-9pm every day but Monday", "x 11-21 = = = = ="},
	{"Every day (except Mondays and Tuesdays) from 5 to 10 pm", "x x 17-22 = = = ="},
	{"Hours: 11am-9pm. Closed Mondays.", "x 11-21 = = = = ="},
	{"Closed Monday, Tue-Sun 11am-9pm", "x 11-21 = = = = ="},
	{"Closed Mon & Tue Wed-Sun 11am-9pm", "x x 11-21 = = = ="},
	{"Mon-Sat (closed Wednesday) 11am-9pm", "11-21 = x 11-21 = = ?"},
	{"Daily 11am-9pm, closed 3-5pm", "11-15,17-21 = = = = = ="},
	{"Daily 11am-9pm\nClosed Thanksgiving and Christmas Day", "11-21 = = = = = ="},
	{"Daily 11am-9pm\nClosed Monday, December 25", "11-21 = = = = = ="},
	{"Daily 11am-9pm\nClosed the first Monday of each month", "11-21 = = = = = ="},
	{"Lunch\nMon-Fri 11-2\nSat-Sun closed\nDinner\nDaily 5-9", "11-14,17-21 = = = = 17-21 ="},
	{"Lunch daily 11-2\nDinner daily 5-9\nTuesday closed", "11-14,17-21 x 11-14,17-21 = = = ="},
	{"Daily 11am-9pm, Sunday 12pm-8pm", "11-21 = = = = = 12-20"},
	{"Mon 11am-9pm\nTue - Closed\nWed 11am-9pm", "11-21 x 11-21 ? ? ? ?"},
	{"Mon-Sat 11am-9pm\nSunday: Closed for private events", "11-21 = = = = = x"},

	// Meals, rooms and events.
	{"Breakfast 7-11, Lunch 11-3, Monday to Friday", "7-15 = = = = ? ?"},
	{"Tuesday - Saturday\nLunch 11:30-2\nDinner 5-9\nSunday\nBrunch 10-2", "? 11:30-14,17-21 = = = = 10-14"},
	{"Monday\nLunch\n11am-2pm\nDinner\n5pm-9pm\nTuesday\nDinner\n5pm-9pm", "11-14,17-21 17-21 ? ? ? ? ?"},
	{"Daily 11am-11pm\nHappy Hour Mon-Fri 10pm-1am", "11-23 = = = = = ="},
	{"Happy hour: Mon-Fri 3-6pm\nTue-Sun 5pm-11pm", "? 17-23 = = = = ="},
	{"Tue-Sun 5pm-11pm\nMon-Fri 3-6pm happy hour", "? 17-23 = = = = ="},
	{"Mon-Thu 5pm-11pm (happy hour 4-6pm)\nFri 5pm-1am", "17-23 = = = 17-25 ? ?"},
	{"Mon-Thu 11am-11pm (kitchen closes at 10pm)\nFri 11am-1am", "11-23 = = = 11-25 ? ?"},
	{"Kitchen\nDaily 11am-9pm", "11-21 = = = = = ="},
	{"Kitchen hours: daily 11am-9pm\nBar hours: daily 11am-1am", "11-25 = = = = = ="},
	{"Dining room: Tue-Sat 5-10pm\nTakeout: Tue-Sat 3-9pm", "? 17-22 = = = = ?"},
	{"Mon-Sun 11am-10pm dine-in, takeout & delivery", "11-22 = = = = = ="},
	{"Wed-Sun 5-10pm\nChristmas Eve 11am-3pm", "? ? 17-22 = = = ="},
	{"Wed-Sun 5-10pm\nHoliday hours\nMonday 11am-3pm", "? ? 17-22 = = = ="},
	{"Wed-Sun 5-10pm\nOffice hours: Mon-Fri 9am-5pm", "? ? 17-22 = = = ="},
	{"Wed-Sun 5-10pm\nTrivia Tuesday 7-9pm", "? ? 17-22 = = = ="},
	{"Today 11am-9pm\nMon-Fri 11am-10pm", "11-22 = = = = ? ?"},
	{"Open today 11:00 am – 9:00 pm\nMon 11:00 am – 10:00 pm\nTue Closed", "11-22 x ? ? ? ? ?"},
	{"Monday 11am-9pm\nTuesday (Today) 11am-8pm\nWednesday 11am-9pm", "11-21 11-20 11-21 ? ? ? ?"},

	{"Visit us today!\nMonday 11am-9pm\nTuesday 11am-9pm", "11-21 = ? ? ? ? ?"},
	{"Second location\nMonday 11am-9pm", "11-21 ? ? ? ? ? ?"},
	{"Free parking\nMonday 11am-9pm", "11-21 ? ? ? ? ? ?"},
	{"New hours from June 1st\nTue-Sat 11am-9pm", "? 11-21 = = = = ?"},
	{"Daily 11am-10pm\nTaco Tuesday 5-9pm", "11-22 = = = = = ="},
	{"Tue-Sun 11am-10pm\nMonday night football 7-11pm", "? 11-22 = = = = ="},
	{"Mon-Thu 11am-9pm\nFri-Sat 11am-10pm\nLunch served until 3pm", "11-21 = = = 11-22 = ?"},
	{"Mon-Thu 11am-9pm (last seating 8:30)\nFri-Sat 11am-10pm (last seating 9:30)", "11-21 = = = 11-22 = ?"},
	{"Mon-Thu 11am-9pm\nKitchen closes 30 minutes early\nFri-Sat 11am-10pm", "11-21 = = = 11-22 = ?"},
	{"Open 7 days a week\nLunch: 11:30 - 2:30\nDinner: 5:00 - 10:00", "11:30-14:30,17-22 = = = = = ="},
	{"Lunch: 11:30 - 2:30\nDinner: 5:00 - 10:00\nOpen 7 days a week", "11:30-14:30,17-22 = = = = = ="},
	{"Lunch 11-2 (Mon-Fri)\nDinner 5-9 (Mon-Sat)", "11-14,17-21 = = = = 17-21 ?"},
	{"Lunch\n11am-2pm\nMon-Fri\nDinner\n5pm-9pm\nMon-Sat", "11-14,17-21 = = = = 17-21 ?"},
	{"Mon-Fri\n11am-2pm lunch\n5pm-9pm dinner\nSat\n5pm-10pm dinner", "11-14,17-21 = = = = 17-22 ?"},
	{"Lunch Tue-Fri 11-2\nDinner 5-9 Tue-Sat", "? 11-14,17-21 = = = 17-21 ?"},
	{"Dinner nightly 5-10pm, brunch Sat & Sun 10am-2pm", "17-22 = = = = 10-14,17-22 ="},
	{"Sun, Tue-Thu 5-9pm; Fri/Sat 5-10pm", "? 17-21 = = 17-22 = 17-21"},
	{"Monday & Wednesday - Friday: 11AM-8PM", "11-20 ? 11-20 = = ? ?"},
	{"Mon: 11am-2pm & 5pm-9pm Tue: Closed Wed: 5pm-9pm", "11-14,17-21 x 17-21 ? ? ? ?"},
	{"Mon-Sat 11am-9pm\nSunday: private events only", "11-21 = = = = = ?"},
	{"Sunday: by appointment\nMon-Sat 11am-9pm", "11-21 = = = = = ?"},
	{"Sunday - gone fishing\nMonday 11am-9pm", "11-21 ? ? ? ? ? ?"},
	{"Mon-Fri 7am-3pm\nSat 8am-1pm or until sold out", "7-15 = = = = 8-13 ?"},
	{"Mon-Fri 11am-ish - 9ish", "? ? ? ? ? ? ?"},
	{"Thu 4pm – 12am // Fri 4pm – 2am", "? ? ? 16-24 16-26 ? ?"},
	{"Mon. thru Thurs. 11:00 A.M. to 10:00 P.M. Fri. and Sat. 11:00 A.M. to 11:00 P.M.", "11-22 = = = 11-23 = ?"},

	{"Open daily (Tuesdays excepted) 8am-2pm", "8-14 x 8-14 = = = ="},
	{"Open daily 8am-2pm, with the exception of Tuesday", "8-14 x 8-14 = = = ="},
	{"Open 8am-2pm, Tuesday excluded", "8-14 x 8-14 = = = ="},
	{"Every day other than Monday, 8am-2pm", "x 8-14 = = = = ="},
	{"Daily 8am-2pm, not on Mondays", "x 8-14 = = = = ="},
	{"Daily 8am-2pm. Not open Mondays", "x 8-14 = = = = ="},
	{"Daily 5pm-11pm. Dark Mondays", "x 17-23 = = = = ="},
	{"Tue-Sun 8am-2pm. We take Mondays off.", "x 8-14 = = = = ="},
	{"Tue-Sun 5pm-11pm\nMonday: dark beer night", "? 17-23 = = = = ="},
	{"Mon by appointment Tue-Sat 11-8", "? 11-20 = = = = ?"},
	{"Daily 11am-9pm, closed 3-5pm on weekdays", "11-15,17-21 = = = = 11-21 ="},
	{"Daily 11am-9pm\nBreak time 3-5pm", "11-15,17-21 = = = = = ="},
	{"Open 365 days a year, 6am-2pm", "6-14 = = = = = ="},
	{"Open around the clock", "0-24 = = = = = ="},
	{"Monday: beat the clock", "? ? ? ? ? ? ?"},
	{"Our doors are always open", "? ? ? ? ? ? ?"},
	{"Always open", "0-24 = = = = = ="},
	{"Order online 24/7", "? ? ? ? ? ? ?"},
	{"Fri 5 in the afternoon to 1 at night", "? ? ? ? 17-25 ? ?"},
	{"Wed-Sun 5-10pm\nPhones are answered Mon-Fri 9am-5pm", "? ? 17-22 = = = ="},

	{"Open seven days a week, save Tuesday, 11am-9pm", "11-21 x 11-21 = = = ="},
	{"Except on Mondays, we are open daily from 8am to 3pm", "x 8-15 = = = = ="},
	{"Open daily at 11am. Sun-Thu until 10pm, Fri & Sat until midnight", "11-22 = = = 11-24 = 11-22"},
	{"Mon 11am-9pm (Closed now) Tue 11am-9pm", "11-21 = ? ? ? ? ?"},
	{"Open now 11am-9pm Mon 11am-10pm", "11-22 ? ? ? ? ? ?"},
	{"Today\n11am-9pm\nTuesday\n11am-10pm", "? 11-22 ? ? ? ? ?"},
	{"Sun & Holidays 12-8 Mon-Sat 11-9", "11-21 = = = = = 12-20"},
	{"Daily 11am-5pm, Holidays 9am-3pm", "11-17 = = = = = ="},
	{"Monday thur Friday 11am-9pm", "11-21 = = = = ? ?"},
	{"Mon…Fri 11am…9pm", "11-21 = = = = ? ?"},
	{"Thu-Mon 5pm-9pm Tue/Wed: Private events", "17-21 ? ? 17-21 = = ="},
	{"Daily 11am-9pm\nWe will be closed this Sunday", "11-21 = = = = = ="},
	{"Pickup\nMon-Fri 11am-8pm\nDelivery\nMon-Fri 12pm-9pm", "11-20 = = = = ? ?"},
	{"Wed-Sun 5pm-10pm\nCatering: Mon-Fri 9am-5pm", "? ? 17-22 = = = ="},
	{"Mon\nTue\nWed\nThu\nClosed\n11am-9pm\n11am-9pm", "? ? ? ? ? ? ?"},

	// Spanish.
	{"L-V 9am-6pm, S-D 10am-4pm", "9-18 = = = = 10-16 ="},
	{"Todos los días de 7 de la mañana a 10 de la noche", "7-22 = = = = = ="},
	{"Martes–Domingo: 12–21 h", "? 12-21 = = = = ="},
	{"Todos los días de 9am a 5pm. No abrimos los lunes", "x 9-17 = = = = ="},
	{"Lunes a viernes de 9:00 a 18:00", "9-18 = = = = ? ?"},
	{"De martes a domingo, de 8 a. m. a 4 p. m. Cerrado los lunes.", "x 8-16 = = = = ="},
	{"Lun-Mié 10am-8pm, Jue y Vie 10am-10pm, Sáb: cerrado", "10-20 = = 10-22 = x ?"},
	{"Mar - Dom: 11 am a 9 pm", "? 11-21 = = = = ="},
	{"Abierto todos los días de 7am a 10pm excepto miércoles", "7-22 = x 7-22 = = ="},
	{"Sábados y domingos desde las 8:00 hasta las 15:00", "? ? ? ? ? 8-15 ="},
	{"Lunes / Monday: 9am-5pm\nMartes / Tuesday: cerrado / closed", "9-17 x ? ? ? ? ?"},
	{"Lunes a Viernes / Monday to Friday 9am-5pm", "9-17 = = = = ? ?"},

	{"Weeknights 5-9pm, weekends 12-10pm", "17-21 = = = = 12-22 ="},
	{"Open 24 hours Friday and Saturday, Sun-Thu 6am-10pm", "6-22 = = = 0-24 = 6-22"},
	{"Sun-Thu 11 to midnight; Friday & Saturday 11 to 2", "11-24 = = = 11-26 = 11-24"},
	{"Mon-Thu 11-9, Fri-Sat 11-2", "11-21 = = = 11-14 = ?"},
	{"Check-in daily 3pm-9pm\nDinner Wed-Sun 5-9pm", "? ? 17-21 = = = ="},

	// Better nothing than a guess.
	{"Mon-Wed 4pm-close, Thu 4pm-11pm", "? ? ? 16-23 ? ? ?"},
	{"Lunch daily 11-2, dinner daily 5 until late", "? ? ? ? ? ? ?"},
	{"Lunch Mon-Fri 11-2, dinner Fri from 5pm", "11-14 = = = ? ? ?"},
	{"Fri 6-10", "? ? ? ? ? ? ?"},
	{"Fri 11pm-10pm", "? ? ? ? ? ? ?"},
	{"Fri 11am-12pm", "? ? ? ? ? ? ?"},
	{"Hours 11am-9pm", "? ? ? ? ? ? ?"},
	{"Sunday roast serves 4-6 people", "? ? ? ? ? ? ?"},
	{"Please order 24 hours ahead, daily", "? ? ? ? ? ? ?"},
	{"Saturday, June 14th 6pm-10pm", "? ? ? ? ? ? ?"},
	{"Call 512-555-0123 Monday", "? ? ? ? ? ? ?"},
}

func TestRead(t *testing.T) {
	for _, c := range weeks {
		if got := show(hours.Read(c.text).Week); got != c.want {
			t.Errorf("%q\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range weeks {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		hours.Classify(text)
		for _, spans := range hours.Read(text).Week {
			end := -1
			for _, s := range spans {
				if s.Opens <= end || s.Opens >= hours.FullDay || s.Closes <= s.Opens || s.Closes > s.Opens+hours.FullDay {
					t.Fatalf("%q gives the spans %v", text, spans)
				}
				end = s.Closes
			}
		}
	})
}
