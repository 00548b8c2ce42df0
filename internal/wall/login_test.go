package wall_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/internal/wall"
)

func parse(tb testing.TB, raw string) *url.URL {
	tb.Helper()
	u, err := url.Parse(raw)
	if err != nil {
		tb.Fatal(err)
	}
	return u
}

func TestR11_Login(t *testing.T) {
	const (
		form  = `<form><label>Email <input name=e></label><input TYPE=Password><button>Sign in</button></form>`
		toast = `<h1>Toast</h1><ul><li>1 slice of bread<li>Butter</ul><p>Toast, then spread.</p>`
	)
	for _, tc := range []struct {
		name       string
		status     int
		path       string
		redirected bool
		page       string
		want       bool
	}{
		{"401", 401, "/toast", false, essay, true},
		{"402", 402, "/toast", false, "", true},
		{"sent to a form", 200, "/login", true, essay + form, true},
		{"sent to a scripted form", 200, "/account/sign-in", true, `<div id=app></div>`, true},
		{"form in place", 200, "/toast", false, `<title>Toast</title><p>For members.</p>` + form, true},
		{"form among menus", 403, "/toast", false, `<nav>` + essay + `</nav><h1>Please log in</h1><ul><li>It is free</ul>` + form, true},
		{"heavy form", 200, "/toast", false, `<title>Sign in</title><style>` + strings.Repeat("a{}", 1e5) + `</style>` + form, true},
		{"protected post", 200, "/toast", false, `<title>Protected: Toast</title><ul><li>Home</ul>` + form, true},

		{"box in the header", 200, "/toast", false, `<header>` + form + `</header><h1>Toast</h1><p>Toast bread.</p>`, false},
		{"box in a div", 200, "/toast", true, `<div><h2>Log in</h2>` + form + `</div>` + toast, false},
		{"box and markup", 200, "/toast", false, form + `<p itemprop=recipeIngredient>Bread</p>`, false},
		{"all in one form", 200, "/toast", false, `<form><input type=password>` + essay + `</form>`, false},
		{"article under a login path", 200, "/help/login", true, essay, false},
		{"not found", 404, "/toast", false, form, false},
		{"plain 403", 403, "/toast", false, "<h1>Forbidden</h1>", false},
	} {
		why, got := wall.Login(tc.status, parse(t, "https://soup.example"+tc.path), tc.redirected, []byte(tc.page))
		if got != tc.want || got != (why != "") {
			t.Errorf("%s: got %q, %v", tc.name, why, got)
		}
	}
}

func TestLoginURL(t *testing.T) {
	for raw, want := range map[string]bool{
		"/login?next=/a": true, "/en/Sign-In/": true, "/users/sign_in": true, "/wp-login.php": true,
		"/login.jsp;jsessionid=1": true, "/password": true, "/sessions/new": true,
		"https://login.soup.example/": true, "/oauth/authorize?client_id=1": true,

		"/": false, "/recipes/pork-loin": false, "/login-cookies": false, "/soup?from=login": false, "/author/ann": false,
		"https://login.example/": false, "/oauth/authorize?client_id=1&prompt=none": false,
	} {
		if got := wall.LoginURL(parse(t, raw)); got != want {
			t.Errorf("LoginURL(%s) = %v", raw, got)
		}
	}
}
