package restaurant_test

import "testing"

const (
	mainSt  = "12 Main St, Austin, TX 78701"
	elmRd   = "900 Elm Rd, Waco, TX 76701"
	atMain  = "12 Main St Austin TX 78701"
	atElm   = "900 Elm Rd Waco TX 76701"
	marked  = `"@type":"Restaurant","name":"Juniper Grill","telephone":"512-555-0100",`
	postal  = `"address":{"@type":"PostalAddress","streetAddress":"12 Main St","addressLocality":"Austin","addressRegion":"Texas","postalCode":78701}`
	onlyNAP = atMain + " | 5125550123 |"
)

func TestPhones(t *testing.T) {
	at := func(body string) []string { return one("<p>" + mainSt + "</p>" + body) }
	checkLayouts(t, []layout{
		{"fax first", at(`<p>Fax: 512-555-0190 | Phone: 512-555-0123</p>`), onlyNAP},
		{"fax marked after", at(`<p>512-555-0190 (fax)<br>512-555-0123 (voice)</p>`), onlyNAP},
		{"fax after, one line", at(`<p>512-555-0190 fax · 512-555-0123 tel</p>`), onlyNAP},
		{"fax next, no colon", at(`<p>Tel 512-555-0123 Fax 512-555-0190</p>`), onlyNAP},
		{"fax next, no labels", at(`<p>512-555-0123 Fax 512-555-0190</p>`), onlyNAP},
		{"letters", at(`<p>F. 512-555-0190<br>T. 512-555-0123</p>`), onlyNAP},
		{"fax in a list", at(`<dl><dt>Fax</dt><dd>512-555-0190</dd><dt>Telephone</dt><dd>512-555-0123</dd></dl>`), onlyNAP},
		{"fax in a table", at(`<table><tr><th>Fax<th>Phone<tr><td>512-555-0190<td>512-555-0123</table>`), onlyNAP},
		{"fax in a sentence", at(`<p>Fax your lunch order to us at 512-555-0190.</p>`), atMain + " |  |"},
		{"fax by icon", at(`<p><i class="fa fa-fax"></i> 512-555-0190</p><p><i class="fa fa-phone"></i> 512-555-0123</p>`), onlyNAP},
		{"one line for both", at(`<p>Phone/Fax: 512-555-0123</p>`), onlyNAP},
		{"one line for both, fax first", at(`<p>Fax &amp; phone: 512-555-0123</p>`), onlyNAP},
		{"vanity", at(`<p>Call 512-472-TACO</p>`), atMain + " | 5124728226 |"},
		{"vanity with spaces", at(`<p>Call 512 472 TACO</p>`), atMain + " | 5124728226 |"},
		{"vanity behind a link", at(`<a href="tel:5124728226">472-TACO</a>`), atMain + " | 5124728226 |"},
		{"catering first", at(`<p>Catering: 512-555-0190</p><p>512-555-0123</p>`), onlyNAP},
		{"events under a heading", at(`<h3>Private events</h3><p>Ask for Dana</p><p>512-555-0190</p><h3>Say hello</h3><p>512-555-0123</p>`), onlyNAP},
		{"toll-free", at(`<p>1-800-555-0190</p><p>512-555-0123</p>`), onlyNAP},
		{"icon only", at(`<a href="tel:+1%20512%20555%200123" aria-label="Call"><svg></svg></a>`), onlyNAP},
		{"stale link", at(`<a href="tel:5125550190">(512) 555-0123</a>`), onlyNAP},
		{"template's number", at(`<p>123-456-7890</p><p>(555) 555-5555</p>`), atMain + " |  |"},
		{"a licence's number", at(`<p>Liquor licence 5125550190 is on display</p>`), atMain + " |  |"},
		{"designer's", at(`<footer><p>Site by Pixel Mesa, <a href="tel:5755550133">575-555-0133</a></p></footer>`), atMain + " |  |"},
		{"text beats markup", one(jsonLD(marked+postal) + `<p>Call 512-555-0123</p>`), onlyNAP},
		{"markup beats a side line", one(jsonLD(marked+postal) + `<p>Press: 512-555-0190</p>`), atMain + " | 5125550100 |"},
		{"a fax line", at(`<p>512-555-0190 – fax line</p><p>512-555-0123</p>`), onlyNAP},
		{"fax by emoji", at(`<p>📠 512-555-0190</p><p>📞 512-555-0123</p>`), onlyNAP},
		{"a publicist's", at(`<p>Media inquiries: Oak PR, 212-555-0190</p>`), atMain + " |  |"},
		{"a taxi's", at(`<p>Need a cab? 512-555-0190</p>`), atMain + " |  |"},
		{"a help line", at(`<p>If you use a screen reader, call 800-555-0190</p>`), atMain + " |  |"},
		{"no address", one(`<p>Pizza to go: call 512-555-0123</p>`), "| 5125550123 |"},
	})
}

