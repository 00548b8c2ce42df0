package chromium_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/politefetch/politefetch/fetcher/render/internal/chromium"
)

// ownTemp makes a temporary folder for the browser. Its name is short, because
// Chromium puts a socket there.
func ownTemp(t *testing.T) string {
	dir, err := os.MkdirTemp("", "pf")
	must(t, err)
	t.Cleanup(func() { os.RemoveAll(dir) })
	t.Setenv("TMPDIR", dir)
	return dir
}

// processesIn lists the other processes that were started with dir as their temporary folder.
func processesIn(dir string) (found []string) {
	folders, _ := filepath.Glob("/proc/[0-9]*")
	for _, p := range folders {
		environ, _ := os.ReadFile(p + "/environ")
		command, _ := os.ReadFile(p + "/cmdline")
		if bytes.Contains(environ, []byte("TMPDIR="+dir)) || bytes.Contains(command, []byte(dir)) {
			found = append(found, fmt.Sprintf("%s %.80s", p, command))
		}
	}
	return found
}

// startBusy starts a browser, and in it a page that never yields.
func startBusy(t *testing.T) *chromium.Browser {
	b, err := chromium.Start(t.Context(), "")
	must(t, err)
	tab, err := b.NewTab(t.Context(), func(r *chromium.Request) { r.Answer(200, nil, []byte("<script>for (;;);</script>")) })
	must(t, err)
	must(t, tab.Navigate(t.Context(), "http://busy.example/"))
	return b
}

func TestCloseLeavesNothing(t *testing.T) {
	dir := ownTemp(t)
	b := startBusy(t)
	running := len(processesIn(dir))
	b.Close()
	if running < 2 {
		t.Fatalf("the test sees only %d of the browser's processes", running)
	}
	if !eventually(t, func() bool { return len(processesIn(dir)) == 0 }) {
		t.Errorf("left running: %q", processesIn(dir))
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("left on disk: %v", left)
	}
}

func TestKillingTheParentEndsTheBrowser(t *testing.T) {
	const role, ready = "POLITEFETCH_TEST_PARENT", "the browser is running"
	if os.Getenv(role) != "" {
		defer startBusy(t).Close()
		fmt.Println(ready)
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	dir := ownTemp(t)
	parent := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
	parent.Env = append(os.Environ(), role+"=1")
	_, err := parent.StdinPipe() // keeps it waiting
	must(t, err)
	stdout, err := parent.StdoutPipe()
	must(t, err)
	must(t, parent.Start())
	var said string
	for lines := bufio.NewScanner(stdout); !strings.Contains(said, ready) && lines.Scan(); {
		said += lines.Text() + "\n"
	}
	running := len(processesIn(dir))
	_ = parent.Process.Kill()
	_ = parent.Wait()
	if strings.Contains(said, "needs Chromium") {
		must(t, chromium.ErrNotFound)
	}
	if running < 3 {
		t.Fatalf("only %d processes ran, and the parent said:\n%s", running, said)
	}
	if !eventually(t, func() bool { return len(processesIn(dir)) == 0 }) {
		t.Errorf("left running: %q", processesIn(dir))
	}
}
