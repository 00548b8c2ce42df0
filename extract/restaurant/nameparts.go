package restaurant

import (
	"regexp"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/internal/site"
)

const (
	cuisines = `american italian mexican chinese japanese thai indian vietnamese korean french greek mediterranean spanish cajun southern
		caribbean jamaican cuban peruvian lebanese turkish ethiopian asian latin irish german hawaiian persian vegan vegetarian halal kosher
		tex_mex mexicano mexicana italiano italiana`
	eateries = `restaurant restaurants restaurante ristorante trattoria osteria pizzeria taqueria cantina bistro brasserie cafe caffe coffee
		bakery bar pub gastropub tavern grill grille diner deli eatery kitchen steakhouse smokehouse brewery brewing taproom saloon izakaya
		cuisine food pizza sushi bbq barbecue seafood tacos burgers ramen dining cocina comida creamery winery`
	pageNames = `private_dining private_events home homepage page main index welcome contact about menu menus location locations hours directions us our story gallery
		reservations order online ordering catering events official site website web untitled document null undefined default logo image icon header
		footer my blog wordpress visit find info faq inicio contacto skip content wix com mysite new png jpg svg`
)

var (
	// genericWords alone make a slogan or a page's name, not a restaurant's.
	genericWords = newLexicon(cuisines, eateries, pageNames, `the a an and in of at on near to for me best finest favorite premier top authentic fresh fine
		casual modern local family owned traditional classic great good delicious award winning breakfast brunch lunch dinner drinks
		happy hour dessert desserts appetizers salads entrees specials kids group banquet banquets
		cocktails wine beer craft live music handmade homemade pasta steaks sandwiches wings spirits wood fired neighborhood spot comfort takeout take out delivery downtown two three four five usa de y en`)
	foodNouns = newLexicon(eateries, `oyster_house crab_house steak_house ale_house alehouse chophouse brewpub buffet bakehouse bakeshop patisserie
		panaderia roasters dinette luncheonette delicatessen tea_room supper_club tap_house taphouse cucina creperie gelateria rotisserie`)
	nameFillers = newLexicon("the and restaurant restaurants llc inc co")
	ownerWords  = newLexicon("hospitality group holdings enterprises concepts management")
	hostWords   = newLexicon("hotel hotels resort casino")
	// platforms put their own name in the markup and the notice of the sites that they run.
	platforms   = newLexicon("slice toast wix squarespace weebly square godaddy popmenu bentobox menufy chownow doordash grubhub beyond_menu beyondmenu spothopper spoton")
	sloganWords = newLexicon("best near serving authentic voted located is are we your you our enjoy experience discover since in")

	separators = regexp.MustCompile(`\s*[|•·»«›—~]+\s*|(?:^|\s+)(?:[-–/>*]+|:{2,})(?:\s+|$)|:\s+|\s*[()]\s*`)
	greeting   = regexp.MustCompile(`(?i)^(?:welcome to|bienvenidos? a|contact|about|visit|home of|logo (?:of|for))\s+`)
	trailer    = regexp.MustCompile(`(?i)(?:[\s,]+(?:llc|l\.l\.c|inc|ltd|corp|logo(?: .*)?|` +
		`home ?page|home|menu|locations|online ordering|order online|official (?:web)?site|website)\.?|[\s!®™,*]+)+$`)
	notice      = regexp.MustCompile(`(?i)^(?:copyright|©|\(c\)|(?:19|20)\d\d\b|all rights reserved|by\b|[\s,.–-])+`)
	noticeSign  = regexp.MustCompile(`(?i)©|copyright`)
	noticeEnd   = regexp.MustCompile(`(?i)\s*(?:all rights|todos los|powered by|proudly|designed|website|site by|privacy|\b(?:19|20)\d\d\b|, |\.$).*`)
	sentenceEnd = regexp.MustCompile(`(\S{4})\. .*`)
	draftSite   = regexp.MustCompile(`(?i)^(?:my ?site|website|site)[ -]?\d*$`)
)

