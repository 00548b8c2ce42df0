package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	// mostAtOnce bounds the memory that an endless list can take. Reading pauses there.
	mostAtOnce = 50_000
	// longestLine is where a line is cut. It is far above the longest link that is fetched.
	longestLine = 64 << 10
)

// Each calls work for each URL in args, all at the same time, and waits for
// them. The URL "-" stands for the lines of standard input.
func Each(ctx context.Context, args []string, work func(url string)) error {
	var all sync.WaitGroup
	defer all.Wait()
	running := make(chan struct{}, mostAtOnce)
	return URLs(ctx, args, func(url string) {
		running <- struct{}{}
		all.Go(func() {
			work(url)
			<-running
		})
	})
}

// URLs calls found for each URL in args, in turn. The URL "-" stands for the
// lines of standard input, each as it arrives, until ctx is done.
func URLs(ctx context.Context, args []string, found func(url string)) error {
	if len(args) == 0 {
		return Usagef(`give at least one URL, or "-" to read them from standard input`)
	}
	for _, arg := range args {
		if arg != "-" {
			found(arg)
		} else if err := readList(ctx, os.Stdin, found); err != nil {
			return fmt.Errorf("reading standard input: %w", err)
		}
	}
	return nil
}

// readList reads one URL a line, passing over blank lines and those that start with "#".
func readList(ctx context.Context, r io.Reader, found func(url string)) error {
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, 2*longestLine)
	lines.Split(splitLines())
	urls := make(chan string)
	go func() { // a read of standard input cannot be cancelled
		defer close(urls)
		for lines.Scan() {
			if url := strings.TrimSpace(lines.Text()); url != "" && url[0] != '#' {
				select {
				case urls <- url:
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	for {
		select {
		case url, more := <-urls:
			if !more {
				return lines.Err()
			}
			found(url)
		case <-ctx.Done():
			return nil
		}
	}
}

// splitLines ends a line at CR or LF, and drops what is beyond longestLine.
func splitLines() bufio.SplitFunc {
	dropping := false
	return func(data []byte, atEOF bool) (advance int, line []byte, err error) {
		end, wasDropping := bytes.IndexAny(data, "\r\n"), dropping
		switch {
		case end >= 0:
			advance, line, dropping = end+1, data[:end], false
		case len(data) >= longestLine, atEOF && len(data) > 0:
			advance, line, dropping = len(data), data, true
		default:
			return 0, nil, nil
		}
		if wasDropping {
			line = data[:0]
		}
		return advance, line, nil
	}
}