func TestAddresses(t *testing.T) {
	with := func(body string) []string { return one("<p>" + mainSt + "</p><p>512-555-0123</p>" + body) }
	checkLayouts(t, []layout{
		{"for GPS", one(`<p>` + mainSt + `</p><p>For GPS use ` + elmRd + `</p><p>512-555-0123</p>`), onlyNAP},
		{"a supplier", with(`<p>Our beef comes from Bar K Ranch, ` + elmRd + `.</p>`), onlyNAP},
		{"a newsletter's sender", with(`<p>You agree to receive marketing emails from: Juniper, ` + elmRd + `</p>`), onlyNAP},
		{"a city lot", with(`<p>Use the city lot at ` + elmRd + `.</p>`), onlyNAP},
		{"next autumn", with(`<h3>Waco - Coming Fall</h3><p>` + elmRd + `</p>`), onlyNAP},
		{"an event venue", with(`<h3>Event venue</h3><p>` + elmRd + `</p>`), onlyNAP},
		{"only a sister's", one(`<p>Visit our sister restaurant Moss at ` + elmRd + `</p><p>Pizza and pasta</p>`), ""},
		{"markup left behind", one(jsonLD(marked+postal) + `<p>900 Elm Rd</p><p>254-555-0133</p>`), "900 Elm Rd | 2545550133 |"},
		{"a road alone", one(`<p>Route 100<br>Stowe, VT 05672</p>`), "Route 100 Stowe VT 05672 |  |"},
		{"a block", one(`<p>Ocean Ave between 5th & 6th<br>Carmel, CA 93921</p>`), "Ocean Ave between 5th & 6th Carmel CA 93921 |  |"},
		{"only in the description", one(`<meta name="description" content="Tacos at ` + mainSt + `. Call 512-555-0123.">`), onlyNAP},
		{"text beats the description", with(`<meta name="description" content="Tacos at ` + elmRd + `. Call 254-555-0133.">`), onlyNAP},
		{"designer on a line", with(`<footer>Web design: Pixel Mesa · ` + elmRd + ` · 254-555-0133</footer>`), onlyNAP},
		{"designer in a box", with(`<div><p>Website by Pixel Mesa</p><p>900 Elm Rd<br>Waco, TX 76701</p><p>Phone: 254-555-0133</p></div>`), onlyNAP},
		{"designer in Spanish", with(`<footer>Sitio web diseñado y mantenido por Estudio Sol, ` + elmRd + `. Tel. 254-555-0133</footer>`), onlyNAP},
		{"designer named first", with(`<footer><small>A Pixel Mesa website — ` + elmRd + ` — 254-555-0133</small></footer>`), onlyNAP},
		{"designer by class", with(`<div class="site-credits">Pixel Mesa<br>` + elmRd + `<br>254-555-0133</div>`), onlyNAP},
		{"credit above the address", one(`<footer><p>Site by Pixel Mesa</p><p>Juniper Grill</p><p>` + mainSt + `</p><p>512-555-0123</p></footer>`), onlyNAP},
		{"credit after the address", one(`<footer>` + mainSt + ` | 512-555-0123 | Site by Pixel Mesa</footer>`), onlyNAP},
		{"mailing address", one(`<h4>Mailing address</h4><p>` + elmRd + `</p><h4>Restaurant</h4><p>` + mainSt + `</p><p>512-555-0123</p>`), onlyNAP},
		{"box before the phone", one(`<p>` + mainSt + `</p><p>Mail: PO Box 9, Waco, TX 76701</p><p>512-555-0123</p>`), onlyNAP},
		{"head office", with(`<div><h4>Corporate office</h4><p>` + elmRd + `</p><p>Phone 254-555-0133</p><p>Mon-Fri 9am-5pm</p></div>`), onlyNAP},
		{"car park", with(`<p>Free parking in the garage at 40 Oak St, Austin, TX 78701.</p>`), onlyNAP},
		{"parking as a remark", one(`<p>Free parking</p><p>` + mainSt + `</p><p>512-555-0123</p>`), onlyNAP},
		{"parking in the same breath", one(`<p>Plenty of parking! ` + mainSt + `</p><p>512-555-0123</p>`), onlyNAP},
		{"a name like an office", one(`<h3>The Warehouse Grill</h3><p>` + mainSt + `</p><p>512-555-0123</p>`), onlyNAP},
		{"moved", one(`<p>We moved from ` + elmRd + ` and are now at ` + mainSt + `. Call 512-555-0123.</p>`), onlyNAP},
		{"history", with(`<p>Our grandfather opened a stand at 40 Oak Street in 1952.</p>`), onlyNAP},
		{"coming soon", with(`<div><h3>Waco</h3><p>` + elmRd + `</p><p>Coming soon!</p></div>`), onlyNAP},
		{"template's address", with(`<footer>500 Terry Francine Street, San Francisco, CA 94158<br>Mon - Fri: 8am - 8pm</footer>`), onlyNAP},
		{"beer list", with(`<li>805 Blonde, Paso Robles, CA</li>`), onlyNAP},
		{"wine list", with(`<li>14 Oak Ridge, Lodi, CA</li><li>2019 Stone Hill, Napa, CA</li>`), onlyNAP},
		{"directions", with(`<p>From the north, take I-35 South to exit 234 Elm Street, then turn left.</p><p>Take the 7 Oak Street bus.</p>`), onlyNAP},
		{"a box on the line between", one(`<p>12 Main St<br>PO Box 9<br>Austin, TX 78701<br>512-555-0123</p>`), onlyNAP},
		{"a box first", one(`<p>P.O. Box 9, 12 Main St, Austin, TX 78701<br>512-555-0123</p>`), onlyNAP},
		{"a box on the line above", one(`<p>Write to P.O. Box 9, Waco, TX 76701</p><p>` + mainSt + `</p><p>512-555-0123</p>`), onlyNAP},
		{"a box on the same line", one(`<p>Mail: Box 9, Waco, TX 76701. Eat: ` + mainSt + `. Call: 512-555-0123</p>`), onlyNAP},
		{"e-mail before it", one(`<p>E-mail: hi@site.example ` + mainSt + ` 512-555-0123</p>`), onlyNAP},
		{"our website before it", one(`<p>Thanks for visiting our website! ` + mainSt + ` 512-555-0123</p><p>` + elmRd + ` 254-555-0168</p>`),
			onlyNAP + "\n" + atElm + " | 2545550168 |"},
		{"designer under a heading", with(`<aside><h4>Website credits</h4><p>Pixel Mesa</p><p>` + elmRd + `</p><p>254-555-0133</p></aside>`), onlyNAP},
		{"designer's pitch", with(`<footer>Like this site? Call Pixel Mesa at 254-555-0133 or visit ` + elmRd + `</footer>`), onlyNAP},
		{"designer's credit last", with(`<footer>Pixel Mesa, ` + elmRd + `, 254-555-0133, designed this website.</footer>`), onlyNAP},
		{"designer with love", with(`<footer>Made with ♥ by Pixel Mesa | ` + elmRd + ` | 254-555-0133</footer>`), onlyNAP},
		{"designer's only phone", one(`<p>` + mainSt + `</p><footer><p>Página web: Estudio Sol (254) 555-0133</p></footer>`), atMain + " |  |"},
		{"a platform with an address", with(`<footer>Powered by Pixel Mesa, ` + elmRd + `, 254-555-0133</footer>`), onlyNAP},
		{"a platform before the address", one(`<footer>Powered by Pixel Mesa | ` + mainSt + ` | 512-555-0123</footer>`), onlyNAP},
		{"a legal notice", with(`<div><h2>Privacy policy</h2><p>Questions about this policy may be sent to Oakline Holdings, Attn: Legal, ` + elmRd + `.</p></div>`), onlyNAP},
		{"designer by name", with(`<div><p>Cactus Media</p><p>` + elmRd + `</p><p>254-555-0133</p></div>`), onlyNAP},
		{"a name like a designer's", one(`<h3>Noodle Studio</h3><p>` + mainSt + `</p><p>512-555-0123</p><h3>Noodle Studio</h3><p>` + mainSt + `</p>`), onlyNAP},
		{"designer above the phone", one(`<p>` + mainSt + `</p><div><p>Diseño y hosting: Sol, ` + elmRd + `</p><p>254-555-0133</p></div><p>512-555-0123</p>`), onlyNAP},
		{"designer below the phone", one(`<p>` + mainSt + `</p><p>a</p><p>b</p><p>512-555-0123</p><h4>Site credits</h4><p>` + elmRd + `</p>`), onlyNAP},
		{"a firm's seat", with(`<footer>© 2024 Oakline Holdings, ` + elmRd + `</footer>`), onlyNAP},
		{"only in the notice", one(`<footer>© 2024 Juniper Grill LLC, ` + mainSt + `, 512-555-0123</footer>`), onlyNAP},
		{"only an office", one(`<p>Pizza, tacos</p><p>512-555-0123</p><h3>Write</h3><p>Office: ` + elmRd + `</p><footer>Office: ` + elmRd + `</footer>`), "| 5125550123 |"},
		{"an outing", with(`<p>June 14, 5pm: pop-up at ` + elmRd + `</p>`), onlyNAP},
		{"sisters", with(`<section><h2>Our sister restaurants</h2><h3>Elm Tavern</h3><p>` + elmRd + `</p><p>254-555-0133</p></section>`), onlyNAP},
		{"below the suppliers", one(`<h2>Our farmers</h2><p>Oak Dairy</p><h3>Find us</h3><p>` + mainSt + `</p><p>512-555-0123</p><p>` + elmRd + `</p>`), onlyNAP + "\n" + atElm + " |  |"},
		{"a name like a heading", one(`<h2>Two Sisters Cafe</h2><p>` + mainSt + `</p><p>512-555-0123</p><footer>` + mainSt + `</footer>`), onlyNAP},
		{"under a stray heading", one(`<div><h2>Free parking</h2><p>a</p><p>` + mainSt + `</p><p>512-555-0123</p></div><p>We began at 40 Oak Street.</p>`), onlyNAP},
		{"only other people's", one(`<p>Pizza, tacos</p><p>512-555-0123</p><div><h2>Where to buy</h2><p>` + elmRd + `</p><p>40 Oak St, Waco, TX 76701</p></div>`), "| 5125550123 |"},
		{"a calendar's venue", with(`<article><h3>Wine night</h3><p>March 6</p><p>6:00 PM 9:00 PM</p><p>Oak Winery</p><p>` + elmRd + `</p></article>`), onlyNAP},
		{"a group's other names", with(`<ul><li><a href="https://elmtavern.example/">Elm Tavern</a><br>` + elmRd + `</ul>`), onlyNAP},
		{"a theme's filler", with(`<hr><p>a</p><p>b</p><div><p>Lorem ipsum dolor</p><p>` + elmRd + `</p><p>254-555-0133</p></div>`), onlyNAP},
		{"a web firm", with(`<footer>Azul Web Works · ` + elmRd + ` · 254-555-0133</footer>`), onlyNAP},
		{"history above the notice", one(`<p>Our first stand was at 40 Oak Street.</p><footer>© 2024 Juniper Grill, Inc. | ` + mainSt + ` | 512-555-0123</footer>`), onlyNAP},
		{"a pier", one(`<p>Pier 39<br>San Francisco, CA 94133</p><p>512-555-0123</p>`), "Pier 39 San Francisco CA 94133 | 5125550123 |"},
		{"a corner", one(`<p>Corner of 5th &amp; Main, Austin, TX 78701</p><p>512-555-0123</p>`), "Corner of 5th & Main Austin TX 78701 | 5125550123 |"},
		{"town below the phone", one(`<p>12 Main St</p><p>512-555-0123</p><p>Austin, TX 78701</p>`), onlyNAP},
		{"town and state on lines", one(`<p>12 Main St<br>Austin<br>Texas</p><p>512-555-0123</p>`), "12 Main St Austin TX | 5125550123 |"},
		{"towns as headings", one(`<h3>Austin, TX</h3><p>12 Main St</p><p>512-555-0123</p><h3>Waco, TX</h3><p>900 Elm Rd</p><p>254-555-0168</p>`),
			"12 Main St Austin TX | 5125550123 |\n900 Elm Rd Waco TX | 2545550168 |"},
		{"town in a sentence", one(`<p>At 12 Main Street in the heart of downtown Austin, we cook. Call 512-555-0123.</p>`), "12 Main Street Austin | 5125550123 |"},
		{"NYC", one(`<p>12 East 7th Street (btw 1st &amp; 2nd) NYC</p><p>512-555-0123</p>`), "12 East 7th Street NYC | 5125550123 |"},
		{"two pairs of columns", one(`<table><tr><td>Address:<td>12 Main St<td>Hours:<td>Mon-Thu 11-9<tr><td><td>Austin, TX 78701<td><td>Fri-Sat 11-10
			<tr><td>Fax:<td>512-555-0190<tr><td>Phone:<td>512-555-0123</table>`), onlyNAP + " Mo-Th 11:00-21:00; Fr-Sa 11:00-22:00"},
		{"street in two values", one(jsonLD(marked + `"address":{"streetAddress":["12 Main St","Suite 2"],"addressLocality":"Austin","addressRegion":"US-TX"}`)),
			"12 Main St, Suite 2 Austin TX | 5125550100 |"},
		{"a sample street", with(`<footer>123 Main Street, Springfield, IL 62701</footer>`), onlyNAP},
		{"a sample that is real", one(`<p>123 Main St, Austin, TX 78701</p><footer>123 Main St</footer>`), "123 Main St Austin TX 78701 |  |"},
		{"two names of a road", one(`<p>4512 Lakeshore Dr, Austin, TX 78701</p><footer>4512 Highway 9, Austin, TX 78701</footer>`), "4512 Lakeshore Dr Austin TX 78701 |  |"},
		{"down a column", one(`<table><tr><td>12 Main St<td>Mon-Fri 11am-9pm<tr><td>Austin, TX 78701<td>Sat 11am-10pm</table>`), atMain + " |  | Mo-Fr 11:00-21:00; Sa 11:00-22:00"},
		{"beside labels", one(`<table><tr><td>Address<td>12 Main St<tr><td><td>Austin, TX 78701<tr><td>Fax<td>512-555-0190<tr><td>Phone<td>512-555-0123</table>`), onlyNAP},
		{"parts in a table", one(`<table><tr><td>Street<td>12 Main St<tr><td>City<td>Austin<tr><td>State<td>TX<tr><td>ZIP<td>78701</table><p>512-555-0123</p>`), onlyNAP},
		{"parts in a list", one(`<dl><dt>Street<dd>12 Main St<dt>City<dd>Austin,<dt>State<dd>TX<dt>ZIP code<dd>78701</dl><p>512-555-0123</p>`), onlyNAP},
		{"two spellings", with(`<footer>12 Main Street | Austin, Texas</footer>`), onlyNAP},
		{"in parts", one(`<p>Address: 12 Main St</p><p>City: Austin</p><p>State: TX</p><p>Zip: 78701</p><p>512-555-0123</p>`), onlyNAP},
		{"city only in the title", []string{`<title>Juniper Grill, Austin, TX</title><p>12 Main St<br>Austin</p><p>512-555-0123</p>`}, "12 Main St Austin TX | 5125550123 |"},
		{"suite in the markup only", one(jsonLD(`"@type":"Restaurant","address":"12 Main St Suite 4, Austin, TX 78701"`) + `<p>` + mainSt + `</p>`),
			"12 Main St Suite 4 Austin TX 78701 |  |"},
		{"stale markup", one(jsonLD(marked+postal+`,"openingHours":"Mo-Su 11:00-21:00"`) + `<p>` + elmRd + `</p>`), atElm + " |  |"},
		{"markup fills", one(jsonLD(marked+postal) + `<p>12 Main Street</p>`), "12 Main Street Austin TX 78701 | 5125550100 |"},
		{"whole address as the street", one(jsonLD(marked + `"address":{"streetAddress":"12 Main St, Austin, TX 78701, USA"}`)), atMain + " | 5125550100 |"},
		{"no house number", one(jsonLD(marked + `"address":"Pier 39, San Francisco, CA 94133"`)), "Pier 39 San Francisco CA 94133 | 5125550100 |"},
		{"a box in the markup", one(jsonLD(marked + `"address":{"streetAddress":"P.O. Box 9","addressLocality":"Waco"}`)), "| 5125550100 |"},
		{"an event's venue", with(jsonLD(`"@type":"Event","startDate":"2030-01-01","location":{"@type":"Place","address":"` + elmRd + `"}`)), onlyNAP},
		{"a parent firm", with(jsonLD(`"@type":"Restaurant",` + postal + `,"parentOrganization":{"@type":"Organization","address":"` + elmRd + `"}`)), onlyNAP},
		{"microdata without a business", one(`<div itemscope itemtype="http://schema.org/PostalAddress"><b itemprop="streetAddress">12 Main St</b>
			<meta itemprop="addressLocality" content="Austin"><meta itemprop="addressRegion" content="TX"><meta itemprop="postalCode" content="78701">
			</div><p>512-555-0123</p>`), onlyNAP},
	})
}

