package main

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"sync/atomic"
)

// manySites plays more sites than a machine has sockets for, in this process. Each
// load of robots.txt gets the next of the files, and each page is smallPage.
type manySites struct {
	files []*io.SectionReader
	loads atomic.Int64
}

func sitesWith(files ...[]byte) *manySites {
	s := &manySites{}
	for _, file := range files {
		s.files = append(s.files, section(file))
	}
	return s
}

func section(b []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(b), 0, int64(len(b)))
}

func manySitesURL(n int) string { return fmt.Sprintf("https://www.site-%d.example/recipes/soup", n) }

func (s *manySites) RoundTrip(req *http.Request) (*http.Response, error) {
	if req.URL.Path == "/robots.txt" {
		return answer(req, http.StatusOK, "text/plain", s.files[int(s.loads.Add(1))%len(s.files)]), nil
	}
	return answer(req, http.StatusOK, htmlType, section(smallPage)), nil
}

func answer(req *http.Request, status int, contentType string, body *io.SectionReader) *http.Response {
	return &http.Response{
		StatusCode: status, Header: http.Header{"Content-Type": {contentType}}, Request: req,
		Body: io.NopCloser(io.NewSectionReader(body, 0, body.Size())), ContentLength: body.Size(),
	}
}
