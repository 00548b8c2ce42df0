package restaurant

import (
	"net/url"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/internal/address"
	"github.com/politefetch/politefetch/internal/site"
)

type linkKind int

const (
	ordering linkKind = iota
	reservations
	maps
	social
)

type link struct {
	kind linkKind
	url  string
}

func (l *Links) byKind() [4]*[]string {
	return [...]*[]string{ordering: &l.Ordering, reservations: &l.Reservations, maps: &l.Maps, social: &l.Social}
}

// services maps the domains of services that do one thing to that thing.
var services = func() map[string]linkKind {
	m := map[string]linkKind{}
	for kind, domains := range map[linkKind]string{
		ordering: `doordash.com order.online ubereats.com order.store grubhub.com seamless.com postmates.com trycaviar.com chownow.com
			slicelife.com menufy.com beyondmenu.com eatstreet.com delivery.com olo.com toast.site ritual.co eat24.com eat24hours.com
			orderstart.com bitesquad.com waitrapp.com favordelivery.com hungerrush.com foodbooking.com chinesemenuonline.com mealkeyway.com
			hrpos.heartland.us cloveronline.com orderspoon.com online.skytab.com meandu.app menustar.com foodtecsolutions.com
			ordering.app togoorder.com netwaiter.com revelup.online orderonlinemenu.com`,
		reservations: `opentable.com resy.com exploretock.com tock.com sevenrooms.com seatme.yelp.com yelpreservations.com tableagent.com
			tables.toasttab.com reserve.com resos.com eatapp.co tablein.com hostmeapp.com guestplan.com rezku.com tbdine.com`,
		maps: "maps.google.com maps.app.goo.gl maps.apple.com maps.apple mapquest.com mapq.st waze.com maps.yahoo.com openstreetmap.org",
		social: `facebook.com fb.com fb.me instagram.com instagr.am twitter.com x.com tiktok.com youtube.com pinterest.com linkedin.com
			threads.net threads.com snapchat.com bsky.app`,
	} {
		for domain := range strings.FieldsSeq(domains) {
			m[domain] = kind
		}
	}
	return m
}()

var (
	orderLabels = newLexicon(`order ordering pickup pick_up takeout take_out carryout carry_out to_go togo delivery ordena ordenar
		ordene pedir pedidos doordash grubhub uber_eats ubereats postmates`)
	tableLabels = newLexicon(`reservation reservations reserve book_a_table book_table book_your_table find_a_table book_now book_online
		reservar reserva reservas reservaciones opentable resy`)
	orderPaths = newLexicon("online_ordering order_online online_order s_order")
	mapLabels  = newLexicon("map maps directions")
	notPlaces  = newLexicon("review reviews contrib copyright terms")
	// otherErrands are what else the ordering and booking services offer.
	otherErrands = newLexicon(`gift gifts giftcard giftcards egift egiftcard egiftcards e_gift findcard certificate certificates loyalty reward
		rewards rewardssignup signup sign_up marketing newsletter subscribe join job jobs career careers apply hiring merch merchandise swag
		apparel catering cater waitlist wait_list private event events party parties tickets ticket status tracking track privacy terms legal
		login signin account donate feedback survey review reviews room rooms hotel stay nationwide shipping ship goldbelly cookbook powered
		platform wholesale amazon`)
	// otherServices take an "Order" or a "Book now" for something else than a meal: a party, a ticket, a bed, an app.
	otherServices = newLexicon(`tripleseat perfectvenue eventbrite ticketmaster ticketweb airbnb vrbo marriott hilton hyatt synxis
		apps_apple itunes_apple play_google`)
	// notProfiles are the first parts of paths that lead to a post, a share button or the network itself.
	notProfiles = newLexicon(`sharer share_php intent home dialog plugins tr p reel reels tv stories explore hashtag search watch embed shorts
		playlist pin sharearticle sharing events photo photos login policy policies privacy legal help about l story permalink groups i`)
	// templateAccounts are the profiles that site builders' templates link to until they are changed.
	templateAccounts = newLexicon(`wix wixstudio wix_com squarespace weebly godaddy wordpress wordpresscom wordpressdotcom shopify webflow
		getbento bentobox popmenu toasttab envato themeforest qodeinteractive elegantthemes elemntor elementor yourpage yourusername username`)
)

