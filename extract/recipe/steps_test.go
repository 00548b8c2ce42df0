package recipe_test

import "testing"

func TestFaultsInSteps(t *testing.T) {
	const want = "steps=Chop well.|Fry them."
	const twice = "<p itemprop=recipeInstructions>Chop well.<p itemprop=recipeInstructions>Fry them."
	checkFaults(t, []fault{
		{"numbered in one line", steps(`"1. Chop well. 2. Fry them."`), want},
		{"a number that is no step's", steps(`"1. Heat to gas mark 4. Chop. 2. Fry them."`), "steps=Heat to gas mark 4. Chop.|Fry them."},
		{"named in one line", steps(`"Step 1: Chop well. Step 2: Fry them."`), want},
		{"Markdown", steps(`["**Base**","Chop **well**.","Fry [them](/leeks)."]`), want},
		{"an address", steps(`"https://soup.example/leek#steps"`) + soupTop + soupList + soupMethod, method},
		{"a picture and a film", steps(`["Chop well.",{"@type":"ImageObject","name":"Leeks"},{"@type":"VideoObject","description":"Watch."},"Fry them."]`), want},
		{"joined with commas", steps(`"Chop well.,Fry them."`), want},
		{"joined with nothing", steps(`"Chop well.Fry them."`), want},
		{"one paragraph", steps(`"Chop well. Fry them."`), "steps=Chop well. Fry them."},
		{"a lone numbered step", steps(`["1. Chop well."]`), "steps=Chop well."},
		{"line separators", steps(`"Chop well.\u2028Fry them."`), want},
		{"JSON in a string", steps(`"[\"Chop well.\",\"Fry them.\"]"`), want},
		{"placeholders", steps(`["Chop well.","null","Fry them.","{{step}}"]`), want},
		{"bare numbers", steps(`["1 Chop well.","2Fry them."]`), want},
		{"positions from zero", steps(`[{"position":1,"text":"Fry them."},{"position":0,"text":"Chop well."}]`), want},
		{"one id for all", steps(`[{"@id":"#s","text":"Chop well."},{"@id":"#s","text":"Fry them."}]`), want},
		{"a text that only counts", steps(`[{"text":"Step 1","name":"Chop well."},{"text":"Step 2","description":"Fry them."}]`), want},
		{"a text that only names", steps(`{"@type":"HowToStep","text":"Base","itemListElement":["Chop well.","Fry them."]}`), want},
		{"parts of a section", steps(`{"@type":"HowToSection","name":"Base","hasPart":["Chop well.","Fry them."]}`), want},
		{"an empty section", steps(`[{"@type":"HowToSection","name":"Base"},"Chop well.","Fry them."]`), want},
		{"empty in the first part", steps(`[{"@type":"HowToSection","name":"Base"}]`) + soup(`"recipeInstructions":["Chop well.","Fry them."]`), want},
		{"a heading in capitals", steps(`["THE BASE","Chop well.","Fry them."]`), want},
		{"escaped headings", steps(`"&lt;h3&gt;Base&lt;/h3&gt;&lt;p&gt;Chop well.&lt;/p&gt;&lt;p&gt;Fry them.&lt;/p&gt;"`), want},
		{"a caption and an advert", steps(`"<p>Chop well.</p><figure><figcaption>Leeks</figcaption></figure><p>Advertisement</p><p>Fry them.</p>"`), want},
		{"a minus sign", steps(`["-18 °C is cold enough."]`), "steps=-18 °C is cold enough."},
		{"once for each screen", soupItem + soupProp + twice + twice, want},
		{"outside the item", soupItem + soupProp + "</div>" + twice, want},
	})
}
