package botpage

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"strings"
)

//go:embed page.html
var layout string

//go:embed page.css
var styleFile string

// style has the line ends that a browser hashes, however the file was checked out.
var style = strings.ReplaceAll(styleFile, "\r\n", "\n")

// securityPolicy lets the page use its own style, and nothing else.
var securityPolicy = func() string {
	sum := sha256.Sum256([]byte(style))
	return "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}()

func (d document) html() (string, error) {
	t, err := template.New("page").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(style) },
	}).Parse(layout)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = t.Execute(&out, d)
	return out.String(), err
}
