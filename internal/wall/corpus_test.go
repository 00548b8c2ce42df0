package wall_test

import (
	"archive/tar"
	"compress/gzip"
	"io"
	"maps"
	"os"
	"path"
	"testing"

	"github.com/politefetch/politefetch/internal/corpus"
	"github.com/politefetch/politefetch/internal/wall"
)

func TestRealPagesAreNoWalls(t *testing.T) {
	for _, set := range []string{"recipes", "restaurants"} {
		for _, p := range corpus.Pages(t, set) {
			// A 404 is read whatever its size, so the marks are put to the test too.
			for _, status := range []int{200, 404} {
				if vendor, ok := wall.Challenge(status, header(), p.Body); ok {
					t.Errorf("%s, status %d: taken for a check by %s", p.ID, status, vendor)
				}
			}
			if why, ok := wall.Login(200, parse(t, p.URL), true, p.Body); ok {
				t.Errorf("%s: %s", p.ID, why)
			}
		}
	}
}

func TestRealRobotsFiles(t *testing.T) {
	file, err := os.Open(corpus.Path(t, "robots", "real.tar.gz"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		t.Fatal(err)
	}
	checks := map[string]int{}
	for archive := tar.NewReader(unzipped); ; {
		entry, err := archive.Next()
		if err == io.EOF {
			break
		}
		data, readErr := io.ReadAll(archive)
		if err != nil || readErr != nil {
			t.Fatal(err, readErr)
		}
		if vendor, ok := wall.Challenge(200, header(), data); ok {
			t.Logf("%s: %s", path.Base(entry.Name), vendor)
			checks[vendor]++
		}
	}
	// A third file, an app shell, loads Imperva's script and is no check.
	if want := map[string]int{"Imperva": 2, "Radware": 1}; !maps.Equal(checks, want) {
		t.Errorf("checks = %v, want %v", checks, want)
	}
}

func BenchmarkRealPages(b *testing.B) {
	pages, h, u := corpus.Pages(b, "recipes"), header(), parse(b, "https://soup.example/recipes/leek-soup")
	b.Run("Challenge", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			wall.Challenge(200, h, pages[i%len(pages)].Body)
		}
	})
	b.Run("Login", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			wall.Login(200, u, false, pages[i%len(pages)].Body)
		}
	})
}

func BenchmarkSmallPage(b *testing.B) {
	page, h, u := []byte("<title>Soup</title><h1>Soup</h1>"+essay[:900]), header(), parse(b, "https://soup.example/soup")
	for b.Loop() {
		wall.Challenge(200, h, page)
		wall.Login(200, u, false, page)
	}
}