func nameWords(name string) []string {
	return slices.DeleteFunc(words(name), func(w string) bool { return nameFillers.entries[w] })
}

// domain returns the letters and digits of the host's name, without its ending.
func (p *page) domain() string {
	labels := strings.Split(site.Key(p.url), ".")
	return strings.Join(words(strings.Join(labels[:len(labels)-1], "")), "")
}

var domainTrimmings = regexp.MustCompile(`^(?:eatat|eat|dineat|visit)|(?:nyc|atx|atl|pdx|phx|nola|sf|dc|online|usa)$`)

// bareDomain takes from a domain what was added because the name alone was taken: a verb, the town, the state.
func bareDomain(domain string, locations []Location) string {
	if bare := domainTrimmings.ReplaceAllString(domain, ""); bare != domain {
		return bare
	}
	for _, l := range locations[:min(len(locations), 1)] {
		domain = strings.TrimSuffix(strings.TrimSuffix(domain, strings.ToLower(l.Region)), strings.Join(words(l.City), ""))
	}
	return domain
}

// echoes reports whether a domain holds one of the telling words.
func echoes(domain string, ws []string) bool {
	return slices.ContainsFunc(ws, func(w string) bool { return len(w) >= 4 && !genericWords.entries[w] && strings.Contains(domain, w) })
}

// owner returns the name in a copyright notice, which stands after the sign or else before it.
func owner(line string) string {
	at := 0
	if found := noticeSign.FindStringIndex(line); found != nil {
		at = found[0]
	}
	for _, text := range []string{notice.ReplaceAllString(line[at:], ""), line[:at]} {
		if name := separators.Split(sentenceEnd.ReplaceAllString(noticeEnd.ReplaceAllString(text, ""), "$1"), 2)[0]; strings.TrimSpace(name) != "" {
			return strings.TrimSuffix(name, ".")
		}
	}
	return ""
}

// logo returns the description of the first image that calls itself a logo.
// Failing that, it is the page's first image if that leads home, names an eatery or echoes the domain.
func (p *page) logo() (text string) {
	images := 0
	for e := range p.doc.Root().Descendants() {
		if e.Tag != "img" {
			continue
		}
		alt := e.Attr("alt")
		switch ws := words(head(alt, reach)); {
		case len(ws) == 0 || len(alt) > 3*reach || notLogos.in(ws):
		case strings.Contains(strings.ToLower(head(alt+" "+e.Attr("class")+" "+e.Parent.Attr("class")+" "+e.Attr("src"), 1000)), "logo"):
			return alt
		case images == 0 && (slices.Contains(homeLinks, e.Parent.Attr("href")) || len(ws) <= 5 && isCapitalised(alt) && (foodNouns.in(ws) || echoes(p.domain(), ws))):
			text = alt
		}
		if images++; images == 8 {
			break
		}
	}
	return text
}

var (
	homeLinks = []string{"/", "./", "index.html", "index.htm", "index.php", "/index.html"}
	// notLogos are in the name of a file, or in a badge of somebody else's.
	notLogos = newLexicon("png jpg jpeg gif facebook instagram twitter yelp tripadvisor doordash grubhub ubereats uber_eats opentable")
)

// isCapitalised reports whether no word of four letters or more is in lower case, as in a name and not in a sentence.
func isCapitalised(text string) bool {
	return !slices.ContainsFunc(strings.Fields(text), func(w string) bool { return len(w) >= 4 && w[0] >= 'a' && w[0] <= 'z' })
}

func isHostName(text string) bool {
	return !strings.Contains(text, " ") && (strings.HasPrefix(text, "www.") || strings.Contains(text, "://") ||
		slices.ContainsFunc([]string{".com", ".net", ".org", ".example"}, func(end string) bool { return strings.HasSuffix(strings.ToLower(text), end) }))
}
