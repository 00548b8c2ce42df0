package main

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// A server is the process that plays the sites. Each has a loopback address of its own.
type server struct {
	Sites       []string // such as "http://127.1.0.1:41234"
	Certificate []byte   // that of all the sites, if they use TLS

	process *exec.Cmd
	ask     io.WriteCloser
	answers *json.Decoder
}

// startServer starts so many sites. With secure set they use TLS, and close each connection after one answer.
func startServer(sites int, secure bool) (s *server, err error) {
	s = &server{process: self("serve", "-sites", strconv.Itoa(sites), "-tls="+strconv.FormatBool(secure))}
	if s.ask, err = s.process.StdinPipe(); err != nil {
		return nil, err
	}
	out, err := s.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := s.process.Start(); err != nil {
		return nil, err
	}
	s.answers = json.NewDecoder(out)
	if err := s.answers.Decode(s); err != nil {
		s.stop()
		return nil, fmt.Errorf("the server did not start: %w", err)
	}
	return s, nil
}

// tally returns what the sites have seen since the last call.
func (s *server) tally() (t tally, err error) {
	if _, err := fmt.Fprintln(s.ask); err != nil {
		return t, err
	}
	return t, s.answers.Decode(&t)
}

func (s *server) stop() {
	_ = s.ask.Close()
	_ = s.process.Wait()
}

// self returns a command that runs this program again.
func self(args ...string) *exec.Cmd {
	path, err := os.Executable()
	cmd := exec.Command(path, args...)
	if cmd.Stderr = os.Stderr; err != nil {
		cmd.Err = err
	}
	return cmd
}

// serve is the server's side. It prints where it listens, then a tally for each
// line of its input. It ends with that input, so it cannot outlive its parent.
func serve(flags *flag.FlagSet) func() error {
	count := flags.Int("sites", 1, "how many sites to serve")
	secure := flags.Bool("tls", false, "use TLS, and a connection for each request")
	return func() error {
		sites, err := newSites()
		if err != nil {
			return err
		}
		seen := newAccessLog()
		web := &http.Server{Handler: seen.around(sites), ErrorLog: log.New(io.Discard, "", 0)}
		addresses := make([]net.IP, *count)
		for i := range addresses {
			addresses[i] = net.IPv4(127, 1, byte(i/250), byte(1+i%250))
		}
		var s server
		scheme, wrap := "http://", func(l net.Listener) net.Listener { return l }
		if *secure {
			certificate, err := certify(addresses)
			if err != nil {
				return err
			}
			config := &tls.Config{Certificates: []tls.Certificate{certificate}}
			scheme, wrap = "https://", func(l net.Listener) net.Listener { return tls.NewListener(l, config) }
			s.Certificate = certificate.Certificate[0]
			web.SetKeepAlivesEnabled(false)
		}
		for _, ip := range addresses {
			l, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: ip})
			if err != nil {
				return err
			}
			s.Sites = append(s.Sites, scheme+l.Addr().String())
			go func() { _ = web.Serve(wrap(l)) }()
		}
		out := json.NewEncoder(os.Stdout)
		err = out.Encode(s)
		for in := bufio.NewScanner(os.Stdin); err == nil && in.Scan(); {
			err = out.Encode(seen.take())
		}
		return err
	}
}

// certify makes a self-signed P-256 certificate.
func certify(addresses []net.IP) (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{IPAddresses: addresses, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().Add(24 * time.Hour)}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
