//go:build unix

package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/politefetch/politefetch/internal/corpus"
	"github.com/politefetch/politefetch/internal/redistest"
)

// startPostgres runs an empty PostgreSQL server on a loopback port until the test ends, and returns its URL.
func startPostgres(t *testing.T) string {
	t.Helper()
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off PATH
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if len(found) == 0 {
		corpus.Missing(t, "PostgreSQL")
	}
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir, err := os.MkdirTemp("", "postgres") // t.TempDir is closed to other users
	must(err)
	t.Cleanup(func() { os.RemoveAll(dir) })

	attr := new(syscall.SysProcAttr)
	if os.Geteuid() == 0 { // PostgreSQL will not run as root
		nobody, err := user.Lookup("nobody")
		must(err)
		uid, _ := strconv.Atoi(nobody.Uid)
		gid, _ := strconv.Atoi(nobody.Gid)
		must(os.Chown(dir, uid, gid))
		attr.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	}
	command := func(name string, args ...string) *exec.Cmd {
		cmd := exec.Command(filepath.Join(filepath.Dir(found[len(found)-1]), name), append(args, "-D", dir)...)
		cmd.Dir, cmd.SysProcAttr = dir, attr
		return cmd
	}
	if out, err := command("initdb", "--username=index", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	// Another program may take a free port before the server does, which then ends.
	for range 5 {
		port := redistest.FreePort(t)
		server := command("postgres", "-h", "127.0.0.1", "-p", port, "-k", "", "-F")
		if serves(t, server) {
			return "postgres://index@127.0.0.1:" + port + "/postgres?sslmode=disable"
		}
	}
	t.Fatal("PostgreSQL does not start")
	return ""
}

// serves starts the server, and waits until it is ready or has ended.
func serves(t *testing.T, server *exec.Cmd) bool {
	t.Helper()
	log, err := server.StderrPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); t.Log(lines.Text()) {
		if strings.Contains(lines.Text(), "ready to accept connections") {
			go io.Copy(io.Discard, log) //nolint:errcheck // it ends with the server
			return true
		}
	}
	return false
}
