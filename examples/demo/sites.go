package main

import (
	"net/http"

	ft "github.com/politefetch/politefetch/fetcher/fetchertest"
)

func newSites() *ft.Site {
	return ft.NewSite().
		Robots("User-agent: *\nDisallow: /drafts/\n").
		Handle("soup.example/leek-soup", ft.Recipe("Leek soup", "2 large leeks", "1 tbsp butter", "4 cups stock")).
		Handle("busy.example/plum-tart", ft.InTurn(
			ft.Status(http.StatusTooManyRequests, "Retry-After", "5"),
			ft.Recipe("Plum tart", "8 plums", "1 sheet puff pastry"))).
		Handle("guarded.example/honey-cake", ft.BotCheck(http.StatusServiceUnavailable)).
		Page("bistro.example/", `<title>Larch Street Bistro</title><h1>Larch Street Bistro</h1>
			<p>A neighborhood restaurant with a short seasonal menu.</p>
			<a href="/menu">Menu</a> <a href="/contact">Contact</a> <a href="https://order.example/larch">Order online</a>`).
		Page("bistro.example/contact", `<title>Contact | Larch Street Bistro</title><h1>Find us</h1>
			<p>410 Larch Street<br>Portland, OR 97205</p><p>Call (503) 555-0142</p>
			<h2>Hours</h2><p>Tuesday to Saturday, 5pm - 10pm</p>`).
		Page("blog.example/", `<title>A kitchen notebook</title>
			<a href="/tag/autumn">autumn</a> <a href="/cart">Cart</a>
			<a href="/recipes/bean-stew">Bean stew</a> <a href="/recipes/rye-bread">Rye bread</a>`).
		Handle("blog.example/recipes/bean-stew", ft.Recipe("Bean stew", "2 cups white beans", "1 onion", "3 carrots")).
		Handle("blog.example/recipes/rye-bread", ft.Recipe("Rye bread", "500 g rye flour", "400 ml water"))
}