// service returns the kind of the service at a host or at a domain above it.
func service(host string) (linkKind, bool) {
	for rest, more := host, true; more; _, rest, more = strings.Cut(rest, ".") {
		if kind, ok := services[rest]; ok {
			return kind, true
		}
	}
	return 0, false
}

// classify tells what a link is for, by its address and its text.
func classify(link, text string) (linkKind, bool) {
	if len(link) > 4096 || !strings.HasPrefix(link, "http://") && !strings.HasPrefix(link, "https://") {
		return 0, false
	}
	u, err := url.Parse(link)
	if err != nil || u.Host == "" || isDownload(u) {
		return 0, false
	}
	host, path, label := site.Key(u), words(u.Path), words(head(text, shortLine))
	kind, known := service(host)
	somewhere := len(path) > 0 || u.RawQuery != ""
	switch {
	case known && kind == social:
		return social, isProfile(host, u)
	case known && kind == maps, host == "g.page", len(path) > 0 && path[0] == "maps" && (strings.HasPrefix(host, "google.") || host == "goo.gl" || host == "bing.com"):
		return maps, somewhere && !notPlaces.in(label) && !notPlaces.in(words(head(u.Path, 24))) && !strings.HasSuffix(u.Path, "/review")
	}
	subdomain, _, _ := strings.Cut(host, ".")
	if otherErrands.in(label) && (!orderLabels.in(label) && !tableLabels.in(label) || len(label) <= 4) || otherErrands.entries[subdomain] || isErrand(u.Path) ||
		!known && otherServices.in(strings.Split(host, ".")) {
		return 0, false
	}
	switch {
	case known && kind == reservations && orderLabels.in(label) && !tableLabels.in(label):
		return ordering, true
	case known:
		_, bare := services[host]
		return kind, somewhere || !bare
	case len(text) > shortLine:
		label = nil // a sentence that happens to have the word
	}
	switch {
	case tableLabels.in(label) && !slices.Contains(label[1:], "reserve"), hasPhrase(label, []string{"reserve", "a"}), hasPhrase(label, []string{"to", "reserve"}):
		return reservations, true
	case orderLabels.in(label):
		return ordering, !slices.Contains(label, "book")
	case len(address.Find(head(text, 2*reach), 1)) > 0 && (host == "g.co" || host == "goo.gl" || host == "share.google" || strings.HasPrefix(host, "google.")):
		return maps, true
	case mapLabels.in(label) && !slices.Contains(label, "site") && (len(label) <= 3 || slices.Contains(label, "directions")):
		return maps, true
	case subdomain == "reserve" || subdomain == "reservations" || host == "yelp.com" && len(path) > 1 && path[0] == "reservations":
		return reservations, true
	}
	return ordering, subdomain == "order" || subdomain == "ordering" || subdomain == "orders" ||
		host == "toasttab.com" && len(path) > 0 || orderPaths.in(path)
}

// isErrand reports whether a part of a path, taken whole, is about gift cards, jobs or the like.
func isErrand(path string) bool {
	for part := range strings.SplitSeq(path, "/") {
		if ws := words(part); len(ws) > 0 && otherErrands.at(ws) != "" && (len(ws) == 1 || len(ws) <= 3 && (strings.Contains(part, "gift") || otherErrands.covers(ws))) {
			return true
		}
	}
	return false
}

