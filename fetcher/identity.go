package fetcher

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Identity is how the bot introduces itself.
type Identity struct {
	// Name is what site owners write after "User-agent:" in robots.txt, such as
	// "PantryBot". It holds only letters, "_" and "-".
	Name string
	// Version is "1.0" by default.
	Version string
	// InfoURL is the page that tells site owners about the bot. Package botpage makes one.
	InfoURL string
}

// UserAgent returns the User-Agent header that the bot sends under p:
// "Name/1.0 (+InfoURL)", or "Mozilla/5.0 (compatible; Name/1.0; +InfoURL)" with p.MozillaPrefix.
func (id Identity) UserAgent(p Policy) string {
	product := id.Name + "/" + cmp.Or(id.Version, "1.0")
	if p.MozillaPrefix {
		return "Mozilla/5.0 (compatible; " + product + "; +" + id.InfoURL + ")"
	}
	return product + " (+" + id.InfoURL + ")"
}

const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

func (id Identity) validate() error {
	switch {
	case id.Name == "":
		return errors.New("the bot needs a name: set Identity.Name")
	case strings.Trim(id.Name, letters+"_-") != "":
		return fmt.Errorf(`the name %q cannot be written in robots.txt: use only letters, "_" and "-"`, id.Name)
	case strings.Trim(id.Version, letters+"0123456789._+-") != "":
		return fmt.Errorf(`the version %q may hold only letters, digits and "._+-"`, id.Version)
	}
	u, err := url.Parse(id.InfoURL)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || u.User != nil {
		return errors.New("site owners need a page about the bot: set Identity.InfoURL to an http or https URL with no password")
	}
	if strings.ContainsFunc(id.InfoURL, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`()\`, r) }) {
		return fmt.Errorf("%q cannot stand in a User-Agent: percent-encode its spaces, brackets and non-ASCII letters", id.InfoURL)
	}
	return nil
}
