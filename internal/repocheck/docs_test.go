package repocheck

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// read returns the repository's files with the given extension, by path.
func read(t *testing.T, extension string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, d fs.DirEntry, err error) error {
		if err != nil || d.IsDir() || filepath.Ext(path) != extension {
			return err
		}
		text, err := os.ReadFile(path)
		files[path] = string(text)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("%d %s files, %v", len(files), extension, err)
	}
	return files
}

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "go", args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, out)
	}
	return string(out)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

var (
	snippet    = regexp.MustCompile("(?ms)^```go\n(.*?)^```")
	packageTop = regexp.MustCompile(`(?m)^package \w+$`)
	localLink  = regexp.MustCompile(`\]\(([^):#]+)(#[^)]*)?\)`)
)

// A snippet is either a whole file, which is compiled here, or an excerpt of
// one of the repository's files, which is compiled with that file.
func TestEveryGoSnippetCompiles(t *testing.T) {
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	var sources []string
	for _, text := range read(t, ".go") {
		sources = append(sources, squeeze(text))
	}
	whole := 0
	for path, text := range read(t, ".md") {
		for i, match := range snippet.FindAllStringSubmatch(text, -1) {
			code := match[1]
			if !packageTop.MatchString(code) {
				if excerpt := squeeze(code); !slices.ContainsFunc(sources, func(s string) bool { return strings.Contains(s, excerpt) }) {
					t.Errorf("%s: this snippet is neither a whole file nor part of one:\n%s", path, code)
				}
				continue
			}
			whole++
			t.Run(fmt.Sprint(filepath.Base(path), i), func(t *testing.T) {
				file := filepath.Join(t.TempDir(), "snippet.go")
				write(t, file, code)
				goCommand(t, root, "vet", file)
			})
		}
	}
	if whole == 0 {
		t.Error("no whole program was found, not even the README's")
	}
}

func TestLinksLeadSomewhereAndTheREADMEListsEveryPage(t *testing.T) {
	docs := read(t, ".md")
	for path, text := range docs {
		for _, match := range localLink.FindAllStringSubmatch(snippet.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(filepath.Dir(path), match[1])); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
		if filepath.Dir(path) == filepath.Join(root, "docs") && !strings.Contains(docs[filepath.Join(root, "README.md")], "(docs/"+filepath.Base(path)+")") {
			t.Errorf("the README does not link to %s", path)
		}
	}
}