func TestHoursOnPages(t *testing.T) {
	at := func(body string) []string {
		return one("<p>" + mainSt + "</p><hr><p>a</p><p>b</p><p>c</p><p>d</p>" + body)
	}
	want := func(hours string) string { return atMain + " |  | " + hours }
	const none = atMain + " |  |"
	spec := func(specs string) []string {
		return one(jsonLD(`"@type":"Restaurant",` + postal + `,"openingHoursSpecification":[` + specs + `]`))
	}
	checkLayouts(t, []layout{
		{"two columns", at(`<h3>Opening Hours</h3><div><p>Mon - Fri</p><p>Saturday</p><p>&#8203;Sunday</p></div><div><p>8:00 am – 8:00 pm</p><p>9:00 am – 7:00 pm</p><p>Closed</p></div>`),
			want("Mo-Fr 08:00-20:00; Sa 09:00-19:00; Su closed")},
		{"days across", at(`<table><tr><th>Mon<th>Tue<th>Wed<tr><td>Closed<td>11am-9pm<td>11am-10pm</table>`), want("Tu 11:00-21:00; We 11:00-22:00; Mo closed")},
		{"meals across", at(`<table><tr><th><th>Lunch<th>Dinner<tr><td>Mon<td>Closed<td>5-9pm<tr><td>Tue-Fri<td>11:30-2<td>5-9pm<tr><td>Sun<td>11:30-2<td>Closed</table>`),
			want("Mo-Fr 17:00-21:00; Tu-Fr,Su 11:30-14:00")},
		{"happy hour across", at(`<table><tr><th>Day<th>Hours<th>Happy hour<tr><td>Mon-Fri<td>4pm-11pm<td>3pm-6pm<tr><td>Sat<td>noon-11pm<td>-</table>`), want("Mo-Fr 16:00-23:00; Sa 12:00-23:00")},
		{"opening above closing", at(`<table><tr><th><th>Mon<th>Tue<th>Wed<tr><td>Open<td>11am<td>11am<td>9am<tr><td>Close<td>9pm<td>9pm<td>10pm</table>`), want("Mo-Tu 11:00-21:00; We 09:00-22:00")},
		{"below a call for staff", at(`<h3>Now hiring</h3><p>Daily 6am-2pm</p>`), want("Mo-Su 06:00-14:00")},
		{"a list in each column", at(`<table><tr><td>Hours<td>Happy Hour<tr><td>Mon-Thu 4pm-10pm<td>Mon-Fri 3pm-6pm<tr><td>Fri-Sun 4pm-11pm<td></table>`), want("Mo-Th 16:00-22:00; Fr-Su 16:00-23:00")},
		{"a table without headings", at(`<table><tr><td>Mon<td>Closed<td>-<tr><td>Tue-Thu<td>11am-2pm<td>5pm-9pm</table>`), want("Tu-Th 11:00-14:00; Tu-Th 17:00-21:00; Mo closed")},
		{"far below the happy hour", at(`<h2>Happy Hour</h2><p>Drinks and bites</p><p>Come early</p><p>Bring friends</p><p>Monday - Friday 2pm - 7pm</p>`), none},
		{"seasons by month", at(`<h3>Hours</h3><p>May-October: Daily 11am-10pm</p><p>November-April: Thu-Sun 11am-8pm</p>`), none},
		{"hidden on every screen", at(`<section class="x-hidden-desktop x-hidden-tablet x-hidden-mobile"><h3>Hours</h3><p>Daily 9am-11pm</p></section>
			<section class="x-hidden-desktop x-hidden-tablet"><h3>Hours</h3><p>Tue-Sun 11am-9pm</p></section>`), want("Tu-Su 11:00-21:00")},
		{"when to apply", at(`<p>Apply in person Mon-Fri 10am-4pm</p>`), none},
		{"dates in other forms", spec(`{"dayOfWeek":"Monday","opens":"08:00","closes":"23:00","validThrough":"March 1, 2020"},
			{"dayOfWeek":"Tuesday","opens":"08:00","closes":"23:00","validThrough":"2020/03/01"},{"dayOfWeek":"Friday","opens":"11:00","closes":"21:00"}`), want("Fr 11:00-21:00")},
		{"glued spans", at(`<ul><li><span>Mon–Thu</span><span>11am–9pm</span><li><span>Fri</span><span>11am–10pm</span></ul>`), want("Mo-Th 11:00-21:00; Fr 11:00-22:00")},
		{"a sentence", at(`<p>Pull up a chair and stay a while: our little dining room is open Wednesday through Sunday from 5pm to 10pm, and walk-ins are always welcome.</p>`),
			want("We-Su 17:00-22:00")},
		{"meals apart", at(`<div><h3>Lunch</h3><p>Mon-Fri 11am-2pm</p><p>Soups and salads, quick.</p><a href="/l">See what is cooking</a></div>
			<div><h3>Dinner</h3><p>Mon-Sat 5pm-10pm</p></div>`), want("Mo-Fr 11:00-14:00; Mo-Sa 17:00-22:00")},
		{"brunch apart", at(`<h3>Hours</h3><p>Tue-Sun 5pm-10pm</p><p>Walk right in.</p><p>Dogs welcome outside.</p><h3>Brunch</h3><p>Sat &amp; Sun 10am-2pm</p>`),
			want("Tu-Su 17:00-22:00; Sa-Su 10:00-14:00")},
		{"meals each with their hours", at(`<h3>Lunch Hours</h3><p>Mon-Fri 11-2</p><h3>Dinner Hours</h3><p>Mon-Sat 5-9</p>`), want("Mo-Fr 11:00-14:00; Mo-Sa 17:00-21:00")},
		{"closure apart", at(`<h3>Hours</h3><p>Open daily 11am-9pm</p><p>Walk right in.</p><p>Closed Tuesdays</p>`), want("Mo,We-Su 11:00-21:00; Tu closed")},
		{"happy hour only", at(`<h3>Happy Hour</h3><p>Half a dozen oysters and a pint</p><p>Monday - Friday 3pm - 6pm</p>`), none},
		{"happy hour first", at(`<h3>Happy Hours</h3><p>Mon-Fri 3-6pm</p><h3>Hours</h3><p>Daily 5pm-11pm</p>`), want("Mo-Su 17:00-23:00")},
		{"kitchen first", at(`<h3>Kitchen hours</h3><p>Daily 11am-9pm</p><h3>Hours</h3><p>Daily 11am-midnight</p>`), want("Mo-Su 11:00-24:00")},
		{"an event", at(`<h3>Wine dinner</h3><p>Thursday, March 6</p><p>6:00 PM - 9:00 PM</p>`), none},
		{"a calendar", at(`<p>The Low Notes</p><p>Fri 8pm-11pm</p><p>Sam Reed Trio</p><p>Sat 8pm-11pm</p>`), none},
		{"lunch special", at(`<p>Lunch special $9.95, Mon-Fri 11am-3pm</p>`), none},
		{"a menu's heading", at(`<h2>Lunch menu</h2><p>Served Monday - Friday 11am - 3pm</p><p>Pad thai 12</p>`), none},
		{"a season that is over", at(`<h3>Summer 2021 hours</h3><p>Daily 11am-11pm</p><h3>Regular hours</h3><p>Daily 4pm-9pm</p>`), want("Mo-Su 16:00-21:00")},
		{"holiday hours first", at(`<h3>Holiday hours</h3><p>Mon-Sun 11am-3pm</p><h3>Hours</h3><p>Tue-Sat 5pm-9pm</p>`), want("Tu-Sa 17:00-21:00")},
		{"a phone line's hours", at(`<p>Our reservation line is open Monday - Friday 10am - 4pm.</p><h3>Dinner</h3><p>Tue-Sat 5pm-9pm</p>`), want("Tu-Sa 17:00-21:00")},
		{"a table with headings", at(`<table><caption>Horario</caption><tr><th>Día<th>Abre<th>Cierra<tr><td>Lunes<td>Cerrado<td>Cerrado<tr><td>Martes a sábado<td>09:00<td>20:00</table>`),
			want("Tu-Sa 09:00-20:00; Mo closed")},
		{"Spanish in a sentence", at(`<p>Abrimos de martes a domingo, de 11:00 a. m. a 9:00 p. m. Los lunes descansamos.</p>`), want("Tu-Su 11:00-21:00; Mo closed")},
		{"every day but one", at(`<p>Serving from 7 in the morning until 3 in the afternoon, every day except Wednesday.</p>`), want("Mo-Tu,Th-Su 07:00-15:00; We closed")},
		{"a note in the table", at(`<h3>Hours</h3><p>Mon-Thu 11am-9pm</p><p>(no minors after eight, please)</p><p>Fri-Sat 11am-11pm</p>`), want("Mo-Th 11:00-21:00; Fr-Sa 11:00-23:00")},
		{"twice, for two screens", at(`<p>Mon-Sat 11am-9pm</p><p>Sun closed</p><p>Mon-Sat 11am-9pm</p><p>Sun closed</p>`), want("Mo-Sa 11:00-21:00; Su closed")},
		{"a day on each line, with an icon's name", at(`<h3>Hours</h3><p>schedule Monday</p><p>11am-9pm</p><p>schedule Tuesday</p><p>11am-2pm</p>`), want("Mo 11:00-21:00; Tu 11:00-14:00")},
		{"a day at a time", at(`<h3>Hours</h3><p>Monday: Closed</p><p>Tuesday: Closed</p><p>Wednesday: 5 – 9</p><p>Thursday: 5 – 9</p>`), want("We-Th 17:00-21:00; Mo-Tu closed")},
		{"two seasons", at(`<h3>Summer hours</h3><p>Mon-Sat 11am-10pm, Sun 11am-8pm</p><h3>Winter hours</h3><p>Mon-Sat 11am-8pm, Sun 11am-8pm</p>`), want("Su 11:00-20:00")},
		{"struck out", at(`<h3>Hours</h3><p><s>Mon-Sun 11am-11pm</s></p><p>Wed-Sun 4pm-9pm</p>`), want("We-Su 16:00-21:00")},
		{"among other details", one(`<footer>` + mainSt + ` · (512) 555-0123 · Tue–Sat 5–10pm</footer>`), atMain + " | 5125550123 | Tu-Sa 17:00-22:00"},
		{"round the clock", at(`<p>We never close! Open 24 hours.</p>`), want("Mo-Su 00:00-24:00")},
		{"text beats markup", one(jsonLD(`"@type":"Restaurant",`+postal+`,"openingHours":["Mo-Su 11:00-21:00"]`) + `<p>Hours: Wed-Sun 4-10pm</p>`), want("We-Su 16:00-22:00")},
		{"markup beats a meal", one(jsonLD(`"@type":"Restaurant",`+postal+`,"openingHours":["Mo-Su 11:00-21:00"]`) + `<h3>Brunch hours</h3><p>Sat-Sun 11am-2pm</p>`), want("Mo-Su 11:00-21:00")},
		{"a plug-in's default", one(jsonLD(`"@type":"Restaurant",` + postal + `,"openingHours":"Monday,Tuesday,Wednesday,Thursday,Friday,Saturday,Sunday 09:00-17:00"`)), none},
		{"specification", spec(`{"dayOfWeek":["https://schema.org/Friday","Saturday"],"opens":"17:00:00","closes":"02:00:00"},
			{"dayOfWeek":"Monday","opens":"00:00","closes":"00:00"},{"dayOfWeek":{"@id":"schema:Sunday"},"opens":"00:00","closes":"23:59"},
			{"dayOfWeek":"Tuesday","opens":"9:00 AM","closes":"5:30 PM"},{"dayOfWeek":"PublicHolidays","opens":"10:00","closes":"14:00"}`),
			want("Tu 09:00-17:30; Fr-Sa 17:00-02:00; Su 00:00-24:00; Mo closed")},
		{"expired, and yet to come", spec(`{"dayOfWeek":"Monday","opens":"08:00","closes":"23:00","validThrough":"2020-01-31T23:59:00-05:00"},
			{"dayOfWeek":"Tuesday","opens":"08:00","closes":"23:00","validFrom":"2999-01-01"},{"dayOfWeek":"Monday","opens":"11:00","closes":"21:00"}`), want("Mo 11:00-21:00")},
		{"both kinds of markup", one(jsonLD(`"@type":"Restaurant",` + postal + `,"openingHours":"Mo-Su 11:00-21:00",
			"openingHoursSpecification":{"dayOfWeek":"Sunday","opens":"09:00","closes":"15:00"}`)), want("Mo-Sa 11:00-21:00; Su 09:00-15:00")},
		{"a season under way", spec(`{"dayOfWeek":"Monday","opens":"08:00","closes":"15:00","validFrom":"2020-01-01","validThrough":"2999-01-01"},
			{"dayOfWeek":"Monday","opens":"11:00","closes":"21:00"}`), want("Mo 08:00-15:00")},
		{"microdata", one(`<div itemscope itemtype="https://schema.org/BarOrPub"><p itemprop="address">` + mainSt + `</p>
			<meta itemprop="openingHours" content="Mo-Th 16:00-23:00"><time itemprop="openingHours" datetime="Fr,Sa 16:00-01:00">Later on weekends</time>
			<div itemprop="openingHoursSpecification" itemscope itemtype="https://schema.org/OpeningHoursSpecification"><link itemprop="dayOfWeek" href="https://schema.org/Sunday">
			<meta itemprop="opens" content="09:00"><meta itemprop="closes" content="14:00"><meta itemprop="validThrough" content="2019-09-01"></div></div>`),
			want("Mo-Th 16:00-23:00; Fr-Sa 16:00-01:00")},
	})
}

