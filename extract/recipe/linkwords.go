package recipe

import (
	"strings"
	"sync"
)

// A linkWordKind is a set of the things that a word in a link can be.
type linkWordKind uint32

const (
	recipeWord     linkWordKind = 1 << iota // "recipe"
	recipesWord                             // "recipes"
	foodWord                                // a dish, an ingredient or a way of cooking
	stapleWord                              // food that sites also name categories after
	courseWord                              // a course, diet, cuisine or occasion
	fillerWord                              // carries no meaning of its own
	offTopicWord                            // names an article or a page about the site
	smallPrintWord                          // names a page that leads to no recipe
	pageWord                                // comes before a page's number
	listDir                                 // a whole segment: lists follow
	offTopicDir                             // a whole segment: no recipes follow
	trapDir                                 // a whole segment: never requested
	trapKey                                 // a query key: never requested
	trapValue                               // a query value: never requested
	idKey                                   // a query key that names one page
	pageExtension
	fileExtension
)

// kindOfLinkWord looks up a lower-case word.
func kindOfLinkWord(word string) linkWordKind { return linkLexicon()[word] }

// kindOfCompound looks up the end of a long word. German, Dutch and the Nordic
// languages write a dish's name as one word, and its last part says what it is.
func kindOfCompound(word string) linkWordKind {
	const shortestHead, shortestTail, longestTail = 4, 4, 12
	for i := max(shortestHead, len(word)-longestTail); i <= len(word)-shortestTail; i++ {
		switch kind := kindOfLinkWord(word[i:]); {
		case kind&(recipeWord|recipesWord) != 0:
			return kind
		case kind&(foodWord|stapleWord) != 0:
			return foodWord
		}
	}
	return 0
}

var linkLexicon = sync.OnceValue(func() map[string]linkWordKind {
	lexicon := make(map[string]linkWordKind, 2500)
	for kind, words := range linkWordLists {
		for word := range strings.FieldsSeq(words) {
			lexicon[word] |= kind
		}
	}
	// The plural of a dish is food too, and alone it names a category.
	for word := range strings.FieldsSeq(linkWordLists[foodWord] + " " + linkWordLists[stapleWord]) {
		for _, plural := range []string{word + "s", word + "es"} {
			if lexicon[plural] == 0 {
				lexicon[plural] = stapleWord
			}
		}
	}
	return lexicon
})

