// Package botpage makes the public page that tells site owners about a bot: how
// to recognise it, how it behaves, how to block or slow it, and whom to write to.
//
// The page is made from the running client's Identity and Policy, so its numbers
// cannot drift from the code. Serve it at Identity.InfoURL.
package botpage

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/mail"
	"net/url"
	"strconv"
	"strings"

	"github.com/politefetch/politefetch/fetcher"
)

// Config holds what only the product knows. Purpose and Contact are required.
// All of it is plain text, and is shown as written.
type Config struct {
	// Purpose opens the page: what the bot does, and for whom, in a sentence or two.
	Purpose string
	// Contact is the email address, or the http or https URL, at which a site owner reaches a person.
	Contact string
	// Operator is who runs the bot, such as "Pantry Ltd".
	Operator string
	// Reads lists what the bot takes from a page and what becomes of it, one sentence each.
	Reads []string
	// Sections are the product's own. They come before the contact.
	Sections []Section

	// SignatureAgent is the Agent of the webbotauth.Signer, if the bot has one.
	SignatureAgent string
	// Renders says that the bot runs JavaScript, through package render.
	Renders bool
}

// A Section is a heading with paragraphs.
type Section struct {
	Title      string
	Paragraphs []string
}

// A Page is a bot's information page. It never changes, and is safe for concurrent use.
type Page struct{ html, markdown string }

// New returns the page for the bot that client runs.
func New(client *fetcher.Client, cfg Config) (*Page, error) {
	contact, err := contactLink(cfg.Contact)
	switch {
	case client == nil:
		return nil, errors.New("botpage: the client is nil")
	case strings.TrimSpace(cfg.Purpose) == "":
		return nil, errors.New("botpage: site owners want to know why the bot comes: set Config.Purpose")
	case err != nil:
		return nil, err
	}
	for i, s := range cfg.Sections {
		if strings.TrimSpace(s.Title) == "" {
			return nil, fmt.Errorf("botpage: Config.Sections[%d] has no Title", i)
		}
	}
	doc := bot{Identity: client.Identity(), Policy: client.Policy(), Config: cfg}.describe(contact)
	html, err := doc.html()
	if err != nil {
		return nil, fmt.Errorf("botpage: %w", err)
	}
	return &Page{html: html, markdown: doc.markdown()}, nil
}

func contactLink(contact string) (span, error) {
	contact = strings.TrimSpace(contact)
	if u, err := url.Parse(contact); err == nil && (u.Scheme == "https" || u.Scheme == "http") && u.Host != "" && u.User == nil {
		return span{Text: contact, Link: u.String()}, nil
	}
	if a, err := mail.ParseAddress(strings.TrimPrefix(contact, "mailto:")); err == nil {
		return span{Text: a.Address, Link: "mailto:" + url.PathEscape(a.Address)}, nil
	}
	return span{}, fmt.Errorf("botpage: Config.Contact must be an email address or an http or https URL, not %q", contact)
}

// HTML returns the page as one document that needs no script, font or other file.
func (p *Page) HTML() string { return p.html }

// Markdown returns the same content, for a documentation site or a repository.
func (p *Page) Markdown() string { return p.markdown }

// ServeHTTP answers GET and HEAD with the HTML, at any path.
func (p *Page) ServeHTTP(w http.ResponseWriter, req *http.Request) {
	h := w.Header()
	if req.Method != http.MethodGet && req.Method != http.MethodHead {
		h.Set("Allow", "GET, HEAD")
		http.Error(w, "only GET and HEAD", http.StatusMethodNotAllowed)
		return
	}
	h.Set("Content-Type", "text/html; charset=utf-8")
	h.Set("Content-Length", strconv.Itoa(len(p.html)))
	h.Set("Content-Security-Policy", securityPolicy)
	h.Set("Cache-Control", "max-age=300")
	_, _ = io.WriteString(w, p.html)
}
