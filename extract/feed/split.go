package feed

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

const (
	// maxTags bounds the elements of one entry, and of all that lies between two.
	// gofeed recurses into nested elements without a limit of its own.
	maxTags = 5000
	// maxHead bounds what comes before a feed's first element ends.
	maxHead = 4096
)

var (
	errTooManyItems = fmt.Errorf("it has more than %d entries", maxItems)
	errTooManyTags  = fmt.Errorf("a part of it has more than %d elements", maxTags)
	errUnclosed     = errors.New("an entry begins inside another")
)

// parts is a feed taken apart: head, any one of the entries, and tail make a feed again.
type parts struct {
	head, tail string
	entries    [][]byte
	fault      error // why the feed must not be parsed whole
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
	dec := json.NewDecoder(bytes.NewReader(data))
	_, err := dec.Token()
	for err == nil && dec.More() {
		if key, _ := dec.Token(); key != "items" { // after an error, Decode fails too
			err = dec.Decode(new(json.RawMessage))
			continue
		}
		if open, _ := dec.Token(); open != json.Delim('[') {
			return p, open == nil
		}
		for dec.More() {
			var entry json.RawMessage
			if dec.Decode(&entry) != nil || !p.add(entry) {
				break
			}
		}
		return p, true
	}
	return p, false
}

func splitXML(data []byte) (p parts, isFeed bool) {
	start, tags := -1, 0 // of the entry in hand
	for at := 0; ; {
		name, from, to := nextTag(data, at)
		if to < 0 {
			return p, p.head != ""
		}
		at = to
		switch {
		case p.head == "":
			if to > maxHead || !p.setRoot(string(data[:to]), string(name)) {
				return p, false
			}
		case isEntry(name):
			if data[to-2] == '/' {
				if !p.add(data[from:to]) {
					return p, true
				}
				break
			}
			if start >= 0 {
				p.fault = errUnclosed
			}
			start, tags = from, 0
		case name[0] != '/':
			if tags++; tags > maxTags {
				p.fault, start = errTooManyTags, -1
			}
		case start >= 0 && isEntry(name[1:]):
			if !p.add(data[start:to]) {
				return p, true
			}
			start, tags = -1, 0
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
	return bytes.EqualFold(name, []byte("item")) || bytes.EqualFold(name, []byte("entry")) || string(name) == "atom:entry"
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