var linkWordLists = map[linkWordKind]string{
	recipeWord: `recipe rezept recette ricetta receta receita recept recepta reteta resep resepti oppskrift opskrift
		przepis tarif tarifi retsept рецепт συνταγή レシピ`,

	recipesWord: `recipes rezepte rezeptideen recettes ricette recetas receitas recepten recepty receptek recepti receptes
		retete reseptit oppskrifter opskrifter przepisy tarifler tarifleri рецепты συνταγές`,

	stapleWord: `chicken beef pork lamb turkey fish seafood salmon shrimp meat poultry egg tofu pasta rice noodle soup stew
		salad bread cake cookie pie pizza sauce dressing dip sandwich burger casserole muffin cupcake brownie bar tart pastry
		cocktail smoothie chocolate cheese vegetable veggie fruit bean potato wrap candy
		fleisch fisch gemuese kuchen torten suppe suppen salat salate brot nudeln poulet viande poisson soupe salade gateau
		pollo carne pesce pescado peixe zuppe insalate torte sopa ensalada kip vis vlees soep taart`,

	foodWord: `almond apple apricot artichoke asparagus aubergine avocado bacon bagel baked balsamic banana barley basil beet
		berry biryani biscotti biscuit bisque bite blackberry blondie blueberry bolognese bourbon bowl braised brine brioche
		brisket broccoli broth brulee bruschetta brussels bun bundt burrito butter buttercream buttermilk butternut cabbage
		caesar cajun candied caramel caramelized carbonara cardamom carrot cashew cauliflower celery ceviche cheddar
		cheesecake cheesy cherry chewy chia chickpea chili chilli chimichurri chip chipotle chop chorizo chowder chutney cider
		cilantro cinnamon citrus clam cobbler cocoa coconut cod coffee coleslaw compote corn cornbread courgette couscous crab
		cracker cranberry cream creamy crepe crisp crispy croissant crumble crunchy crust crusted cucumber cumin curd curry
		custard cutlet dal dahl dhal dill donut dough doughnut duck dumpling eggplant empanada enchilada espresso fajita
		falafel fennel feta fettuccine fig fillet flan flatbread fluffy focaccia fried fries frittata fritter frosting fry
		fudge fudgy galette ganache garlic gazpacho ginger gingerbread glaze glazed gnocchi goulash granola gratin gravy
		grilled guacamole gumbo halloumi ham harissa hash hazelnut herb homemade honey hummus icing jalapeno jam jambalaya
		jelly juice kale kebab kimchi korma lasagna lasagne latte leek lemon lemonade lentil lime linguine loaf lobster mac
		macaron macaroni macaroon mango maple margarita marinade marinara marinated marmalade marshmallow martini masala mash
		mashed matcha meatball meatloaf meringue milk minestrone mint miso mojito mousse mozzarella mushroom mussel mustard
		naan nacho nut nutella oat oatmeal olive omelet omelette onion orange oreo orzo paella pancake paneer paprika
		parmesan parsnip pea peach peanut pear pecan penne pepper peppermint pesto pickle pickled pilaf pineapple pistachio
		pita plum poached polenta pomegranate popcorn porridge prawn pretzel prosciutto pudding pulled pumpkin punch puree
		quesadilla quiche quinoa radish ragu raisin ramen ranch raspberry ratatouille ravioli relish rhubarb rib ribeye
		ricotta risotto roast roasted roll rosemary rub rum sage salsa salted sangria sausage sauteed scallop scone scrambled
		seared sesame shakshuka shallot shortbread shortcake skewer skillet slaw slider smoked smoky sorbet souffle sourdough
		soy spaghetti spice spiced spicy spinach sprout squash sriracha steak steamed sticky strawberry stroganoff stuffed
		stuffing sushi syrup taco tagine tahini tea tempeh tenderloin teriyaki thigh thyme tikka tiramisu toast toffee tomato
		tortellini tortilla trifle trout truffle tuna turmeric tzatziki vanilla veal venison vinaigrette waffle walnut
		watermelon whipped wing yogurt yoghurt zucchini
		apfel apfelkuchen auflauf eintopf gulasch haehnchen kaese kartoffel kartoffeln kartoffelsalat knoedel kuerbis linsen
		nudelsalat pfanne pfannkuchen quark sahne schnitzel schoko sosse speck spinat tomaten zitronen
		agneau amande aubergines boeuf champignon chocolat citron courgettes creme epinard fraise fromage lardon oeuf poireau
		pomme porc saumon tarte tomate veloute
		agnello biscotti cioccolato crema crostata forno funghi insalata limone melanzane miele patate pomodoro pomodorini
		polpette ripieni salmone sugo tonno torta zucca zucchine zuppa
		ajo arroz atun bacalao bacalhau batata bizcocho bolo calabaza cerdo frango horno huevo leche leite limon manzana
		molho patata queijo queso tarta
		aardappel appel gehakt kaas ovenschotel pompoen spinazie zalm kylling kyckling kage kager kake kaka laks lax potatis soppa`,

	courseWord: `appetizer appetizers starter starters breakfast breakfasts brunch lunch lunches dinner dinners supper dessert
		desserts snack snacks side sides main mains entree entrees dish dishes course courses meal meals drink drinks beverage
		beverages sweet sweets savory savoury treats condiments seasonings baking grilling bbq cooking canning preserving food
		foods ingredient ingredients cuisine cuisines method methods diet diets dietary special occasion occasions category
		categories collection collections index archive archives browse all latest new popular favorite favorites favourites
		top trending featured ideas easy quick simple healthy budget family kid kids friendly weeknight comfort minute minutes
		vegan vegetarian paleo keto gluten dairy grain sugar free low high carb calorie protein plant based slow cooker
		crockpot crock instant pot air fryer pressure one pan sheet prep freezer ahead bake no holiday holidays season
		seasons seasonal spring summer fall autumn winter christmas thanksgiving easter halloween valentines patricks mothers
		fathers day party game american asian chinese french greek indian italian japanese korean mediterranean mexican middle
		eastern spanish thai vietnamese
		vorspeisen hauptgerichte hauptspeisen beilagen nachtisch fruehstueck getraenke backen kochen vegetarisch
		vegetarische vegane schnelle weihnachten ostern plat plats boissons aperitif noel antipasti primi secondi piatti
		contorni dolci bevande natale postres entrantes bebidas sobremesas ontbijt voorgerechten hoofdgerechten bijgerechten
		nagerechten gerechten middag frokost`,

	fillerWord: `the an and or with of in on for to by from my our your me us at is it this that more read get view see here
		go continue reading mit und der die das von fuer für aus et de du des la le les au aux en con al alla di del della
		el los las com da do met van het een med og och på`,

	offTopicWord: `review reviews giveaway guide guides tips tricks travel trip news podcast episode video videos interview
		announcement gift gifts cookbook cookbooks book books shop store shopping sale deals products equipment tools gear
		kitchen plan plans planner menu roundup recap ways things why what when where which can does should vs versus
		substitute substitutes benefits lifestyle life fashion beauty garden gardening health wellness blog article articles
		story stories events classes community forum app magazine magazin resources basics home start team work partner
		services service membership club challenge program contest contests sweepstakes inspiration tipps conseils`,

	smallPrintWord: `about contact privacy policy policies terms conditions disclaimer disclosure disclosures accessibility
		statement copyright legal imprint dmca gdpr ccpa consent preferences advertise advertising affiliate careers jobs
		press faq faqs help subscribe subscription unsubscribe newsletter newsletters donate shipping returns guidelines
		impressum datenschutz datenschutzerklaerung agb nutzungsbedingungen kontakt ueber karriere mentions legales
		confidentialite cgu cgv propos contatti contacto contato privacidad privacidade aviso voorwaarden privacybeleid
		personvern`,

	pageWord: `page paged pg pagina seite side sida strona offset start`,

	listDir: `category categories cat collection collections course courses cuisine cuisines diet diets dietary occasion
		occasions ingredient ingredients method methods cooking-method meal-type season seasons seasonal holiday holidays
		topic topics theme themes type author authors recipe-category recipe_category recipe-index recipe-type kategorie
		kategorien kategori categorie categoria categorias thema themen tema`,

	offTopicDir: `shop store product products product-category pages policies news sport sports travel video videos podcast
		podcasts forum forums community book books cookbook cookbooks about about-us help support user users profile members
		event events jobs careers press legal reviews guides lifestyle fashion beauty produkte produits prodotti productos`,

	trapDir: `tag tags tagged label labels keyword keywords recipe-tag recipe_tag product-tag schlagwort etiqueta etiquette
		search search-results recipe-search suche recherche buscar busca cerca ricerca zoeken
		calendar calendars kalender calendrier calendario
		cart shopping-cart basket checkout add-to-cart wishlist warenkorb panier carrello carrito winkelwagen
		login log-in signin sign-in signup sign-up logout log-out signout register account my-account auth oauth wp-login
		log_in log_out sign_in sign_up sign_out sign-out forgot-password lost-password reset-password
		wp-admin wp-json wp-content xmlrpc cdn-cgi admin api anmelden connexion
		reply comment comments trackback share email-protection attachment embed
		print print-recipe printrecipe wprm_print easyrecipe-print drucken imprimer amp feed rss atom`,

	trapKey: `s q query search searchterm keyword keywords tag tags replytocom reply replyto reply_to comment showcomment
		share like_comment print wprm_print amp feed add-to-cart add_to_cart add_to_wishlist remove_item _wpnonce action
		redirect redirect_to return_url returnurl m date day month year week calendar ical tribe-bar-date eventdisplay
		sort sortby sort_by order orderby attachment_id`,

	trapValue: `print printable amp rss rss2 atom pdf`,

	idKey: `p id rid post post_id recipe_id recipeid slug`,

	pageExtension: `.html .htm .shtml .php .asp .aspx .jsp .cfm`,

	fileExtension: `.jpg .jpeg .png .gif .webp .avif .svg .ico .bmp .tif .tiff .heic .pdf .doc .docx .xls .xlsx .ppt .pptx
		.epub .csv .txt .ics .zip .gz .rar .exe .dmg .apk .mp3 .m4a .wav .mp4 .m4v .mov .webm .css .js .json .xml .rss .atom
		.woff .woff2 .ttf .otf .eot .tar .tgz .bz2 .xz .7z .iso .bin .msi .rtf .odt .ods .mobi .avi .mkv .wmv .ogg .flac`,
}
