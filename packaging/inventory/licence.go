package main

import (
	"embed"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/google/licensecheck"
)

var licenceFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)(-[a-z0-9-]+)?(\.(txt|md|bsd|mit))?$`)

// withLicence gives p with the texts in its folders, the first of which holds the others, and then
// the parts that p carries. A part whose terms cannot be told is an error, so it is never shipped.
func withLicence(p part, folders []string) ([]part, error) {
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !licenceFile.MatchString(entry.Name()) {
				continue
			}
			file, _ := filepath.Rel(folders[0], filepath.Join(folder, entry.Name())) // it lies below
			found, err := readText(folders[0], file)
			if err != nil {
				return nil, err
			}
			p.texts = append(p.texts, found)
		}
	}
	if p.licence == "" {
		p.licence = recognise(p.texts)
	}
	if len(p.texts) == 0 || p.licence == "" {
		return nil, fmt.Errorf("%s has no licence file that can be recognised, in %s", p.name, folders[0])
	}
	inner, err := carriedBy(p.name, folders[0])
	return append([]part{p}, inner...), err
}

func readText(folder, file string) (text, error) {
	words, err := os.ReadFile(filepath.Join(folder, file))
	return text{file, string(words)}, err
}

func recognise(texts []text) string {
	var names []string
	for _, t := range texts {
		for _, match := range licensecheck.Scan([]byte(t.words)).Match {
			if !strings.HasPrefix(match.ID, "GooglePatent") { // a grant beside a licence, for which SPDX has no name
				names = append(names, match.ID)
			}
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " AND ")
}

//go:embed licences
var licences embed.FS

// kept is the licence of a part that reaches us without it.
func kept(name string) []text {
	words, err := licences.ReadFile("licences/" + name + ".txt")
	if err != nil {
		panic(err)
	}
	return []text{{"LICENSE", string(words)}}
}
