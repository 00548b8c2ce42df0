package address

import "strings"

// A class holds what a word can be in an address. Many words can be several things.
type class uint16

const (
	suffix    class = 1 << iota // surely ends a street's name: "Avenue"
	softEnd                     // may end one, or be part of a town's: "Park"
	route                       // comes before a road's number: "Highway"
	direction                   // "North", "SW"
	unit                        // comes before a unit's number: "Suite"
	storey                      // comes after one: "Floor"
	prose                       // is never in a street's name: "at", "people"
	small                       // may stay in lower case in a name: "de"
	spelled                     // a house number in letters: "One"
	opener                      // starts the name of a street that needs no suffix: "Calle"
	numeric                     // holds a digit
)

// A meaning is a word's classes and its short form.
type meaning struct {
	class class
	short string
}

// vocabulary has the common street suffixes and unit names of USPS Publication
// 28. In a group such as "ave/avenue/av", the first is the short form.
var vocabulary = func() map[string]meaning {
	v := map[string]meaning{}
	add := func(c class, groups string) {
		for group := range strings.FieldsSeq(groups) {
			forms := strings.Split(group, "/")
			for _, form := range forms {
				v[form] = meaning{v[form].class | c, forms[0]}
			}
		}
	}
	add(suffix, `st/street/str ave/avenue/av/aven blvd/boulevard/boul/blv rd/road dr/drive/drv ln/lane ct/court cir/circle pl/place
		pkwy/parkway/pky/pkway/prkwy hwy/highway/hiway ter/terrace/terr trl/trail way/wy tpke/turnpike/tpk expy/expressway/expwy
		fwy/freeway/frwy pike broadway bowery cswy/causeway byp/bypass`)
	add(softEnd, `plz/plaza sq/square aly/alley xing/crossing ctr/center/centre loop row run walk path pass mall wharf pier landing
		cv/cove bnd/bend pt/point/pointe park/pk cres/crescent commons trce/trace turn woods rdg/ridge hill hts/heights vlg/village
		green grove harbor mkt/market promenade boardwalk broadwalk esplanade concourse embarcadero mews close ext/extension spur
		canyon hollow holw station speedway skyway beltway tollway gateway greenway riverwalk oval quay view vista circuit`)
	add(route, `hwy/highway/hiway rte/route/rt rd/road us fm rm cr sr ih i interstate loop business spur sh pch pier no/number ave/avenue/av/aven`)
	add(direction, `n/north s/south e/east w/west ne/northeast nw/northwest se/southeast sw/southwest so`)
	add(unit, `ste/suite/suites/suit unit/units apt/apartment rm/room bldg/building/bld fl/floor/flr dept spc/space stall booth lot
		shop store level terminal gate #`)
	add(storey, `fl/floor/flr level`)
	add(prose, `at in on for with from to by is are was were has have our your we you us it this that or an if since until near
		am pm call phone tel fax email copyright rights reserved minutes minute mins min miles blocks block steps feet ft
		years year people guests seats oz lb lbs pc pcs piece pieces inch reviews review stars items off per hours hour
		days locations best top served po box llc inc menu followers ipa ale lager stout pilsner cider abv`)
	add(small, `of the de del la las los du and upon on el`)
	add(spelled, `1/one 2/two 3/three 4/four 5/five 6/six 7/seven 8/eight 9/nine 10/ten`)
	add(opener, `calle camino avenida paseo via rue plz/plaza`)
	add(0, `1st/first 2nd/second 3rd/third 4th/fourth 5th/fifth 6th/sixth 7th/seventh 8th/eighth 9th/ninth 10th/tenth
		11th/eleventh 12th/twelfth 13th/thirteenth 14th/fourteenth 15th/fifteenth 16th/sixteenth 17th/seventeenth 18th/eighteenth
		19th/nineteenth 20th/twentieth st/saint ft/fort mt/mount twp/township jr/junior bch/beach spgs/springs`)
	for _, w := range []string{"us", "ft"} {
		v[w] = meaning{v[w].class &^ prose, w}
	}
	return v
}()

// states maps codes, names and the old abbreviations, in lower case and without dots, to codes.
var states = func() map[string]string {
	m := map[string]string{}
	for entry := range strings.FieldsSeq(`AL/alabama/ala AK/alaska AZ/arizona/ariz AR/arkansas/ark CA/california/calif CO/colorado/colo
		CT/connecticut/conn DE/delaware DC/district_of_columbia/d_c FL/florida/fla GA/georgia HI/hawaii/hawai'i/hawai’i/hawaiʻi ID/idaho IL/illinois/ill
		IN/indiana/ind IA/iowa KS/kansas/kan KY/kentucky LA/louisiana ME/maine MD/maryland MA/massachusetts/mass MI/michigan/mich
		MN/minnesota/minn MS/mississippi/miss MO/missouri MT/montana/mont NE/nebraska/neb NV/nevada/nev NH/new_hampshire NJ/new_jersey
		NM/new_mexico NY/new_york NC/north_carolina/n_carolina ND/north_dakota OH/ohio OK/oklahoma/okla OR/oregon/ore
		PA/pennsylvania/penn RI/rhode_island SC/south_carolina/s_carolina SD/south_dakota TN/tennessee/tenn TX/texas/tex UT/utah
		VT/vermont VA/virginia WA/washington/wash WV/west_virginia/wva WI/wisconsin/wis/wisc WY/wyoming/wyo PR/puerto_rico GU/guam
		VI/virgin_islands`) {
		forms := strings.Split(entry, "/")
		for _, form := range forms {
			m[strings.ToLower(strings.ReplaceAll(form, "_", " "))] = forms[0]
		}
	}
	return m
}()

// compassTowns are words that follow a direction in the name of a well-known
// town, where "Main St West Hartford" would otherwise be read as "Main St West".
var compassTowns = func() map[string]bool {
	m := map[string]bool{}
	for dir, towns := range map[string]string{
		"north": "little las miami charleston hollywood myrtle richland bergen andover conway platte port haven kansas olmsted canton adams",
		"south": "bend san lake beach boston portland burlington jordan pasadena gate miami orange haven padre euclid windsor kingstown",
		"east":  "hazel providence lansing orange hartford hampton brunswick rutherford point aurora peoria greenwich boston meadow village",
		"west":  "palm hartford hollywood lafayette des chester covina jordan valley sacramento orange haven salem allis bend fargo monroe columbia seattle",
	} {
		for town := range strings.FieldsSeq(towns) {
			m[dir+" "+town] = true
		}
	}
	return m
}()

// Region returns the two-letter code of a US state or territory, however it is written, or "".
func Region(name string) string {
	return states[strings.Join(strings.Fields(strings.ToLower(strings.ReplaceAll(name, ".", ""))), " ")]
}
