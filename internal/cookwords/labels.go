package cookwords

import (
	"strings"
	"sync"
	"unicode/utf8"
)

// A Label is what a heading or a caption announces.
type Label uint8

// The labels. Several words, such as "Préparation", head the steps on one page
// and a time on the next: [Caption] reads those as times.
const (
	Ingredients Label = iota + 1
	Needs             // "What you need", which may be tools or yarn as well
	Steps
	Other   // equipment, notes, nutrition, comments and the like
	Control // a button or a switch: "Metric", "Add to shopping list"
	Yield
	PrepTime
	CookTime
	TotalTime
	AnyTime
)

var headings = sync.OnceValue(func() map[string]Label {
	return table(map[Label]string{
		Ingredients: `ingredients, ingredient, zutaten, zutatenliste, ingrediënten, ingredienten, ingrédients, ingredienti, ingredientes, ingredienser,
			ainekset, ainesosat, raaka-aineet, hráefni, koostisosad, ingredientai, sastāvdaļas, składniki, suroviny, ingredience, ingrediencie, sastojci, sestavine,
			ингредиенты, інгредієнти, продукты, продукти, съставки, состав, hozzávalók, ingrediente, υλικά, συστατικά, malzemeler, malzemeleri,
			bahan, nguyên liệu, 材料, 用料, 食材, 原料, 主料, 재료, ส่วนผสม, วัตถุดิบ, מצרכים, מרכיבים, חומרים, المكونات, المقادير, مكونات, مقادير, مواد لازم, सामग्री`,
		Needs: `what you need, what you'll need, what you will need, you will need, you'll need, you need, shopping list, du brauchst, das brauchst du,
			man nehme, einkaufsliste, benodigdheden, wat heb je nodig, dit heb je nodig, nodig, boodschappen, il vous faut, occorrente, necesitas,
			du behöver, det här behöver du, du trenger, dette trenger du, det skal du bruge, du skal bruge, potřebujeme, budete potřebovat, potrebujeme`,
		Steps: `instructions, instruction, directions, direction, method, methods, preparation, steps, procedure, how to make, how to cook, how to prepare,
			what to do, how to, the method, let's cook, to make, make it, step by step, cooking instructions, cooking directions, cooking method, cooking steps,
			zubereitung, anleitung, so geht's, so gehts, so wird's gemacht, und so wird's gemacht, arbeitsschritte, bereiding, bereidingswijze, werkwijze, instructies, aan de slag, zo maak je,
			préparation, étapes, etapes, réalisation, déroulé, preparazione, procedimento, istruzioni, come preparare, come fare,
			preparación, elaboración, instrucciones, pasos, procedimiento, cómo hacer, paso a paso, modo de preparo, modo de preparação, modo de fazer, preparação, preparo, instruções,
			gör så här, så här gör du, så gör du, instruktioner, tillagning, fremgangsmåde, sådan gør du, fremgangsmåte, framgangsmåte, slik gjør du, valmistus, ohje, valmistusohje, aðferð,
			valmistamine, gaminimas, paruošimas, pagatavošana, przygotowanie, sposób przygotowania, wykonanie, postup, příprava, príprava, priprema, priprava, postopek,
			приготовление, способ приготовления, пошаговый рецепт, инструкция, приготування, начин на приготвяне, elkészítés, elkészítése, így készítsd, mod de preparare, εκτέλεση, οδηγίες,
			hazırlanışı, yapılışı, nasıl yapılır, cara membuat, langkah, cách làm, 作り方, 手順, 做法, 步骤, 步驟, 作法, 만드는 법, 조리순서, วิธีทำ, אופן ההכנה, אופן הכנה, طريقة التحضير, طرز تهیه, विधि`,
		Other: `notes, note, tips, tip, nutrition, nutritional, nutrients, per serving, equipment, tools, utensils, comments, comment, reviews, related, share, tags, video, storage,
			variation, variations, leave a, you may also, you might also, more recipes, rate this, did you make, faq, faqs, newsletter, subscribe, allergens, categories, posted in, filed under,
			nährwerte, nährwert, pro portion, tipp, tipps, kommentare, utensilien, zubehör, notizen, voedingswaarde, voedingswaarden, reacties, keukengerei, notities,
			ustensiles, matériel, conseils, conseil, astuce, astuces, commentaires, valeurs nutritionnelles, consigli, consiglio, conservazione, commenti, strumenti, valori nutrizionali,
			notas, consejos, comentarios, utensilios, información nutricional, dicas, comentários, utensílios, informação nutricional, näringsvärde, næringsindhold, næringsinnhold, kommentarer,
			wartości odżywcze, komentarze, komentáře, nutriční, комментарии, пищевая ценность, совет, tápérték, hozzászólások, σχόλια, yorumlar, 小贴士, ポイント, コツ`,
		Control: `metric, imperial, us, us customary, us customary metric, us metric, metric us, metric imperial, imperial metric, us units, metric units, units, scale, x x, x x x,
			print, print recipe, save, save recipe, pin recipe, jump to recipe, cook mode, prevent your screen, keep screen, select all, deselect all, copy, copy ingredients,
			add to, add all, add ingredients, shop ingredients, get ingredients, buy ingredients, show more, read more, see more, view more,
			drucken, auf die einkaufsliste, zur einkaufsliste, voeg toe, imprimer, ajouter à, ajouter au, lire la suite, en lire plus,
			stampa, aggiungi alla, imprimir, añadir a la lista, adicionar à, lägg till i, skriv ut, udskriv, føj til, legg til, ` + adverts,
	})
})

