package main

import (
	"errors"
	"fmt"
	"regexp"
)

// carriedBy gives the works that a module or package has copied into itself, under other terms than
// its own. No manifest names them.
func carriedBy(carrier, folder string) ([]part, error) {
	s := source{folder: folder}
	var parts []part
	switch carrier {
	case "github.com/mattn/go-sqlite3":
		const header = "sqlite3-binding.h"
		version := s.find(header, `#define SQLITE_VERSION +"(.+)"`)
		blessing := s.find(header, `(?s)(\*\* The author disclaims copyright.+?than you give\.)`)
		parts = []part{{name: "SQLite", version: version, purl: purl("generic", "sqlite", version), licence: "blessing", texts: []text{{header, blessing}}}}
	case "golang.org/x/image":
		parts = []part{{name: "Go fonts", licence: "BSD-3-Clause", texts: s.read("font/gofont/ttfs/README")}}
	case "golang.org/x/net":
		version := s.find("publicsuffix/table.go", `git revision (\w+)`)
		where := text{"source", "The list's source is at https://publicsuffix.org/list/"}
		parts = []part{{name: "Public Suffix List", version: version, licence: "MPL-2.0", texts: append(kept("public-suffix-list"), where)}}
	case "pdfjs-dist":
		version := s.find("legacy/build/pdf.mjs", `zloirock/core-js/blob/v([\d.]+)/LICENSE`)
		loaders := s.read("wasm/LICENSE_PDFJS_JBIG2", "wasm/LICENSE_PDFJS_OPENJPEG", "wasm/LICENSE_PDFJS_QCMS")
		parts = []part{
			{name: "core-js", version: version, purl: purl("npm", "core-js", version), licence: "MIT", texts: kept("core-js")},
			{name: "Brotli decoder", licence: "MIT", texts: kept("brotli")},
			{name: "PDF.js loaders of image decoders", licence: recognise(loaders), texts: loaders},
		}
	}
	for i := range parts {
		parts[i].within = carrier
	}
	return parts, s.err
}

// source reads a carrier's files, and gathers what goes wrong.
type source struct {
	folder string
	err    error
}

func (s *source) read(files ...string) (texts []text) {
	for _, file := range files {
		found, err := readText(s.folder, file)
		texts, s.err = append(texts, found), errors.Join(s.err, err)
	}
	return texts
}

// find gives the first group of pattern in a file.
func (s *source) find(file, pattern string) string {
	match := regexp.MustCompile(pattern).FindStringSubmatch(s.read(file)[0].words)
	if match == nil {
		s.err = errors.Join(s.err, fmt.Errorf("%s in %s no longer has %s", file, s.folder, pattern))
		return ""
	}
	return match[1]
}
