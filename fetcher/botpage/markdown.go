package botpage

import (
	"fmt"
	"regexp"
	"strings"
)

func (d document) markdown() string {
	parts := []string{"# " + plain(d.Name).markdown(), plain(d.Purpose).markdown()}
	if d.Operator != "" {
		parts = append(parts, plain("Run by "+d.Operator).markdown())
	}
	var figures []string
	for _, f := range d.Figures {
		figures = append(figures, "- **"+f.Value+"** "+f.Label)
	}
	parts = append(parts, strings.Join(figures, "\n"))
	for _, s := range d.Sections {
		parts = append(parts, "## "+plain(s.Title).markdown())
		for _, b := range s.Blocks {
			parts = append(parts, b.markdown()...)
		}
	}
	return strings.Join(parts, "\n\n") + "\n"
}

func (b block) markdown() (parts []string) {
	if b.Heading != "" {
		parts = append(parts, "### "+b.Heading)
	}
	if b.Text != nil {
		parts = append(parts, b.Text.markdown())
	}
	if b.Sample != "" {
		fence := "```"
		for strings.Contains(b.Sample, fence) {
			fence += "`"
		}
		parts = append(parts, fence+"\n"+b.Sample+"\n"+fence)
	}
	var list []string
	for _, item := range b.Items {
		list = append(list, "- "+item.markdown())
	}
	for _, f := range b.Facts {
		list = append(list, "- **"+f.Topic+".** "+f.Text.markdown())
	}
	if list != nil {
		parts = append(parts, strings.Join(list, "\n"))
	}
	return parts
}

var (
	// inline matches what can start markup anywhere in a line. Braces are for MDX and site generators.
	inline = regexp.MustCompile("[\\\\`*_\\[\\]<>&~|#${}]")
	// opener matches what can start a list, a rule or a heading's underline.
	opener    = regexp.MustCompile(`^(\d*)([-+=.)])`)
	lineBreak = regexp.MustCompile(`\s+`)
	inLink    = strings.NewReplacer("<", "%3C", ">", "%3E", `\`, "%5C", "&", `\&`)
)

func (t text) markdown() string {
	var out strings.Builder
	for _, s := range t {
		escaped := inline.ReplaceAllString(lineBreak.ReplaceAllString(s.Text, " "), `\$0`)
		switch {
		case s.Code:
			out.WriteString("`" + s.Text + "`")
		case s.Link != "":
			fmt.Fprintf(&out, "[%s](<%s>)", escaped, inLink.Replace(s.Link))
		default:
			out.WriteString(escaped)
		}
	}
	return opener.ReplaceAllString(strings.TrimSpace(out.String()), `$1\$2`)
}