const adverts = `advertisement, ad, sponsored, anzeige, werbung, advertentie, publicité, pubblicità, publicidad, publicidade, annons, annonce, annonse, reklama, реклама, hirdetés`

var captions = sync.OnceValue(func() map[string]Label {
	return table(map[Label]string{
		Yield: `serves, servings, serving, yield, yields, makes, portions, portion, people, persons, feeds, portionen, personen, ergibt, porties, personnes, pers, parts,
			porzioni, persone, dosi, porciones, raciones, personas, comensales, porções, pessoas, doses, rendimento, rende, portioner, port, personer, porsjoner, antal, annosta,
			porcje, porcji, porcja, osoby, osób, porce, porcí, porcie, порций, порции, порції, adag, főre, porții, μερίδες, kişilik, porsi, 人分, 人前, 人份, 인분, מנות`,
		PrepTime: `prep, preparation, preparing, active, hands on, vorbereitung, vorbereitungszeit, arbeitszeit, zubereitungszeit, zubereitung, voorbereiding, voorbereidingstijd,
			préparation, preparazione, preparación, preparo, preparação, förberedelse, arbejdstid, forberedelse, przygotowanie, przygotowania, příprava, přípravy, подготовка,
			előkészítés, προετοιμασία, hazırlama, hazırlık`,
		CookTime: `cook, cooking, cooks, bake, baking, kochzeit, backzeit, garzeit, kooktijd, oventijd, baktijd, cuisson, cottura, cocción, cozimento, cozedura, koktid, tilberedningstid,
			gotowanie, pieczenie, pieczenia, vaření, sütés, főzés, ψήσιμο, pişirme`,
		TotalTime: `total, ready in, takes, gesamtzeit, gesamt, fertig in, totale, totaal, i alt, totalt, całkowity, celkem, celkový, общее, összesen, συνολικός, toplam`,
		AnyTime:   `time, zeit, dauer, tijd, bereidingstijd, temps, tempo, tiempo, tid, aika, czas, čas, doba, время, idő, timp, χρόνος, süre, 調理時間, 時間, 时间, 시간`,
	})
})

// maxLabel is the length in bytes past which a line is not read for labels.
const maxLabel = 160

