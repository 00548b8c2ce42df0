package wall

import (
	"net/http"
	"net/url"
	"path"
	"strings"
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
	if redirected && LoginURL(u) && len(body) > 0 {
		return "the link leads to a sign-in page", true
	}
	return "", false
}

// LoginURL reports whether u looks like the address of a sign-in page. Only a
// whole path segment or host label counts: /login does, /login-cookies does not.
func LoginURL(u *url.URL) bool {
	if strings.Contains(u.RawQuery, "prompt=none") {
		return false // single sign-on that shows nothing, and sends the visitor straight back
	}
	if labels := strings.Split(strings.ToLower(u.Hostname()), "."); len(labels) > 2 && signInWord(labels[0]) {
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

var unhyphenate = strings.NewReplacer("-", "", "_", "")

func signInWord(s string) bool {
	switch unhyphenate.Replace(s) {
	case "login", "logon", "signin", "signon", "wplogin", "userlogin", "memberlogin", "memberslogin", "servicelogin",
		"sso", "paywall", "anmelden", "anmeldung", "einloggen", "inloggen", "connexion", "seconnecter",
		"iniciarsesion", "accedi", "loggain", "logginn", "logind", "logowanie":
		return true
	}
	return false
}
