// Package asset knows, by their names, the files that a visit never asks for.
package asset

import (
	"net/url"
	"path"
	"slices"
	"strings"
)

// Named reports whether u is the address of an image, a style sheet, a font, a recording or a download.
func Named(u *url.URL) bool { return slices.Contains(extensions, strings.ToLower(path.Ext(u.Path))) }

var extensions = strings.Fields(`.css .jpg .jpeg .png .gif .webp .avif .svg .ico .bmp .tif .tiff .heic
	.woff .woff2 .ttf .otf .eot .mp4 .m4v .m4s .m3u8 .mpd .mov .webm .mp3 .m4a .ogg .wav .lottie .glb
	.pdf .doc .docx .xls .xlsx .ppt .pptx .zip .dmg .exe .apk .vcf .ics`)
