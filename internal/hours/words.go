package hours

import "strings"

// A topic says whose times follow a label. Where labels stand together, as in
// "Kitchen Hours" or "Lunch Specials", the greater wins.
type topic uint8

const (
	general   topic = iota // "hours", "open", or no label at all
	counter                // takeout, delivery: the last resort
	part                   // the kitchen, the bar
	house                  // the dining room
	breakfast              // the meals, which also settle am and pm
	midday
	dinner
	event     // happy hour, trivia night
	dated     // one date
	elsewhere // holidays, the office
)

func (t topic) isMeal() bool  { return t >= breakfast && t <= dinner }
func (t topic) isPart() bool  { return t == part || t == counter }
func (t topic) isHouse() bool { return t == general || t == house || t.isMeal() }

// vocabulary maps a word, or two words with a space between, to its token.
var vocabulary, startsPhrase = func() (map[string]token, map[string]bool) {
	v, starts := map[string]token{}, map[string]bool{}
	add := func(t token, words string) {
		for w := range strings.FieldsSeq(words) {
			if first, _, ok := strings.Cut(w, "_"); ok {
				starts[first] = true
			}
			v[strings.ReplaceAll(w, "_", " ")] = t
		}
	}
	for d, names := range [7][2]string{
		{"sunday sundays sun suns domingo domingos", "su dom do"},
		{"monday mondays mon mons lunes lun", "m mo lu l"},
		{"tuesday tuesdays tue tues tuesd teusday martes", "t tu ma mar"},
		{"wednesday wednesdays wed weds wedn wednes wendsday wensday wedensday miércoles miercoles mié mie miér", "w we mi"},
		{"thursday thursdays thu thur thurs thrs thr thurday thrusday jueves jue", "th r ju"},
		{"friday fridays fri frid viernes vie vier", "f fr vi v"},
		{"saturday saturdays sat sats saterday sábado sabado sábados sabados sáb sab", "s sa sá"},
	} {
		add(token{kind: day, days: 1 << d}, names[0])
		add(token{kind: day, days: 1 << d, weak: true}, names[1])
	}
	add(token{kind: day, days: everyDay}, `daily everyday every_day nightly every_night every_evening seven_days
		seven_nights all_week all_days diario diariamente los_días los_dias la_semana`)
	add(token{kind: day, days: everyDay &^ weekend}, "weekday weekdays week_days weeknight weeknights week_nights entre_semana")
	add(token{kind: day, days: weekend}, "weekend weekends de_semana")
	add(token{kind: clock, hour: 12, half: pm}, "noon midday mediodía mediodia")
	add(token{kind: clock, hour: 12, half: am}, "midnight midnite medianoche")
	add(token{kind: dash}, "to thru through though trough a al")
	add(token{kind: dash, until: true}, "until till til untill hasta closes closing_at close_at")
	add(token{kind: and}, "and y")
	add(token{kind: closed}, "closed not_open excepted excluded cerrado cerrada cerrados cerramos descanso descansamos no_abrimos break_time")
	add(token{kind: allDay, weak: true}, "the_clock always_open never_close never_closes never_closed siempre_abierto nunca_cerramos")
	add(token{kind: closed, weak: true}, "close")
	add(token{kind: vague}, "late closing sold_out sellout sell_out dusk sunset whenever cierre")
	add(token{kind: except}, "except excepting excluding exception other_than apart_from aside_from besides save_for save_on but excepto excepción menos salvo")
	add(token{kind: month}, `january february march april may june july august september october november december
		jan feb apr jun jul aug sep sept oct nov dec`)
	add(token{kind: nth}, "first second third fourth last other this next")
	add(token{kind: today}, "today today's tonight hoy open_now")
	add(token{kind: season}, "summer winter spring fall autumn seasonal season")
	add(token{kind: filler}, `closed_now currently_closed from at on de the is are we're were our us of for every all only week per between also est
		edt cst cdt mst pst pdt et ct pt las los la el o'clock now around round permanecemos estamos served serving service day days night nights time times`)

	for t, words := range map[topic]string{
		general:   "hours hour hrs open opens opening horario horarios horas abierto abiertos abrimos timing timings operation",
		counter:   "takeout take_out takeaway carryout carry_out togo pickup pick_up curbside delivery drive_thru drive_through online_ordering",
		part:      "kitchen cocina bar lounge taproom tap_room patio rooftop food late_night bakery deli market grill",
		house:     "restaurant restaurante dining dine_in dinein store business regular",
		breakfast: "breakfast desayuno desayunos",
		midday:    "lunch brunch almuerzo comida",
		dinner:    "dinner supper cena evening evenings",
		event: `happy_hour happy_hours happiest_hour happyhour happy_hr hh hora_feliz social_hour power_hour golden_hour aperitivo trivia karaoke bingo
			live_music music jazz dj band comedy open_mic special specials early_bird half_off half_price bottomless discount deal deals
			ladies event events tour tours class classes tasting_event league kids_eat last_call last_seating last_order last_orders prix_fixe parking valet`,
		elsewhere: `office catering_hours phone_hours phone_line phone_lines reservation_line reservations_line reservationist reservationists
			are_taken reservations_taken answered apply_in customer_service support holiday_hours holidays christmas thanksgiving easter xmas new_year new_year's
			new_years valentine's valentines mother's father's memorial_day labor_day independence_day eve black_friday good_friday
			check_in check_out front_desk super_bowl gift_shop farmers_market tomorrow`,
	} {
		add(token{kind: label, topic: t}, words)
	}
	return v, starts
}()
