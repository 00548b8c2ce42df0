package recipe_test

import "testing"

func TestFaultsInFacts(t *testing.T) {
	checkFaults(t, []fault{
		{"an author's role", soupWith(`"author":{"@type":"Role","author":{"name":"Ada"}}`), "author=Ada"},
		{"an author's number or path", soupWith(`"author":[17,"/cooks/ada"]`), "author="},
		{"a name like a byline", soupWith(`"author":"Von Diaz"`), "author=Von Diaz"},
		{"a creator", soupWith(`"author":{"@id":"#nobody"},"creator":{"name":"Ada"}`), "author=Ada"},
		{"a yield with decimals", soupWith(`"recipeYield":"4.00"`), "yield=4"},
		{"a captioned yield", soupWith(`"recipeYield":"Yield: 4 servings servings"`), "yield=4 servings"},
		{"an empty yield", soupWith(`"recipeYield":[" servings","0 servings"]`), "yield="},
		{"times in fields", soupWith(`"prepTime":{"value":1,"unitCode":"HUR"},"cookTime":{"@type":"Duration","name":"PT5M"},"totalTime":{"value":2,"unitText":"hours"}`), "times=60 5 120"},
		{"clocks", soupWith(`"prepTime":"P0000-00-00T01:30:00","cookTime":"1.01:00:00","totalTime":"1,600 minutes"`), "times=90 1500 1600"},
		{"a unit after the mark", soupItem + soupProp + "<p><b itemprop=totalTime>2</b> hours</p>", "times=0 0 120"},
		{"a canonical link with two roles", `<link rel="alternate canonical" href=/soup>` + soup(soupLines), "url=https://soup.example/soup"},
	})
}

func TestFaultsInImages(t *testing.T) {
	og := func(name, content string) string {
		return `<meta property="og:image` + name + `" content="` + content + `">`
	}
	visible := func(img string) string {
		return "<img src=/banner.jpg width=900 height=400><h1>Leek soup</h1>" + img + "<h2>Ingredients</h2>" + soupList + soupMethod
	}
	checkFaults(t, []fault{
		{"sizes go with their picture", og("", "/a.jpg") + og("", "/b.jpg") + og(":width", "900") + og(":height", "600") + soup(soupLines), "image=b.jpg"},
		{"a tag", soupWith(`"image":"<img src='/a.jpg'>"`), "image=a.jpg"},
		{"a list in a string", soupWith(`"image":"/a.jpg, /b.jpg"`), "image=a.jpg"},
		{"the site's address twice", soupWith(`"image":"https://ladle.examplehttps://soup.example/a.jpg"`), "image=a.jpg"},
		{"a resizing service", soupWith(`"image":"https://soup.example/fit/https://ladle.example/a.jpg"`), "image=fit/https://ladle.example/a.jpg"},
		{"an id", soupWith(`"image":"4711"`), "image="},
		{"an item in an item", soupWith(`"image":{"url":{"url":"/a.jpg"}}`), "image=a.jpg"},
		{"only a set of sources", soupItem + soupProp + `<img itemprop=image srcset="/a.jpg 1x, /b.jpg 2x">`, "image=a.jpg"},
		{"wide, under the heading", visible("<img src=/cook.jpg width=80 height=80><img src=/a.jpg width=800 height=600>"), "image=a.jpg"},
		{"named for the dish", visible("<img src=/leek-soup.jpg>"), "image=leek-soup.jpg"},
		{"a linked banner", visible("<a href=/shop><img src=/a.jpg width=800 height=600></a>"), "image="},
	})
}
