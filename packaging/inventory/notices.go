package main

import (
	"fmt"
	"strings"
)

func notices(alcove subject, parts []part) []byte {
	all := fmt.Appendf(nil, "Alcove %s contains the works below, each under its own terms.\n"+
		"Alcove itself states no licence. Chromium and Codex are not part of it.\n", alcove.version)
	rule := strings.Repeat("=", 78)
	for _, p := range parts {
		title := strings.TrimSpace(p.name + " " + p.version)
		if p.within != "" {
			title += ", in " + p.within
		}
		all = fmt.Appendf(all, "\n%s\n%s\n%s\n%[1]s\n", rule, title, p.licence)
		for _, t := range p.texts {
			all = fmt.Appendf(all, "\n--- %s\n\n%s\n", t.file, strings.Trim(t.words, "\r\n"))
		}
	}
	return all
}
