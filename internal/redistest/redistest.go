// Package redistest runs a real redis-server for a test, on a free loopback port.
// It imports no Redis client.
package redistest

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/politefetch/politefetch/internal/corpus"
)

// patience is how long a server may take to start, on a machine that may be very busy.
const patience = time.Minute

// A Server is a redis-server that ends with its test.
type Server struct {
	// Addr is its host and port, which stay the same across restarts.
	Addr string

	tb     testing.TB
	dir    string
	args   []string
	cmd    *exec.Cmd
	exited chan struct{}
}

// Start runs an empty server that saves nothing, unless args, which are further
// arguments for redis-server, say otherwise. Without the program it skips the
// test, except in CI, where it fails it.
func Start(tb testing.TB, args ...string) *Server {
	tb.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		corpus.Missing(tb, "redis-server on PATH")
	}
	s := &Server{tb: tb, dir: tb.TempDir(), args: args}
	tb.Cleanup(s.Kill)
	for range 3 { // another process may take the port first
		s.Addr = net.JoinHostPort("127.0.0.1", FreePort(tb))
		if s.launch() {
			return s
		}
	}
	s.fail()
	return nil
}

// FreePort returns a loopback port on which nothing listens now.
func FreePort(tb testing.TB) string {
	tb.Helper()
	l, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		tb.Fatal(err)
	}
	defer l.Close()
	return strconv.Itoa(l.Addr().(*net.TCPAddr).Port)
}

// URL returns the server's redis:// URL.
func (s *Server) URL() string { return "redis://" + s.Addr }

// Signal sends a signal to the running server.
func (s *Server) Signal(sig os.Signal) {
	s.tb.Helper()
	if err := s.cmd.Process.Signal(sig); err != nil {
		s.tb.Fatal(err)
	}
}

// Kill ends the server at once, if it runs.
func (s *Server) Kill() {
	if s.cmd != nil {
		_ = s.cmd.Process.Kill()
		<-s.exited
		s.cmd = nil
	}
}

// Wipe kills the server and deletes whatever it has saved.
func (s *Server) Wipe() {
	s.Kill()
	s.dir = s.tb.TempDir()
}

// Restart kills the server and starts it again, with whatever it has saved.
func (s *Server) Restart() {
	s.tb.Helper()
	s.Kill()
	for end := time.Now().Add(patience); !s.launch(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(end) { // another test may have the port for a while
			s.fail()
		}
	}
}

func (s *Server) logFile() string { return filepath.Join(s.dir, "log") }

func (s *Server) fail() {
	s.tb.Helper()
	log, _ := os.ReadFile(s.logFile())
	s.tb.Fatalf("redis-server did not start:\n%s", log)
}

// launch starts the process and reports whether it came to answer.
func (s *Server) launch() bool {
	host, port, _ := net.SplitHostPort(s.Addr)
	// Sentinel and Cluster insist on a file that they can rewrite.
	conf := filepath.Join(s.dir, "redis.conf")
	if err := os.WriteFile(conf, []byte("save \"\"\n"), 0o600); err != nil {
		s.tb.Fatal(err)
	}
	_ = os.Remove(s.logFile())
	args := append([]string{conf, "--bind", host, "--port", port, "--dir", s.dir, "--logfile", s.logFile()}, s.args...)
	cmd, exited := exec.Command("redis-server", args...), make(chan struct{})
	if err := cmd.Start(); err != nil {
		s.tb.Fatal(err)
	}
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for end := time.Now().Add(patience); time.Now().Before(end); {
		select {
		case <-exited:
			return false
		case <-time.After(5 * time.Millisecond):
		}
		if s.ready() {
			return true
		}
	}
	s.Kill()
	return false
}

// ready goes by the log, so that a stranger on the same port is never taken for the server.
func (s *Server) ready() bool {
	f, err := os.Open(s.logFile())
	if err != nil {
		return false
	}
	defer f.Close()
	for lines := bufio.NewScanner(f); lines.Scan(); {
		if strings.Contains(lines.Text(), "Ready to accept") || strings.Contains(lines.Text(), "Sentinel ID is") {
			return true
		}
	}
	return false
}
