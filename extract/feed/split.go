package feed

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"strings"
)

const (
	// maxTags bounds the elements of one entry, each of which costs gofeed up to a kilobyte.
	maxTags = 5000
	// maxHead bounds what comes before a feed's first element ends.
	maxHead = 4096
)

var (
	errTooManyItems = fmt.Errorf("it has more than %d entries", maxItems)
	errTooManyTags  = fmt.Errorf("an entry has more than %d elements", maxTags)
	errUnclosed     = errors.New("an entry begins inside another")
	errCut          = errors.New("it is cut short")
)

// parts is a feed taken apart: head, any one of the entries, and tail make a feed again.
type parts struct {
	head, tail string
	entries    [][]byte
	fault      error // why entries may be missing
}

// add reports whether there was room for the entry.
func (p *parts) add(entry []byte) bool {
	if len(p.entries) == maxItems {
		p.fault = errTooManyItems
		return false
	}
	p.entries = append(p.entries, entry)
	return true
}

// split finds a feed's entries without judging them. It reports false for what is no feed.
func split(data []byte) (parts, bool) {
	if data = bytes.TrimSpace(data); bytes.HasPrefix(data, []byte("{")) {
		return splitJSON(data)
	}
	return splitXML(data)
}

func splitJSON(data []byte) (p parts, isFeed bool) {
	p.head, p.tail = `{"items":[`, `]}`
	dec := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	_, err := dec.ReadToken()
	for err == nil && dec.PeekKind() == '"' {
		if key, _ := dec.ReadToken(); key.String() != "items" { // after an error, SkipValue fails too
			err = dec.SkipValue()
			continue
		}
		if open, _ := dec.ReadToken(); open.Kind() != '[' {
			return p, open.Kind() == 'n'
		}
		for dec.PeekKind() != ']' {
			entry, err := dec.ReadValue()
			if p.fault = err; err != nil || !p.add(entry.Clone()) {
				break
			}
		}
		return p, true
	}
	return p, false
}

func splitXML(data []byte) (p parts, isFeed bool) {
	root, _, at := nextTag(data, 0)
	if at < 0 || at > maxHead || !p.setRoot(string(data[:at]), string(root)) {
		return p, false
	}
	var (
		entry       []byte // the name of the entry in hand, if there is one
		start, tags int
	)
	for {
		name, from, to := nextTag(data, at)
		if to < 0 {
			p.fault = cmp.Or(p.fault, errCut)
			return p, true
		}
		at = to
		switch {
		case closes(name, entry):
			if entry = nil; tags > maxTags {
				p.fault = errTooManyTags
			} else if !p.add(data[start:to]) {
				return p, true
			}
		case entry != nil && !bytes.EqualFold(name, entry):
			if name[0] != '/' {
				tags++
			}
		case closes(name, root):
			return p, true
		case isEntry(name) && data[to-2] != '/':
			if entry != nil {
				p.fault = errUnclosed
			}
			entry, start, tags = name, from, 0
		case string(name) == "channel" && to <= maxHead && data[to-2] != '/':
			// It may declare a base address or namespaces.
			if before, ok := strings.CutSuffix(p.head, "<channel>"); ok {
				p.head = before + string(data[from:to])
			}
		}
	}
}

func (p *parts) setRoot(head, name string) bool {
	p.head, p.tail = head, "</"+name+">"
	switch string(bytes.ToLower(localName([]byte(name)))) {
	case "rss":
		p.head, p.tail = p.head+"<channel>", "</channel>"+p.tail
	case "feed", "rdf":
	default:
		return false
	}
	return true
}

func localName(name []byte) []byte { return name[bytes.IndexByte(name, ':')+1:] }

func isEntry(name []byte) bool {
	local := localName(name)
	return name[0] != '/' && (bytes.EqualFold(local, []byte("item")) || bytes.EqualFold(local, []byte("entry")))
}

func closes(name, opened []byte) bool {
	return opened != nil && name[0] == '/' && bytes.EqualFold(name[1:], opened)
}

// nextTag finds the first tag at or after at, past comments, CDATA sections and
// declarations. An end tag's name starts with a slash. to is negative if there is none.
func nextTag(data []byte, at int) (name []byte, from, to int) {
	for {
		i := bytes.IndexByte(data[at:], '<')
		if i < 0 {
			return nil, 0, -1
		}
		from = at + i
		rest, closer := data[from+1:], ">"
		if bytes.HasPrefix(rest, []byte("![CDATA[")) {
			closer = "]]>"
		} else if bytes.HasPrefix(rest, []byte("!--")) {
			closer = "-->"
		}
		inside, _, closed := bytes.Cut(rest, []byte(closer))
		if !closed {
			return nil, 0, -1
		}
		at = from + 1 + len(inside) + len(closer)
		if len(inside) == 0 || inside[0] == '!' || inside[0] == '?' {
			continue
		}
		if end := bytes.IndexAny(inside[1:], " \t\r\n/"); end >= 0 {
			inside = inside[:end+1]
		}
		return inside, from, at
	}
}