// Heading returns what a line announces if it is a heading, or 0. It is exact
// if the line says nothing more.
func Heading(line string) (label Label, exact bool) {
	if len(line) > maxLabel {
		return 0, false
	}
	key := Key(line)
	if label = headings()[key]; label != 0 {
		return label, true
	}
	if first, _ := utf8.DecodeRuneInString(key); isUnspaced(first) {
		for _, word := range [...]string{"材料", "用料", "食材", "作り方", "做法", "步骤"} {
			if strings.Contains(key, word) && Length(key) <= 10 {
				return headings()[word], false
			}
		}
	}
	if label = leadingPhrase(headings(), key); label != 0 {
		return label, false
	}
	// "Recipe notes", "Leek soup ingredients"
	for rest, more := key, true; more && label == 0; {
		_, rest, more = strings.Cut(rest, " ")
		label = headings()[rest]
	}
	if label == Control {
		return 0, false
	}
	return label, false
}

// leadingPhrase returns the label of the longest phrase with which key starts.
func leadingPhrase(labels map[string]Label, key string) (label Label) {
	for i, words := 0, 0; i <= len(key) && words < 5; i++ {
		if i == len(key) || key[i] == ' ' {
			if words++; labels[key[:i]] != 0 {
				label = labels[key[:i]]
			}
		}
	}
	return label
}

// Caption returns the fact that a short text names: [Yield], one of the times, or 0.
func Caption(text string) (label Label) {
	if len(text) > maxLabel {
		return 0
	}
	for key := Key(text); key != ""; _, key, _ = strings.Cut(key, " ") {
		if found := leadingPhrase(captions(), key); found != 0 && (label == 0 || label == AnyTime || found == TotalTime) {
			label = found
		}
	}
	return label
}

var bylines = set(`by, recipe by, written by, posted by, created by, author, recipe from, von, rezept von, autor, autorin, door, recept van, auteur,
	par, recette de, ricetta di, autore, por, receta de, receita de, recept av, opskrift af, автор, szerző`)

// CutByline returns the name in "By Ada Lee" or "Author: Ada Lee". If the line
// does not start with such words, it returns it whole, and false.
func CutByline(line string) (name string, found bool) {
	for i, words := 0, 0; i < len(line) && words < 2; i++ {
		if line[i] != ' ' {
			continue
		}
		if words++; bylines()[Key(line[:i])] {
			return strings.TrimLeft(line[i:], " :"), true
		}
	}
	return line, false
}

var buyButtons = set(`add to cart, add to basket, add to bag, add to trolley, buy now, in den warenkorb, in winkelwagen, ajouter au panier,
	aggiungi al carrello, añadir al carrito, añadir a la cesta, adicionar ao carrinho, lägg i varukorgen, do koszyka, в корзину`)

// IsBuyButton reports whether a line is the words on a shop's button.
func IsBuyButton(line string) bool { return len(line) <= 40 && buyButtons()[Key(line)] }

// IsAdvert reports whether a line is the word that marks an advert.
func IsAdvert(line string) bool { return len(line) <= 40 && advertWords()[Key(line)] }

var advertWords = set(adverts)

var seasonings = set(`salt, sea salt, pepper, black pepper, salt and pepper, salt pepper, oil, olive oil`)

// IsSeasoning reports whether a line is just a food that recipes name without an amount.
func IsSeasoning(line string) bool { return len(line) <= 40 && seasonings()[Key(line)] }

const recipesWords = `recipes, rezepte, recepten, recettes, ricette, recetas, receitas, opskrifter, oppskrifter, przepisy, recepty, рецепты`

var (
	recipeWords = set(`recipe, rezept, recept, recette, ricetta, receta, receita, opskrift, oppskrift, przepis, рецепт, ` + recipesWords)
	manyRecipes = set(recipesWords)
)

// IsRecipeWord reports whether a line is just "Recipe" or "Recipes".
func IsRecipeWord(line string) bool { return len(line) <= 40 && recipeWords()[Key(line)] }

// IsRoundUp reports whether a heading is like "10 best soups" or "Soup recipes".
func IsRoundUp(heading string) bool {
	if n, rest := CutNumber(heading); n >= 2 && strings.HasPrefix(rest, " ") && !MentionsTime(heading) {
		return true
	}
	for word := range Words(heading) {
		if manyRecipes()[word] {
			return true
		}
	}
	return false
}
