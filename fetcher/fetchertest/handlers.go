package fetchertest

import (
	"encoding/json"
	"fmt"
	"html"
	"io"
	"maps"
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"
)

// Respond answers with a status and a body. The headers are pairs of name and
// value; the Content-Type is HTML unless they give another.
func Respond(status int, body string, headers ...string) http.Handler {
	if len(headers)%2 != 0 {
		panic("fetchertest: header " + headers[len(headers)-1] + " has no value")
	}
	header := http.Header{}
	for i := 0; i < len(headers); i += 2 {
		header.Add(headers[i], headers[i+1])
	}
	if _, ok := header["Content-Type"]; !ok {
		header.Set("Content-Type", "text/html; charset=utf-8")
	}
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		maps.Copy(w.Header(), header.Clone())
		w.WriteHeader(status)
		_, _ = io.WriteString(w, body)
	})
}

// HTML answers 200 with a page, and with headers as for [Respond].
func HTML(page string, headers ...string) http.Handler {
	return Respond(http.StatusOK, page, headers...)
}

// File answers 200 with a body of any type.
func File(contentType, body string) http.Handler {
	return Respond(http.StatusOK, body, "Content-Type", contentType)
}

// Status answers with a status and its name, and with headers as for [Respond]:
// Status(429, "Retry-After", "30").
func Status(status int, headers ...string) http.Handler {
	return Respond(status, http.StatusText(status), headers...)
}

// Redirect answers 302 with the given Location.
func Redirect(to string) http.Handler { return Status(http.StatusFound, "Location", to) }

// InTurn gives each request to the next handler, and stays with the last.
func InTurn(first http.Handler, rest ...http.Handler) http.Handler {
	handlers := append([]http.Handler{first}, rest...)
	var n atomic.Int64
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handlers[min(n.Add(1), int64(len(handlers)))-1].ServeHTTP(w, r)
	})
}

// Slow waits before it lets h answer. It hangs up if the client leaves first.
func Slow(wait time.Duration, h http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		select {
		case <-time.After(wait):
			h.ServeHTTP(w, r)
		case <-r.Context().Done():
			panic(http.ErrAbortHandler)
		}
	})
}

// HangUp closes the connection without an answer.
func HangUp() http.Handler {
	return http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
}

// Cut answers 200, announces more than body, and hangs up after sending it.
func Cut(body string) http.Handler {
	start := HTML(body, "Content-Length", strconv.Itoa(len(body)+1024))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		start.ServeHTTP(w, r)
		_ = http.NewResponseController(w).Flush()
		panic(http.ErrAbortHandler)
	})
}

// BotCheck answers with a bot check in Cloudflare's manner, under any status.
func BotCheck(status int) http.Handler {
	return Respond(status, `<!DOCTYPE html><title>One moment</title><p>We are checking your browser.</p>`+
		`<script>window._cf_chl_opt = {};</script>`, "Cf-Mitigated", "challenge")
}

// Recipe answers with a small recipe page, marked up in JSON-LD. Without
// ingredients it lists three of its own.
func Recipe(title string, ingredients ...string) http.Handler {
	if len(ingredients) == 0 {
		ingredients = []string{"2 onions", "1 tbsp olive oil", "500 ml water"}
	}
	const step = "Cook everything together until tender."
	data, _ := json.Marshal(struct { // strings always marshal
		Context      string   `json:"@context"`
		Type         string   `json:"@type"`
		Name         string   `json:"name"`
		Ingredients  []string `json:"recipeIngredient"`
		Instructions []string `json:"recipeInstructions"`
	}{"https://schema.org", "Recipe", title, ingredients, []string{step}})
	var list strings.Builder
	for _, line := range ingredients {
		list.WriteString("<li>" + html.EscapeString(line) + "</li>")
	}
	return HTML(fmt.Sprintf(`<!DOCTYPE html>
<html lang="en"><head><title>%[1]s</title><script type="application/ld+json">%[2]s</script></head>
<body><h1>%[1]s</h1><h2>Ingredients</h2><ul>%[3]s</ul><h2>Method</h2><ol><li>%[4]s</li></ol></body></html>
`, html.EscapeString(title), data, list.String(), step))
}
