package repocheck

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const module = "github.com/politefetch/politefetch"

var heavy = regexp.MustCompile(`(?m)^\S*(chromedp|redis|bbolt|sqlite|pgx|river|phonenumbers|opentelemetry|gofeed|colly)\S*`)

// sumOf returns the go.sum of a new program that imports the given packages of ours.
func sumOf(t *testing.T, packages ...string) string {
	t.Helper()
	repository, err := filepath.Abs(root)
	if err != nil {
		t.Fatal(err)
	}
	ours, err := os.ReadFile(filepath.Join(root, "go.sum"))
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	write(t, filepath.Join(dir, "go.sum"), string(ours)) // saves asking the checksum database; tidy drops what is not needed
	write(t, filepath.Join(dir, "main.go"), "package main\nimport _ \""+module+"/"+
		strings.Join(packages, "\"\nimport _ \""+module+"/")+"\"\nfunc main() {}\n")
	goCommand(t, dir, "mod", "init", "user.example/program")
	goCommand(t, dir, "mod", "edit", "-require", module+"@v0.0.0", "-replace", module+"="+repository)
	goCommand(t, dir, "mod", "tidy")
	sum, err := os.ReadFile(filepath.Join(dir, "go.sum"))
	if err != nil {
		t.Fatal(err)
	}
	return string(sum)
}

func TestCoreBringsNoHeavyModule(t *testing.T) {
	if os.Getenv("CI") == "" {
		t.Skip("go mod tidy needs the module proxy: set CI=true to run this")
	}
	if found := heavy.FindAllString(sumOf(t, "fetcher", "extract/recipe"), -1); found != nil {
		t.Errorf("a program that reads recipes has %q in its go.sum", found)
	}
	if !heavy.MatchString(sumOf(t, "fetcher/render")) {
		t.Error("the check does not even find the browser driver in a program that renders")
	}
}
