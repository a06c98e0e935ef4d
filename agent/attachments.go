package agent

import (
	"cmp"
	"path/filepath"
	"regexp"

	"alcove/tilde"
)

var mention = regexp.MustCompile(`(?:^|\s)@(?:"(~?/[^"]+)"|(~?/\S*[^\s.,;:!?)]))`)

// attachedIn gives the files that a message from the dock attaches, as @/path or @"/a path". A
// script's prompt attaches none, because it may quote anybody's text.
func attachedIn(request Request) (paths []string) {
	if !request.Typed {
		return nil
	}
	for _, match := range mention.FindAllStringSubmatch(request.Prompt, -1) {
		paths = append(paths, filepath.Clean(tilde.Expand(cmp.Or(match[1], match[2]))))
	}
	return paths
}
