// Extract reads saved web pages and prints what they hold, one JSON object a
// line. It fetches nothing.
//
//	extract -kind recipe|restaurant [-url URL] FILE...
//	extract -kind recipe|restaurant -list pages.tsv
//
// A line of the list is an id, a path and a URL, with tabs between them. Paths
// are relative to the list, and a file whose name ends in .gz is gunzipped.
// Lines with the same id are pages of one site, and give one result.
//
// The exit status is 0 when every file was read, 1 when one was not, and 2 for
// a wrong call.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/politefetch/politefetch/extract"
	"github.com/politefetch/politefetch/extract/recipe"
)

// A kind reads one value from the pages of a site, of which there is at least
// one. The value is printed as JSON, under the kind's name.
type kind func(pages []*extract.Document) (any, error)

var kinds = map[string]kind{
	"recipe":     readRecipe,
	"restaurant": readRestaurant,
}

// readRecipe returns the recipe on the first page that has one.
func readRecipe(pages []*extract.Document) (r any, err error) {
	for _, page := range pages {
		if r, err = recipe.Extract(page); !errors.Is(err, extract.ErrNoData) {
			break
		}
	}
	return r, err
}

func main() { os.Exit(run(os.Args[1:], os.Stdout, os.Stderr)) }

func run(args []string, stdout, stderr io.Writer) (status int) {
	name, sites, err := parseArgs(args, stderr)
	if errors.Is(err, flag.ErrHelp) {
		return 0
	} else if err != nil {
		fmt.Fprintln(stderr, "extract:", err)
		return 2
	}
	out := json.NewEncoder(stdout)
	out.SetEscapeHTML(false)
	var files loader
	for _, s := range sites {
		pages, err := files.load(s.pages)
		line := result(name, pages)
		line["id"] = s.id
		if err != nil {
			fmt.Fprintln(stderr, "extract:", err)
			line["message"], status = err.Error(), 1
		}
		if err := out.Encode(line); err != nil {
			fmt.Fprintln(stderr, "extract:", err)
			return 1
		}
	}
	return status
}

func result(name string, pages []*extract.Document) map[string]any {
	if len(pages) == 0 {
		return map[string]any{"outcome": "no_data"}
	}
	value, err := kinds[name](pages)
	if err != nil {
		return map[string]any{"outcome": "no_data", "message": err.Error()}
	}
	return map[string]any{"outcome": "ok", name: value}
}

func parseArgs(args []string, stderr io.Writer) (kind string, sites []site, err error) {
	names := strings.Join(slices.Sorted(maps.Keys(kinds)), " or ")
	flags := flag.NewFlagSet("extract", flag.ContinueOnError)
	flags.SetOutput(stderr)
	flags.StringVar(&kind, "kind", "", "what to look for: "+names)
	url := flags.String("url", "", "the address from which the files were saved")
	list := flags.String("list", "", "a `file` with lines of id, path and URL, separated by tabs")
	if err := flags.Parse(args); err != nil {
		return "", nil, err
	}
	switch {
	case kinds[kind] == nil:
		return "", nil, errors.New("-kind must be " + names)
	case (*list == "") == (flags.NArg() == 0):
		return "", nil, errors.New("give either files or -list")
	case *list != "" && *url != "":
		return "", nil, errors.New("-url is for files: a list has a URL on each line")
	case *list != "":
		sites, err = readList(*list)
		return kind, sites, err
	}
	for _, path := range flags.Args() {
		sites = append(sites, site{id: path, pages: []page{{path, *url}}})
	}
	return kind, sites, nil
}
