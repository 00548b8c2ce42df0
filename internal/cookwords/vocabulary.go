package cookwords

import "sync"

// The lists run through the languages in roughly this order: English, German,
// Dutch, French, Italian, Spanish, Portuguese, the Nordic and Baltic languages,
// the Slavic ones, Hungarian, Romanian, Greek, Turkish, and those of Asia.

const weights = `g, gr, gm, gms, grs, gram, grams, gramme, grammes, kg, kgs, kilo, kilos, kilogram, kilograms, ml, mls, cl, dl, l, lt, ltr, litre,
	litres, liter, liters, millilitre, millilitres, milliliter, milliliters, cc, oz, ounce, ounces, lb, lbs, pound, pounds, pint,
	pints, quart, quarts, qt, gramm, grammi, litro, litri, gramos, litros, gramas, dag, gramów, mililitrów, г, гр, кг, мл, л, dkg, γρ,
	γραμμάρια, κιλό, 克, 毫升, กรัม, גרם, غرام, جرام, ग्राम`

const spoons = `cup, cups, c, t, tsp, tsps, tbsp, tbsps, tbs, tbl, tblsp, tb, ts, teaspoon, teaspoons, tablespoon, tablespoons, dessertspoon, dsp,
	clove, cloves, pinch, pinches, dash, dashes, sprig, sprigs, bunch, bunches, handful, handfuls, knob, el, tl, esslöffel, teelöffel,
	prise, prisen, msp, bund, tasse, tassen, becher, päckchen, pck, zehe, zehen, handvoll, eetlepel, eetlepels, theelepel, theelepels,
	kl, snuf, snufje, teen, teentje, teentjes, tenen, bosje, takje, takjes, cuillère, cuillères, cuillerée, cuillerées, cuil, cs, càs,
	càc, cas, cac, pincée, pincées, gousse, gousses, botte, brin, brins, tasses, cucchiaio, cucchiai, cucchiaino, cucchiaini, pizzico,
	spicchio, spicchi, bicchiere, rametto, ciuffo, bustina, cucharada, cucharadas, cucharadita, cucharaditas, cda, cdas, cdta, cdita,
	taza, tazas, pizca, diente, dientes, vaso, colher, colheres, xícara, xícaras, chávena, chávenas, pitada, dente, dentes, copo,
	copos, msk, tsk, krm, spsk, ss, nypa, nip, knivspids, fed, fedd, klyfta, klyftor, rkl, šaukštai, šaukštas, łyżka, łyżki, łyżek,
	łyżeczka, łyżeczki, szklanka, szklanki, szczypta, ząbek, ząbki, lžíce, lžic, lžička, lžičky, hrnek, hrnky, špetka, stroužek,
	stroužky, pl, čl, lyžica, lyžice, lyžička, žlica, žlice, žličica, žlička, kašika, kašike, ст, ч, стакан, стакана, ложка, ложки,
	щепотка, зубчик, зубчика, склянка, mk, ek, tk, kk, evőkanál, teáskanál, kávéskanál, csipet, gerezd, bögre, csokor, lingură,
	linguri, linguriță, lingurițe, cană, căței, κ, φλ, φλιτζάνι, κουταλιά, κουταλιές, κουταλάκι, πρέζα, σκελίδες, kaşığı, kaşık,
	bardağı, bardak, tutam, diş, demet, sdm, sdt, siung, muỗng, thìa, 勺, 汤匙, 茶匙, 大匙, 小匙, 杯, 큰술, 작은술, 컵, ถ้วย, כוס, כוסות, כף, כפות,
	כפית, كوب, ملعقة, कप, चम्मच`

const pieces = `piece, pieces, pc, pcs, slice, slices, can, cans, tin, tins, jar, pack, packs, packet, package, pkg, bag, bottle, stick, sticks,
	stalk, stalks, head, heads, sheet, sheets, large, medium, small, whole, each, unit, units, item, items, es, n, er, inch, cm,
	stück, stk, dose, dosen, packung, scheibe, scheiben, glas, stange, stangen, zweig, zweige, stiele, stuk, stuks, blik, plakjes, zakje,
	pièce, pièces, tranche, tranches, sachet, sachets, boîte, pot, verre, pz, fette, fetta, foglie, unidad, unidades, ud, uds, lata, latas, sobre, unidade, unid, un,
	st, burk, förp, paket, pk, pakke, boks, dåse, kpl, prk, pkt, vnt, szt, sztuka, sztuki, sztuk, opakowanie, pęczek, ks, kus, kusy, balení, kom, шт, бр,
	db, fej, szál, csomag, rúd, szelet, buc, τεμ, adet, buah, butir, 個, 本, 枚, 片, 个, 根, 只, 块, 颗, 개`

const numberWords = `one, two, three, four, five, six, half, quarter, ein, eine, zwei, drei, een, twee, une, deux, trois, uno, una, due, tre, mezzo,
	dos, tres, medio, um, uma, dois, duas, meia, yarım, fél, pół`

const vagueAmounts = `qb, qs, etwas, ízlés, 適量, 少々, 適宜, 适量, 少许, 少許, 약간, secukupnya`

const fillers = `to, or, x, ca, approx, about, fl, heaped, level, of, bis, gestr, geh, tot, til, à, a, s, de, env, soupe, circa, q, b, sopa, yemek, çay, tatlı, su, σ, γ`

