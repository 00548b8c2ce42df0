package wall

import (
	"bytes"
	"net/http"
	"net/url"
	"path"
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"

	"github.com/politefetch/politefetch/internal/htmlscan"
)

// Login reports whether a response asks for signing in or paying in place of
// the page, and why it seems so. The response came from u, after one or more
// redirects if redirected is set.
func Login(status int, u *url.URL, redirected bool, body []byte) (why string, ok bool) {
	switch status {
	case http.StatusUnauthorized:
		return "the site asks for a user name and password", true
	case http.StatusPaymentRequired:
		return "the site asks for payment", true
	}
	if status >= http.StatusMultipleChoices && status != http.StatusForbidden {
		return "", false
	}
	atLogin := u != nil && LoginURL(u)
	if !atLogin && !mayBeLogin(body) || holdsRecipe(body) {
		return "", false
	}
	form := surveyForm(body)
	switch {
	case atLogin && redirected && (form.password || form.words < littleText):
		// The form may ask for the name first, or be drawn by a script.
		return "the link leads to a sign-in page", true
	case form.password && (atLogin || form.announced) && form.words < littleText,
		form.passwordInContent && form.words < nextToNothing && form.items == 0:
		return "the page holds little but a sign-in form", true
	}
	return "", false
}

// nextToNothing is how many words may stand beside a form that nothing calls a sign-in form.
const nextToNothing = 25

var password = htmlscan.NewFinder("password")

// mayBeLogin rules out most pages without reading them through.
func mayBeLogin(page []byte) bool {
	if len(page) <= smallPage {
		return password.Index(page) >= 0
	}
	for s := htmlscan.New(page[:smallPage]); s.Next() && s.Tag != atom.Body; {
		if inTitle(s) {
			return asksToSignIn(s.Bytes())
		}
	}
	return false
}

// A formSurvey describes a page with a view to its sign-in form.
type formSurvey struct {
	password          bool // there is a password field
	passwordInContent bool // and it is not in a header, footer, sidebar or dialog
	announced         bool // the title or the main heading asks to sign in
	words, items      int  // the words and list items outside those margins, less formWords
	formWords         int
}

func surveyForm(page []byte) (f formSurvey) {
	var margins, forms, headings int // how many are open
	for s := htmlscan.New(page); s.Next(); {
		switch s.Tag {
		case atom.Header, atom.Nav, atom.Footer, atom.Aside, atom.Dialog, atom.Template:
			margins = nest(margins, s)
		case atom.Form:
			forms = nest(forms, s)
		case atom.H1:
			headings = nest(headings, s)
		case atom.Li:
			if inTag(s) && margins == 0 {
				f.items++
			}
		case atom.Input:
			if inTag(s) && strings.EqualFold(s.Attrs().Value("type"), "password") {
				f.password, f.passwordInContent = true, f.passwordInContent || margins == 0
			}
		}
		if inTitle(s) || s.Kind == htmlscan.Text && headings > 0 && margins == 0 {
			f.announced = f.announced || asksToSignIn(s.Bytes())
		}
		// Some frameworks wrap the whole page in a form, so only a form's first few words are its own.
		if s.Kind == htmlscan.Text && margins == 0 {
			n := CountWords(s.Bytes())
			if forms > 0 {
				own := min(n, nextToNothing-f.formWords)
				f.formWords, n = f.formWords+own, n-own
			}
			f.words += n
		}
	}
	return f
}

// asksToSignIn reports whether a title or heading does.
func asksToSignIn(text []byte) bool {
	if bytes.HasPrefix(text, []byte("Protected: ")) { // WordPress
		return true
	}
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(string(text)), func(r rune) bool { return !unicode.IsLetter(r) }) {
		pair := previous + word
		if signInWord(word) || signInWord(pair) || pair == "membersonly" || pair == "passwordprotected" {
			return true
		}
		previous = word
	}
	return false
}

// LoginURL reports whether u looks like the address of a sign-in page. Only a
// whole path segment or host label counts: /login does, /login-cookies does not.
func LoginURL(u *url.URL) bool {
	if strings.Contains(u.RawQuery, "prompt=none") {
		return false // single sign-on that shows nothing, and sends the visitor straight back
	}
	if label, domain, _ := strings.Cut(u.Host, "."); strings.Contains(domain, ".") && signInWord(strings.ToLower(label)) {
		return true
	}
	p := strings.ToLower(strings.TrimSuffix(u.Path, "/"))
	for segment := range strings.SplitSeq(p, "/") {
		segment, _, _ = strings.Cut(segment, ";")
		if signInWord(strings.TrimSuffix(segment, path.Ext(segment))) {
			return true
		}
	}
	if p == "/password" || strings.HasSuffix(p, "/session/new") || strings.HasSuffix(p, "/sessions/new") {
		return true
	}
	// OAuth and OpenID Connect.
	return (strings.HasSuffix(p, "/authorize") || strings.HasSuffix(p, "/auth")) && strings.Contains(u.RawQuery, "client_id=")
}

func signInWord(s string) bool {
	letters := make([]byte, 0, 32)
	for i := 0; i < len(s) && len(letters) < cap(letters); i++ {
		if s[i] != '-' && s[i] != '_' {
			letters = append(letters, s[i])
		}
	}
	switch string(letters) {
	case "login", "logon", "signin", "signon", "wplogin", "userlogin", "memberlogin", "memberslogin", "servicelogin",
		"sso", "paywall", "anmelden", "anmeldung", "einloggen", "inloggen", "connexion", "seconnecter",
		"iniciarsesion", "accedi", "loggain", "logginn", "logind", "logowanie":
		return true
	}
	return false
}
