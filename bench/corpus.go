package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/politefetch/politefetch/internal/corpus"
)

func readCorpus(elem ...string) ([]byte, error) {
	dir := os.Getenv(corpus.Variable)
	if dir == "" {
		return nil, errors.New("set " + corpus.Variable + " to the corpus folder")
	}
	return os.ReadFile(filepath.Join(append([]string{dir}, elem...)...))
}

// groceries is what a recipe reader must get right.
type groceries struct {
	Title       string   `json:"title"`
	Ingredients []string `json:"ingredients"`
}

// A page is a real recipe page, and the values expected of it.
type page struct {
	ID      string    `json:"id"`
	Want    groceries `json:"recipe"`
	gzipped []byte
}

// size is the length of the page's HTML, which gzip records in its last four bytes.
func (p page) size() int { return int(binary.LittleEndian.Uint32(p.gzipped[len(p.gzipped)-4:])) }

func recipePages() (pages []page, err error) {
	expected, err := readCorpus("recipes", "expected.jsonl")
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(expected) {
		var p page
		if err := json.Unmarshal(line, &p); err != nil {
			return nil, fmt.Errorf("expected.jsonl: %w", err)
		}
		if p.gzipped, err = readCorpus("recipes", p.ID+".html.gz"); err != nil {
			return nil, err
		}
		pages = append(pages, p)
	}
	return pages, nil
}

// robotsFiles returns the real robots.txt files.
func robotsFiles() (files [][]byte, err error) {
	packed, err := readCorpus("robots", "real.tar.gz")
	if err != nil {
		return nil, err
	}
	z, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	for archive := tar.NewReader(z); ; {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		} else if err != nil {
			return nil, err
		}
		file := make([]byte, header.Size)
		if _, err := io.ReadFull(archive, file); err != nil {
			return nil, err
		}
		files = append(files, file)
	}
}

// matches reports whether got has the title, and the ingredient lines with an
// F1 score of 0.9 or more. Only letters and digits count.
func (want groceries) matches(got groceries) bool {
	left := map[string]int{}
	for _, line := range want.Ingredients {
		left[letters(line)]++
	}
	shared := 0
	for _, line := range got.Ingredients {
		if line = letters(line); left[line] > 0 {
			left[line]--
			shared++
		}
	}
	return letters(got.Title) == letters(want.Title) && 20*shared >= 9*(len(want.Ingredients)+len(got.Ingredients))
}

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsNumber(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