func TestSeveralLocations(t *testing.T) {
	const (
		both   = atMain + " | 5125550123 | Mo-Sa 11:00-21:00\n" + atElm + " | 2545550168 | Tu-Su 07:00-15:00"
		phones = atMain + " | 5125550123 |\n" + atElm + " | 2545550168 |"
		a, b   = "<p>" + mainSt + "</p>", "<p>" + elmRd + "</p>"
		ap, bp = "<p>512-555-0123</p>", "<p>254-555-0168</p>"
		ah, bh = "<p>Mon-Sat 11am-9pm</p>", "<p>Tue-Sun 7am-3pm</p>"
		footer = "<footer><div>" + a + "</div><div>" + b + "</div></footer>"
	)
	checkLayouts(t, []layout{
		{
			"hours for both, right below the last", one(`<p>` + mainSt + `<br>` + elmRd + `<br>Both locations open daily 11am-9pm</p>`),
			atMain + " |  | Mo-Su 11:00-21:00\n" + atElm + " |  | Mo-Su 11:00-21:00",
		},
		{"cards", one("<div>" + a + ap + ah + "</div><div>" + b + bp + bh + "</div>"), both},
		{"cards, address last", one("<div>" + ah + ap + a + "</div><div>" + bh + bp + b + "</div>"), both},
		{"flat", one("<h2>Downtown</h2>" + a + ap + ah + "<h2>Lakeside</h2>" + b + bp + bh), both},
		{"flat, no headings", one(a + ap + ah + b + bp + bh), both},
		{"flat, address last", one("<h2>Downtown</h2>" + ah + ap + a + "<h2>Lakeside</h2>" + bh + bp + b), both},
		{"flat, address between", one(ap + a + ah + "<p><b>Lakeside</b></p>" + bp + b + bh), both},
		{"line breaks", one("<p>" + mainSt + "<br>512-555-0123<br>Mon-Sat 11am-9pm<br><br>" + elmRd + "<br>254-555-0168<br>Tue-Sun 7am-3pm</p>"), both},
		{"table rows", one("<table><tr><td>" + mainSt + "<td>512-555-0123<td>Mon-Sat 11am-9pm<tr><td>" + elmRd + "<td>254-555-0168<td>Tue-Sun 7am-3pm</table>"), both},
		{"table columns", one("<table><tr><td>" + a + "<td>" + b + "<tr><td>" + ap + "<td>" + bp + "</table>"), phones},
		{"table columns, with hours", one("<table><tr><td>12 Main St<td>900 Elm Rd<tr><td>Austin, TX 78701<td>Waco, TX 76701<tr><td>512-555-0123<td>254-555-0168<tr><td>Mon-Sat 11am-9pm<td>Tue-Sun 7am-3pm</table>"), both},
		{"table rows, with a fax", one("<table><tr><th>Address<th>Fax<th>Phone<tr><td>" + mainSt + "<td>512-555-0190<td>512-555-0123<tr><td>" + elmRd + "<td>254-555-0190<td>254-555-0168</table>"), phones},
		{"hours by town", one(a + ap + b + bp + "<h2>Hours</h2><p>Austin: Mon-Sat 11am-9pm</p><p>Waco: Tue-Sun 7am-3pm</p>"), both},
		{"buttons by town", one(`<header><a href="tel:2545550168">Call Waco</a> <a href="tel:5125550123">Call Austin</a></header><div>` + a + "</div><div>" + b + "</div>"), phones},
		{"one line", one("<p>Downtown: " + mainSt + ", 512-555-0123 | Lakeside: " + elmRd + ", 254-555-0168</p>"), phones},
		{"by name", one("<header>Waco: 254-555-0168 | Austin: 512-555-0123</header><section><h3>Waco hours</h3>" + bh + "<h3>Austin hours</h3>" + ah + "</section>" + footer), both},
		{"a number in the header", one("<header><p>Call 800-555-0100</p></header><main>" + a + ap + b + bp + "</main>"), phones},
		{"a page each", []string{page(""), page("<h1>Downtown</h1>" + a + ap + ah), page("<h1>Lakeside</h1>" + b + bp + bh)}, both},
		{"a page each, all in the footer", []string{
			page(footer), page("<main><div>" + a + "</div><div>" + ap + ah + "</div></main>" + footer), page("<main><div>" + b + "</div><div>" + bp + bh + "</div></main>" + footer),
		}, both},
		{"a page each, addresses only in the footer", []string{
			page(footer), page("<main><h1>Austin</h1><p>Hello.</p>" + ap + ah + "</main>" + footer), page("<main><h1>Waco</h1><p>Hello.</p>" + bp + bh + "</main>" + footer),
		}, both},
		{"a page each, one number on all", []string{
			page("<header>Call us: 512-555-0100</header>"), page("<header>Call us: 512-555-0100</header>" + a + ap), page("<header>Call us: 512-555-0100</header>" + b + bp),
		}, phones},
		{"a page each, the first in the footer", []string{
			page("<footer>" + a + ap + "</footer>"), page("<main>" + b + bp + "</main><footer>" + a + ap + "</footer>"),
		}, phones},
		{"a page each, hours for all in the footer", []string{
			page("<footer>Open daily 8am-8pm</footer>"), page(a + ap + ah + "<footer>Open daily 8am-8pm</footer>"), page(b + bp + bh + "<footer>Open daily 8am-8pm</footer>"),
		}, both},
		{"a page each, and the other mentioned", []string{
			page(""), page("<h1>Austin</h1>" + a + ap + ah + "<p>Also visit us at 900 Elm Rd in Waco.</p>"), page("<h1>Waco</h1>" + b + bp + bh + "<p>Also at 12 Main St.</p>"),
		}, both},
		{"a page each, and an office", []string{
			page("<footer>Office: 5 Ledger St, Denver, CO 80202, 303-555-0107</footer>"),
			page(a + ap + ah + "<footer>Office: 5 Ledger St, Denver, CO 80202, 303-555-0107</footer>"), page(b + bp + bh),
		}, both},
		{"a list, then a page without the address", []string{
			page("<h2>Downtown</h2>" + a + "<h2>Lakeside</h2>" + b), page("<h1>Downtown</h1><p>Hello.</p>" + ap + ah), page("<h1>Lakeside</h1><p>Hello.</p>" + bp + bh),
		}, both},
		{"tabs", one("<ul><li>Austin<li>Waco</ul><div>" + a + ap + ah + "</div><div hidden>" + b + bp + bh + "</div>"), both},
		{"hours for all", one("<div>" + a + ap + "</div><div>" + b + bp + "</div><div><h3>Hours</h3>" + ah + "</div>"),
			atMain + " | 5125550123 | Mo-Sa 11:00-21:00\n" + atElm + " | 2545550168 | Mo-Sa 11:00-21:00"},
		{"hours for one", one("<div>" + a + ap + ah + "</div><div>" + b + bp + "</div>"), atMain + " | 5125550123 | Mo-Sa 11:00-21:00\n" + atElm + " | 2545550168 |"},
		{"streets only", one("<p>12 Main St</p>" + ap + "<p>900 Elm Rd</p>" + bp), "12 Main St | 5125550123 |\n900 Elm Rd | 2545550168 |"},
		{"one street in two towns", one("<p>12 Main St, Austin, TX</p>" + ap + "<p>12 Main St, Waco, TX</p>" + bp), "12 Main St Austin TX | 5125550123 |\n12 Main St Waco TX | 2545550168 |"},
		{"markup", one(jsonLD(`"@type":"Organization","name":"Juniper Grill","telephone":"800-555-0100","department":[
			{"@type":"Restaurant","address":"` + mainSt + `","telephone":"512-555-0123","openingHours":"Mo-Sa 11:00-21:00"},
			{"@type":"Restaurant","address":"` + elmRd + `","telephone":"254-555-0168","openingHours":"Tu-Su 07:00-15:00"}]`)), both},
		{"a firm's own address", one(jsonLD(`"@type":"Organization","address":"5 Ledger St, Denver, CO 80202","department":[
			{"@type":"Restaurant","address":"` + mainSt + `","telephone":"512-555-0123"},{"@type":"Restaurant","address":"` + elmRd + `","telephone":"254-555-0168"}]`)), phones},
	})

	r := mustExtract(t, page("<h2>Downtown</h2><p>Address</p>"+a+"<h2>Lakeside</h2>"+bp+b))
	if got := r.Locations[0].Name + ", " + r.Locations[1].Name; got != "Downtown, Lakeside" {
		t.Errorf("the locations are called %s", got)
	}
}
