package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"alcove/agent/gate"
	"alcove/agent/page"
	"alcove/agent/policy"
)

const mostUploads = 100

type uploadArguments struct {
	Ref   string   `json:"ref"`
	Paths []string `json:"paths" jsonschema:"attached, or under the working folder"`
	Tab   string   `json:"tab,omitempty"`
}

func (c *call) upload(ctx context.Context, a uploadArguments) (string, error) {
	if len(a.Paths) == 0 || len(a.Paths) > mostUploads {
		return "", fmt.Errorf("paths must name from 1 to %d files", mostUploads)
	}
	paths := make([]string, len(a.Paths))
	for i, given := range a.Paths {
		var err error
		if paths[i], err = c.setup.uploadable(given); err != nil {
			return "", err
		}
		if c.space.Shelters(paths[i]) {
			return "", &gate.Refusal{Reason: "an agent may never upload Alcove's own data"}
		}
	}
	t, element, err := c.target(ctx, a.Tab, a.Ref)
	if err != nil {
		return "", err
	}
	c.doing("Upload %s to %s", strings.Join(a.Paths, ", "), element.Label())
	if err := c.gate.PermitFiles(ctx, policy.Upload, element.URL(), paths...); err != nil {
		return "", err
	}
	return c.act(ctx, policy.Click, t, element, func(p *page.Page, element *page.Element) error {
		err := p.Upload(ctx, element, paths)
		if err == nil {
			c.note("The page has %s.", strings.Join(a.Paths, ", "))
		}
		return err
	})
}

// uploadable gives a file's real path, if the task may upload it.
func (s Setup) uploadable(given string) (string, error) {
	for _, attached := range s.Attached {
		if given == attached || filepath.Base(given) == filepath.Base(attached) && !filepath.IsAbs(given) {
			return attached, regular(given, attached)
		}
	}
	if s.Uploads == "" || s.Uploads == "/" {
		return "", &gate.Refusal{Reason: fmt.Sprintf("%q is not attached; the person attaches a file by writing @/its/path in a message", given)}
	}
	outside := &gate.Refusal{Reason: fmt.Sprintf("%q is not attached, or under %s and outside its hidden files", given, s.Uploads)}
	root, err := filepath.EvalSymlinks(s.Uploads)
	if err != nil {
		return "", err
	}
	path := given
	if !filepath.IsAbs(path) {
		path = filepath.Join(root, path)
	}
	resolved, err := filepath.EvalSymlinks(path)
	switch {
	case err != nil && (openUnder(root, path) || openUnder(s.Uploads, path)):
		return "", fmt.Errorf("there is no file %q in %s", given, s.Uploads)
	case err != nil || !openUnder(root, resolved):
		return "", outside // alike, so that it does not tell what exists elsewhere
	}
	return resolved, regular(given, resolved)
}

// openUnder leaves hidden files out, because a task that starts in the home folder has the keys there.
func openUnder(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	hidden := func(name string) bool { return name != "." && strings.HasPrefix(name, ".") }
	return err == nil && !slices.ContainsFunc(strings.Split(relative, string(filepath.Separator)), hidden)
}

func regular(given, path string) error {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return errors.New(given + " is not an ordinary file")
	}
	return err
}
