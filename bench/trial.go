package main

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// A job is one contender's work in one round. It runs in a process of its own,
// whose heap, and so whose garbage collection, is the contender's alone.
type job struct {
	Contender   string
	Extract     bool
	Certificate []byte
	Workers     int
	WarmUp      []string // fetched before the clock starts
	URLs        []string
	Profile     string
}

// An outcome has one reading for each URL of its job, in their order.
type outcome struct {
	CPU      time.Duration
	Readings []reading
}

func (j job) run() (o outcome, err error) {
	in, err := json.Marshal(j)
	if err != nil {
		return o, err
	}
	cmd := self("trial")
	cmd.Stdin = bytes.NewReader(in)
	out, err := cmd.Output()
	if err != nil {
		return o, err
	}
	return o, json.Unmarshal(out, &o)
}

// trial is the other side of job.run.
func trial(*flag.FlagSet) func() error {
	return func() error {
		var j job
		if err := json.NewDecoder(os.Stdin).Decode(&j); err != nil {
			return err
		}
		s := setting{extract: j.Extract}
		if j.Certificate != nil {
			certificate, err := x509.ParseCertificate(j.Certificate)
			if err != nil {
				return err
			}
			s.tls = &tls.Config{RootCAs: x509.NewCertPool()}
			s.tls.RootCAs.AddCert(certificate)
		}
		read, err := contenders[j.Contender](s)
		if err != nil {
			return err
		}
		if _, err := readAll(read, j.Workers, j.WarmUp); err != nil {
			return err
		}
		var o outcome
		var failed error
		err = profiled(j.Profile, func() {
			o.CPU = cpuOf(func() { o.Readings, failed = readAll(read, j.Workers, j.URLs) })
		})
		return errors.Join(err, failed, json.NewEncoder(os.Stdout).Encode(o))
	}
}

func readAll(read reader, workers int, urls []string) ([]reading, error) {
	readings, errs := make([]reading, len(urls)), make([]error, len(urls))
	inParallel(workers, len(urls), func(i int) { readings[i], errs[i] = read(urls[i]) })
	return readings, errors.Join(errs...)
}

// buildReader builds examples/recipereader in dir, and returns its path.
func buildReader(dir string) (string, error) {
	path := filepath.Join(dir, "recipereader.exe")
	build := exec.Command("go", "build", "-C", "..", "-o", path, "./examples/recipereader")
	if out, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building recipereader, from the folder above: %w\n%s", err, out)
	}
	return path, nil
}

// runReader gives the URLs to recipereader, with its real gap. Its CPU time is
// that of the whole process, start-up and printing included.
func runReader(path string, urls []string) (o outcome, err error) {
	cmd := exec.Command(path, "-allow-private", "-agent", botName, "-")
	cmd.Stdin, cmd.Stderr = strings.NewReader(strings.Join(urls, "\n")), os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return o, err
	}
	byURL := map[string]reading{}
	for line := range bytes.Lines(out) {
		var r reading
		if err := json.Unmarshal(line, &r); err != nil {
			return o, err
		}
		byURL[r.URL] = r
	}
	for _, url := range urls {
		o.Readings = append(o.Readings, byURL[url])
	}
	o.CPU = cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	return o, nil
}