func isProfile(host string, u *url.URL) bool {
	path := u.Path
	if old, ok := strings.CutPrefix(u.Fragment, "!"); ok {
		path = old
	}
	parts := strings.Split(strings.Trim(strings.ToLower(path), "/"), "/")
	first := strings.TrimSuffix(parts[0], ".php")
	switch {
	case first == "p" && strings.HasSuffix(host, "facebook.com"):
		return len(parts) == 2 // a page that has no user name
	case first == "" || notProfiles.entries[first] || templateAccounts.covers(words(parts[len(parts)-1])):
		return false
	case first == "share":
		return len(parts) == 2 && host == "facebook.com"
	case strings.HasSuffix(host, "youtube.com"):
		return first != "results" && first != "live" && first != "v"
	case strings.HasPrefix(host, "l.") || strings.HasPrefix(host, "developers.") || strings.HasPrefix(host, "help."):
		return false
	}
	// "/juniper/photos" is a tab of the profile, and "/juniper/photos/1" one picture.
	return !slices.ContainsFunc(parts[1:max(1, len(parts)-1)], func(part string) bool {
		return part == "status" || part == "posts" || part == "photos" || part == "videos" || part == "video" || part == "p" || part == "reel"
	})
}

// linkKey is the same for two links that differ only in spelling or in tracking parameters.
func linkKey(kind linkKind, link string) string {
	u, err := url.Parse(link)
	if err != nil {
		return link
	}
	query := u.Query()
	for name := range query {
		if strings.HasPrefix(name, "utm_") || name == "fbclid" || name == "gclid" || kind == social && name != "id" {
			delete(query, name)
		}
	}
	return strings.TrimPrefix(site.Key(u), "m.") + strings.ToLower(strings.TrimRight(u.Path, "/")) + "?" + query.Encode()
}

// collectLinks takes the links that a visitor can follow. Those of the markup
// stand in only for a kind of which the pages show none.
func (s *survey) collectLinks(r *Restaurant) {
	lists := r.Links.byKind()
	seen := map[string]bool{}
	add := func(l link, source Source) {
		if key := linkKey(l.kind, l.url); !seen[key] && len(*lists[l.kind]) < maxFinds {
			seen[key], r.Sources[l.url] = true, source
			*lists[l.kind] = append(*lists[l.kind], l.url)
		}
	}
	markup := func(take func(business, link) bool) {
		for _, p := range s.pages {
			for _, b := range p.businesses {
				for _, l := range b.links {
					if take(b, l) {
						add(l, b.source)
					}
				}
			}
		}
	}
	markup(func(b business, _ link) bool { return b.kind == usersOwn })
	for _, p := range s.pages {
		own := p.url.Scheme + "://" + p.url.Host + "/"
		for _, l := range linksOf(p.doc) {
			// Most links stay on the site, and only their text can make them of interest.
			if strings.HasPrefix(l.URL, own) && (len(l.Text) > shortLine || strings.Contains(l.URL, "#") || !errandLabels.in(words(l.Text))) {
				continue
			}
			if kind, ok := classify(l.URL, l.Text); ok && (kind != social || !p.isMention(l.Element, l.URL, r.Name)) {
				add(link{kind, l.URL}, p.source(textStrategy))
			}
		}
	}
	var shown [4]bool
	for kind, list := range lists {
		shown[kind] = len(*list) > 0
	}
	markup(func(_ business, l link) bool { return !shown[l.kind] })
}

var (
	errandLabels = newLexicon("order ordering reservation reservations reserve book")
	networks     = newLexicon("facebook instagram twitter tiktok youtube our page")
)

// isMention reports whether a link to a profile is somebody else's: one in a
// credit or in running text, which has nothing of the restaurant's name.
func (p *page) isMention(e *extract.Element, profile, name string) bool {
	if label := words(head(e.Text(), shortLine)); networks.covers(label) && !isCredit(words(head(p.line(p.lineOf(e)), shortLine))) || len(label) == 0 {
		return false
	}
	ws := words(head(p.line(p.lineOf(e)), 4*reach))
	inProse := e.Parent.Tag == "p" && len(ws) > 12 && !slices.Contains(ws, "follow") && !slices.Contains(ws, "us")
	if !inProse && (len(ws) > 12 || !isCredit(ws)) {
		return false
	}
	handle := strings.Join(words(profile), "")
	return !slices.ContainsFunc(nameWords(name), func(w string) bool { return len(w) > 3 && strings.Contains(handle, w) })
}
