package robots

import (
	"iter"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// Permits is what a site permits to be done with a page that may be fetched.
// The zero value restricts nothing.
type Permits struct {
	NoIndex      bool `json:"no_index,omitzero"`       // noindex, none
	NoFollow     bool `json:"no_follow,omitzero"`      // nofollow, none
	NoSnippet    bool `json:"no_snippet,omitzero"`     // nosnippet, max-snippet:0
	NoImageIndex bool `json:"no_image_index,omitzero"` // noimageindex
	NoArchive    bool `json:"no_archive,omitzero"`     // noarchive, nocache: show no stored copy
	NoSearch     bool `json:"no_search,omitzero"`      // search=no
	NoAIInput    bool `json:"no_ai_input,omitzero"`    // ai-input=no
	NoAITrain    bool `json:"no_ai_train,omitzero"`    // ai-train=no, train-ai=n, noai

	// MaxSnippet is the longest snippet, in characters. Zero means no limit.
	MaxSnippet int `json:"max_snippet,omitzero"`
	// UnavailableAfter is when the page must leave an index. The zero time means never.
	UnavailableAfter time.Time `json:"unavailable_after,omitzero"`
}

// Indexable reports whether the page may be in a search index now.
func (p Permits) Indexable() bool {
	return !p.NoIndex && !p.NoSearch && (p.UnavailableAfter.IsZero() || !time.Now().After(p.UnavailableAfter))
}

// WithPage adds what a page says to the bot named token, the strictest
// winning: its X-Robots-Tag, Content-Usage and Content-Signal headers, and its
// meta tags, given as name and content. Both header and meta may be nil.
func (p Permits) WithPage(token string, header http.Header, meta iter.Seq2[string, string]) Permits {
	token = withoutVersion(token)
	for _, line := range header["X-Robots-Tag"] {
		p.obey(line, token)
	}
	for _, name := range []string{"Content-Usage", "Content-Signal"} {
		for _, line := range header[name] {
			p.forbid(parseUses(line))
		}
	}
	if meta != nil {
		for name, content := range meta {
			if addresses(strings.TrimSpace(name), token) {
				p.obey(content, token)
			}
		}
	}
	return p
}

func (p *Permits) forbid(uses useSet) {
	p.NoSearch = p.NoSearch || uses&useSearch != 0
	p.NoAIInput = p.NoAIInput || uses&useAIInput != 0
	p.NoAITrain = p.NoAITrain || uses&useAITrain != 0
}

// addresses reports whether directives under this name are for us.
func addresses(name, token string) bool {
	name = withoutVersion(name)
	return name == "*" || strings.EqualFold(name, "robots") || token != "" && strings.EqualFold(name, token)
}

const (
	blanks     = " \t\r\n"
	separators = ",;" + blanks
)

// obey applies a list of directives, in which "name:" limits the rest to one bot.
func (p *Permits) obey(list, token string) {
	ours := true
	for list != "" {
		var word string
		word, list = cutWord(strings.TrimLeft(list, separators))
		word = strings.ToLower(word)
		rest, hasValue := strings.CutPrefix(strings.TrimLeft(list, blanks), ":")
		if !hasValue {
			if ours {
				p.set(word)
			}
			continue
		}
		list = strings.TrimLeft(rest, blanks)
		switch {
		case word == "unavailable_after" || word == "unavailable-after":
			var date time.Time
			date, list = cutDate(list)
			if ours && !date.IsZero() && (p.UnavailableAfter.IsZero() || date.Before(p.UnavailableAfter)) {
				p.UnavailableAfter = date
			}
		case strings.HasPrefix(word, "max-"):
			var value string
			value, list = cutWord(list)
			if ours && word == "max-snippet" {
				p.limitSnippet(value)
			}
		default:
			ours = addresses(word, token)
		}
	}
}

func cutWord(s string) (word, rest string) {
	if i := strings.IndexAny(s, separators+":"); i >= 0 {
		return s[:i], s[i:]
	}
	return s, ""
}

func (p *Permits) set(directive string) {
	switch directive {
	case "none":
		p.NoIndex, p.NoFollow = true, true
	case "noindex":
		p.NoIndex = true
	case "nofollow":
		p.NoFollow = true
	case "nosnippet":
		p.NoSnippet = true
	case "noimageindex":
		p.NoImageIndex = true
	case "noarchive", "nocache":
		p.NoArchive = true
	case "noai":
		p.NoAITrain = true
	}
}

func (p *Permits) limitSnippet(value string) {
	switch n, err := strconv.Atoi(value); {
	case err != nil || n < 0:
	case n == 0:
		p.NoSnippet = true
	case p.MaxSnippet == 0 || n < p.MaxSnippet:
		p.MaxSnippet = n
	}
}