const staples = `salt, pepper, sugar, oil, butter, flour, egg, eggs, water, milk, cream, onion, onions, garlic, lemon, lime, vinegar, cheese,
	tomato, tomatoes, chicken, rice, juice, sauce, syrup, honey, vanilla, chocolate, parsley, potatoes, beef, pork, yeast, ice, gin, rum, vodka, ginger,
	salz, pfeffer, zucker, öl, olivenöl, mehl, ei, eier, wasser, milch, sahne, zwiebel, zwiebeln, knoblauch, zitrone,
	zout, peper, suiker, olie, olijfolie, boter, bloem, eieren, melk, ui, uien, knoflook,
	sel, poivre, sucre, huile, beurre, farine, oeuf, oeufs, œuf, œufs, eau, lait, crème, oignon, oignons, ail, citron,
	sale, pepe, zucchero, olio, burro, farina, uova, uovo, acqua, latte, cipolla, aglio, limone,
	sal, pimienta, azúcar, aceite, mantequilla, harina, huevo, huevos, agua, leche, cebolla, ajo, limón,
	pimenta, açúcar, azeite, óleo, manteiga, farinha, ovo, ovos, água, leite, cebola, alho,
	peppar, peber, socker, sukker, olja, olje, olivolja, smör, smør, mjöl, vetemjöl, mel, hvedemel, hvetemel, ägg, æg, vatten, vand, vann, mjölk, mælk, lök, løg, løk, vitlök, hvidløg,
	suolaa, sokeria, voita, vettä, maitoa, öljyä, druska, druskos,
	sól, soli, pieprz, cukier, cukru, olej, oleju, masło, masła, mąka, mąki, jajka, jajko, woda, wody, mleko, mleka, cebula, czosnku,
	sůl, soľ, pepř, cukr, máslo, másla, mouka, mouky, múky, vejce, voda, vody, mléko, mléka, cibule, česneku, sol, šećera, ulja, brašna, jaja,
	соль, соли, сіль, сол, перец, сахар, сахара, цукор, масло, масла, мука, муки, яйца, яйцо, вода, воды, молоко, молока, лук, чеснок,
	só, bors, cukor, olaj, vaj, liszt, tojás, víz, tej, hagyma, vöröshagyma, fokhagyma, sare, piper, zahăr, ulei, unt, făină, ouă, lapte, ceapă, usturoi,
	αλάτι, πιπέρι, ζάχαρη, ελαιόλαδο, βούτυρο, αλεύρι, αυγά, νερό, γάλα, tuz, karabiber, şeker, yağ, zeytinyağı, tereyağı, yumurta, süt, soğan,
	garam, gula, minyak, bawang, telur, muối, đường, 소금, 설탕, 간장, 마늘, 물, เกลือ, น้ำตาล, מלח, סוכר, שמן, קמח, ملح, سكر, زيت, नमक, तेल`

const nutrients = `calories, calorie, kcal, kj, cal, fat, fats, saturates, saturated, carbs, carb, carbohydrate, carbohydrates, protein, proteins, fibre, fiber,
	sodium, cholesterol, sugars, potassium, calcium, vitamin, mg, mcg, energy, kalorien, fett, kohlenhydrate, eiweiß, eiweiss, ballaststoffe, energie,
	vetten, koolhydraten, eiwitten, vezels, lipides, glucides, protéines, fibres, grassi, carboidrati, proteine, grasas, carbohidratos, proteínas,
	calorías, calorias, gorduras, kolhydrater, kulhydrat, karbohydrater, fedt, białko, węglowodany, tłuszcze, bílkoviny, sacharidy, tuky,
	белки, жиры, углеводы, ккал, fehérje, szénhidrát, 炭水化物, 脂質, たんぱく質, タンパク質, 糖質, 塩分, カロリー, エネルギー, 蛋白质, 脂肪, 碳水化合物, 热量, 탄수화물, 단백질`

var unspacedAmounts = []string{"大さじ", "小さじ", "カップ", "適量", "少々", "适量", "少许", "少許", "汤匙", "茶匙", "大匙", "小匙", "ช้อน"}

// unspacedCounters are units, and the characters of words such as "about".
const unspacedCounters = "個本枚片个根只块颗束缶袋合丁房切株玉粒滴杯克勺匙張张條条瓣把包半分れかけと約约前後程度左右各"

const unspacedStaples = "塩盐鹽糖油卵蛋醤酱醬酒粉肉葱蔥姜蒜醋酢"

func set(list string) func() map[string]bool {
	return sync.OnceValue(func() map[string]bool { return table(map[bool]string{true: list}) })
}

var (
	stepWords    = set(`step, schritt, stap, étape, etape, passaggio, passo, paso, steg, trin, trinn, vaihe, krok, korak, шаг, крок, lépés, pasul, βήμα, adım, 步骤, 步驟`)
	groupOpeners = set(`for, für, voor, pour, per, para, till, til, för, для`)
	lastGroups   = set(`serve, garnish, finish, decorate, assemble`) // after "To"
	articles     = set(`the, den, die, das, de, het, le, la, les, l, il, lo, i, gli, el, los, las, o, a, os, as`)
)
