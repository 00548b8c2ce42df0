package main

import (
	"bytes"
	"compress/gzip"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/politefetch/politefetch/extract"
)

const maxPageBytes = 64 << 20

// A site is the saved pages that share an id.
type site struct {
	id    string
	pages []page
}

type page struct{ path, url string }

// readList returns the sites of a list, in the order of their first lines.
func readList(path string) ([]site, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	lines := csv.NewReader(transform.NewReader(f, unicode.BOMOverride(transform.Nop)))
	lines.Comma, lines.Comment, lines.FieldsPerRecord, lines.LazyQuotes = '\t', '#', -1, true

	var sites []site
	index := map[string]int{}
	for {
		fields, err := lines.Read()
		if errors.Is(err, io.EOF) {
			return sites, nil
		} else if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		line := strings.Join(fields, "\t")
		if strings.TrimSpace(line) == "" {
			continue
		}
		fields = append(fields, "", "")
		id, p := strings.TrimSpace(fields[0]), page{strings.TrimSpace(fields[1]), strings.TrimSpace(fields[2])}
		if id == "" || p.path == "" || p.url != "" && !strings.Contains(p.url, "://") || strings.ContainsAny(line, "\r\n") {
			n, _ := lines.FieldPos(0)
			return nil, fmt.Errorf("%s:%d: want an id, a path and a full URL with tabs between them, got %.200q", path, n, line)
		}
		if !filepath.IsAbs(p.path) {
			p.path = filepath.Join(filepath.Dir(path), p.path)
		}
		if _, known := index[id]; !known {
			index[id] = len(sites)
			sites = append(sites, site{id: id})
		}
		s := &sites[index[id]]
		s.pages = append(s.pages, p)
	}
}

// A loader reads the pages of one site after another into the same memory.
type loader struct{ buffers []bytes.Buffer }

// load returns the pages that it could read, and the errors of the others.
// The pages are valid until the next call.
func (l *loader) load(pages []page) (docs []*extract.Document, err error) {
	for i, p := range pages {
		if i == len(l.buffers) {
			l.buffers = append(l.buffers, bytes.Buffer{})
		}
		buf := &l.buffers[i]
		if failure := readFile(buf, p.path); failure != nil {
			err = errors.Join(err, failure)
			continue
		}
		docs = append(docs, extract.NewDocument(buf.Bytes(), "", p.url))
	}
	return docs, err
}

func readFile(buf *bytes.Buffer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	var r io.Reader = f
	if strings.EqualFold(filepath.Ext(path), ".gz") {
		if r, err = gzip.NewReader(f); err != nil {
			return fmt.Errorf("gunzip %s: %w", path, err)
		}
	}
	buf.Reset()
	if _, err := buf.ReadFrom(io.LimitReader(r, maxPageBytes+1)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if buf.Len() > maxPageBytes {
		return fmt.Errorf("%s is larger than %d MiB", path, maxPageBytes>>20)
	}
	return nil
}
