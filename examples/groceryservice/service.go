package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"html/template"
	"math"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/politefetch/politefetch/extract/recipe"
	"github.com/politefetch/politefetch/fetcher"
	"github.com/politefetch/politefetch/fetcher/botpage"
)

const (
	// patience is how long a visitor is kept waiting.
	patience = time.Minute
	// formBytes is far above the longest link.
	formBytes = 32 << 10
)

//go:embed page.html
var layout string

// A stranger wrote the recipe, so it is shown through html/template, which escapes it.
var pageTemplate = template.Must(template.New("page").Parse(layout))

// A view is what the page shows: the form, and a list or a problem.
type view struct {
	Link, Problem string
	Title, Source string
	Ingredients   []string
}

func newService(client *fetcher.Client) (http.Handler, error) {
	about, err := botpage.New(client, botpage.Config{
		Purpose: "This bot reads one recipe when a person pastes its link, to make a grocery list.",
		Reads:   []string{"It uses the title, the ingredients and the link, and not the instructions. It follows no links."},
		Contact: client.Identity().InfoURL,
	})
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /bot", about)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) { show(w, http.StatusOK, view{}) })
	// A POST, and only from our own page: no crawler or other site can make us fetch.
	mux.HandleFunc("POST /{$}", func(w http.ResponseWriter, req *http.Request) { makeList(w, req, client) })
	return http.NewCrossOriginProtection().Handler(http.MaxBytesHandler(mux, formBytes)), nil
}

func makeList(w http.ResponseWriter, req *http.Request, client *fetcher.Client) {
	v := view{Link: strings.TrimSpace(req.PostFormValue("link"))}
	if v.Link == "" {
		show(w, http.StatusBadRequest, view{Problem: "Paste one link to a recipe."})
		return
	}
	ctx, cancel := context.WithTimeout(req.Context(), patience)
	defer cancel()
	page, err := client.Get(ctx, v.Link)
	if err != nil {
		var status int
		status, v.Problem = explain(err, w.Header())
		show(w, status, v)
		return
	}
	r, err := recipe.Extract(page.Document())
	if err != nil || len(r.Ingredients) == 0 {
		v.Problem = "We found no list of ingredients on that page."
		show(w, http.StatusUnprocessableEntity, v)
		return
	}
	v.Title, v.Source, v.Ingredients = r.Title, page.URL, r.Ingredients
	show(w, http.StatusOK, v)
}

// explain uses words of its own: the error's may tell a stranger about our network.
func explain(err error, header http.Header) (status int, problem string) {
	failure, _ := errors.AsType[*fetcher.Error](err) // Get returns no other
	switch {
	case errors.Is(err, fetcher.ErrBlocked):
		return http.StatusUnprocessableEntity, "That site does not let us read this page. Open it in your browser and copy the ingredients by hand."
	case failure.Kind == fetcher.ErrRateLimited:
		wait := max(time.Second, time.Duration(math.Ceil(time.Until(failure.RetryAt).Seconds()))*time.Second)
		header.Set("Retry-After", strconv.Itoa(int(wait.Seconds())))
		return http.StatusServiceUnavailable, "That site is busy. Try again in " + inWords(wait) + "."
	case failure.Kind == fetcher.ErrRefused:
		return http.StatusUnprocessableEntity, "That link does not lead to a public web page that we can read."
	case failure.Kind == fetcher.ErrHTTP:
		return http.StatusBadGateway, fmt.Sprintf("That site answered with error %d. Check the link.", failure.Status)
	case failure.Kind == fetcher.ErrNetwork:
		return http.StatusBadGateway, "We could not reach that site. Check the link, or try again later."
	}
	return http.StatusServiceUnavailable, "Something failed on our side. Try again later."
}

func inWords(wait time.Duration) string {
	if wait <= time.Minute {
		return "a minute"
	}
	return fmt.Sprintf("%.0f minutes", math.Ceil(wait.Minutes()))
}

func show(w http.ResponseWriter, status int, v view) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'")
	w.WriteHeader(status)
	_ = pageTemplate.Execute(w, v) // fails only if the visitor has left
}
