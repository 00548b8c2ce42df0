package webbotauth

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/dunglas/httpsfv"

	"github.com/politefetch/politefetch/internal/site"
)

const (
	algorithm    = "ed25519"
	agentField   = "signature-agent"
	requestTag   = "web-bot-auth"
	directoryTag = "http-message-signatures-directory"
)

// parseAgent returns the origin that s names, alone or as the URL of its directory.
func parseAgent(s string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(s))
	if err != nil || u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" ||
		u.Path != "" && u.Path != "/" && u.Path != DirectoryPath || strings.ContainsAny(u.Host, `"<>`) {
		return nil, fmt.Errorf(`%.80q is not an https origin such as "https://bot.example"`, s)
	}
	return &url.URL{Scheme: u.Scheme, Host: site.Authority(u)}, nil
}

// components gives the value of each part of a message that a signature covers.
type components func(httpsfv.Item) (string, error)

// signatureBase returns the bytes that are signed (RFC 9421 section 2.5), and input as it stands in Signature-Input.
func signatureBase(input httpsfv.InnerList, value components) (base []byte, params string, err error) {
	base = make([]byte, 0, 512)
	seen := make(map[string]bool, 4)
	for _, item := range input.Items {
		name, err := httpsfv.Marshal(item)
		if err != nil {
			return nil, "", err
		}
		if seen[name] {
			return nil, "", fmt.Errorf("%.40s is covered twice", name)
		}
		seen[name] = true
		v, err := value(item)
		if err != nil {
			return nil, "", err
		}
		base = fmt.Appendf(base, "%s: %s\n", name, v)
	}
	params, err = httpsfv.Marshal(input)
	return append(append(base, `"@signature-params": `...), params...), params, err
}

// targetOf returns the whole URL of a request, be it a client's or a server's. A
// server takes it for https, since TLS often ends at a proxy in front of it.
func targetOf(req *http.Request) *url.URL {
	u := *req.URL
	u.Scheme, u.Host = cmp.Or(u.Scheme, "https"), cmp.Or(req.Host, u.Host)
	return &u
}

// componentsOf reads a request (RFC 9421 sections 2.1 and 2.2).
func componentsOf(req *http.Request) components {
	u := targetOf(req)
	return func(item httpsfv.Item) (string, error) {
		name, _ := item.Value.(string)
		if params := item.Params.Names(); len(params) > 0 {
			key, ok := param[string](item.Params, "key")
			if !ok || len(params) > 1 {
				return "", fmt.Errorf("the parameters of %.40q are not supported", name)
			}
			return member(req.Header, name, key)
		}
		switch name {
		case "@authority":
			return site.Authority(u), nil
		case "@method":
			return cmp.Or(req.Method, http.MethodGet), nil
		case "@scheme":
			return u.Scheme, nil
		case "@path":
			return cmp.Or(u.EscapedPath(), "/"), nil
		case "@query":
			return "?" + u.RawQuery, nil
		case "@request-target":
			return u.RequestURI(), nil
		case "@target-uri":
			return site.Origin(u) + u.RequestURI(), nil
		case "host": // net/http takes it out of the header
			return u.Host, nil
		}
		lines := req.Header.Values(name)
		if len(lines) == 0 {
			return "", fmt.Errorf("%.40q is covered, but the request has none", name)
		}
		return strings.Join(lines, ", "), nil
	}
}

// member returns one member of a header that is a dictionary.
func member(h http.Header, name, key string) (string, error) {
	dictionary, err := httpsfv.UnmarshalDictionary(h.Values(name))
	if err != nil {
		return "", fmt.Errorf("%.40q is not a dictionary: %w", name, err)
	}
	m, ok := dictionary.Get(key)
	if !ok {
		return "", fmt.Errorf("%.40q has no member %.40q", name, key)
	}
	return httpsfv.Marshal(httpsfv.List{m})
}

func param[T string | int64](params *httpsfv.Params, name string) (T, bool) {
	v, _ := params.Get(name)
	t, ok := v.(T)
	return t, ok
}
