//go:build unix

package diskstore_test

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/politefetch/politefetch/cache/diskstore"
)

// dirVariable tells a test that it is the child of another, and where the store is.
const dirVariable = "DISKSTORE_TEST_DIR"

func child(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=1m")
	cmd.Env = append(os.Environ(), dirVariable+"="+dir)
	return cmd
}

const writers = 4

// version returns a page whose every part, and whose length, tells its number.
func version(n int) []byte { return bytes.Repeat(fmt.Appendf(nil, "%08d", n), 1+n*7919%40_000) }

// writeUntilKilled has each writer count up in a page and a record, and print each number once both are written.
func writeUntilKilled(t *testing.T, dir string) {
	fmt.Println("opening")
	s := open(t, dir, 0)
	for w := range writers {
		go func() {
			for ctx, key := context.Background(), strconv.Itoa(w); ; {
				prev, _, err := s.Load(ctx, key)
				n, _ := strconv.Atoi(string(prev))
				if n++; err == nil {
					err = s.Set(ctx, key, version(n), time.Hour)
				}
				if err == nil {
					_, err = s.CompareAndSwap(ctx, key, prev, []byte(strconv.Itoa(n)), time.Hour)
				}
				if err != nil {
					panic(err)
				}
				fmt.Println(w, n)
			}
		}()
	}
	time.Sleep(time.Minute)
}

func TestFiftyKillsLoseNothingAndDamageNothing(t *testing.T) {
	if dir := os.Getenv(dirVariable); dir != "" {
		writeUntilKilled(t, dir)
		return
	}
	if testing.Short() {
		t.Skip("starts fifty processes")
	}
	random := rand.New(rand.NewPCG(1, 2))
	var dir string
	var confirmed [writers]int
	for kill := range 50 {
		// Every fifth kill meets a store that is being made; the others meet one at work.
		lines := 2 + random.IntN(60)
		if kill%5 == 0 {
			dir, confirmed, lines = t.TempDir(), [writers]int{}, 1
		}
		cmd := child(t, dir)
		cmd.Stderr = os.Stderr
		out, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		for scanner := bufio.NewScanner(out); scanner.Scan(); {
			var w, n int
			if _, err := fmt.Sscan(scanner.Text(), &w, &n); err == nil {
				confirmed[w] = n
			}
			if lines--; lines == 0 {
				time.Sleep(time.Duration(random.IntN(3000)) * time.Microsecond)
				must(t, cmd.Process.Kill())
			}
		}
		if err := cmd.Wait(); cmd.ProcessState.ExitCode() != -1 {
			t.Fatalf("kill %d: the writer ended by itself: %v", kill, err)
		}
		checkAfterKill(t, dir, confirmed)
	}
}

func checkAfterKill(t *testing.T, dir string, confirmed [writers]int) {
	s := open(t, dir, 0)
	for w, least := range confirmed {
		record, _, err := s.Load(t.Context(), strconv.Itoa(w))
		must(t, err)
		page, err := s.Get(t.Context(), strconv.Itoa(w))
		must(t, err)
		n, _ := strconv.Atoi(string(record))
		whole := bytes.Equal(page, version(n)) || bytes.Equal(page, version(n+1)) || n == 0 && page == nil
		if n < least || !whole {
			t.Fatalf("writer %d had confirmed %d; its record is %q and its page %.16q, %d bytes", w, least, record, page, len(page))
		}
	}
	must(t, s.Close())
	if n := len(files(t, dir)); n > writers+1 {
		t.Fatalf("%d files are left for the database and %d pages", n, writers)
	}
}

func TestFullDiskIsAClearErrorAndPasses(t *testing.T) {
	dir := os.Getenv(dirVariable)
	if dir == "" { // the limit holds for a whole process, so it needs one of its own
		if out, err := child(t, t.TempDir()).CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
		return
	}
	s := open(t, dir, 0)
	putRecord(t, s, "host", "cool-down", time.Hour)
	must(t, s.Set(t.Context(), "replaced", []byte("old"), time.Hour))
	must(t, s.Set(t.Context(), "other", []byte("room"), time.Hour))

	var limit syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 100, Max: limit.Max}))
	pageErr := s.Set(t.Context(), "replaced", make([]byte, 1000), time.Hour)
	wantPage(t, s, "replaced", "")
	swapped, recordErr := s.CompareAndSwap(t.Context(), "host", []byte("cool-down"), []byte("turn"), time.Hour)
	_, openErr := diskstore.Open(filepath.Join(dir, "second"), diskstore.Config{})
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))

	for _, err := range []error{pageErr, recordErr, openErr} {
		if swapped || err == nil || !strings.Contains(err.Error(), dir) || !strings.Contains(err.Error(), syscall.EFBIG.Error()) {
			t.Errorf("swapped: %t, err = %v", swapped, err)
		}
	}
	if left := files(t, filepath.Join(dir, "pages")); len(left) > 0 {
		t.Errorf("%d files did not make room for the record", len(left))
	}
	wantRecord(t, s, "host", "cool-down")
	putRecord(t, s, "host", "turn", time.Hour)
	must(t, s.Set(t.Context(), "replaced", []byte("new"), time.Hour))
	wantPage(t, s, "replaced", "new")
	open(t, filepath.Join(dir, "second"), 0)
}
