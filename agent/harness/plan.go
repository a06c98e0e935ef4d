package harness

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"alcove/problem"
)

// Plan is a list of changes to one harness's files.
type Plan struct {
	Harness string `json:"harness"`
	Scope   Scope  `json:"scope"`
	// Capabilities are those that the harness has afterwards.
	Capabilities []Capability `json:"capabilities"`
	AutoApprove  bool         `json:"autoApprove"`
	Changes      []Change     `json:"changes"`
	Notes        []string     `json:"notes"`
	Applied      bool         `json:"applied"`

	made       []string // the folders that Alcove has made or will make, of which empty ones go
	folderMode fs.FileMode
}

// Change is what becomes of one file.
type Change struct {
	Action string   `json:"action"` // create, change or delete
	Path   string   `json:"path"`
	Target string   `json:"target,omitempty"` // if Path is a link
	Steps  []string `json:"steps"`

	before onDisk
	after  []byte
}

func differ(a, b []byte) bool { return (a == nil) != (b == nil) || !bytes.Equal(a, b) }

func changeOf(before onDisk, after []byte, steps []string) (Change, error) {
	c := Change{Action: "change", Path: before.path, Steps: append([]string{}, steps...), before: before, after: after}
	if before.target != before.path {
		c.Target = before.target
	}
	switch {
	case before.content == nil:
		c.Action = "create"
	case before.mode&0o200 == 0: // renaming over it would work, but is not what the person wants
		return c, problem.New("%s is read-only", before.target).WithHint("make it writable and try again; nothing has been changed")
	case after == nil:
		c.Action = "delete"
	}
	return c, nil
}

// String is the plan for a person to read.
func (p *Plan) String() string {
	var text strings.Builder
	for _, c := range p.Changes {
		fmt.Fprintln(&text, c.Action, strings.TrimSuffix(c.Path+" → "+c.Target, " → "))
		for _, step := range c.Steps {
			fmt.Fprintln(&text, "   ", step)
		}
	}
	for _, note := range p.Notes {
		fmt.Fprintln(&text, "note:", note)
	}
	return text.String()
}

// Digest is the same for two plans that a person would read as the same.
func (p *Plan) Digest() string { return fmt.Sprintf("%x", sha256.Sum256([]byte(p.String()))) }

// Apply makes all of the changes, or none.
func (p *Plan) Apply() error {
	for _, c := range p.Changes {
		now, err := read(c.Path)
		if err != nil {
			return err
		}
		if differ(now.content, c.before.content) {
			return problem.New("%s has changed since the plan was made", c.Path).WithHint("try again; nothing has been changed")
		}
	}
	defer p.removeEmptyFolders()
	for i, c := range p.Changes {
		if err := p.write(c); err != nil {
			failed := problem.New("cannot write %s: %v", c.before.target, cause(err))
			for _, done := range slices.Backward(p.Changes[:i]) {
				if err := done.before.become(done.before.content); err != nil {
					return failed.WithHint("nor could %s be put back; mend the cause and run this again", done.Path)
				}
			}
			return failed.WithHint("check that you can write to its folder; nothing has been changed")
		}
	}
	p.Applied = true
	return nil
}

func (p *Plan) write(c Change) error {
	for _, folder := range missingFolders(c.Path) {
		if err := os.Mkdir(folder, p.folderMode); err != nil {
			return err
		}
	}
	return c.before.become(c.after)
}

func (p *Plan) removeEmptyFolders() {
	for _, folder := range slices.Backward(slices.Sorted(slices.Values(p.made))) {
		_ = syscall.Rmdir(folder) // one that holds anything stays
	}
}

func (c Change) isRecord() bool { return filepath.Base(c.Path) == recordName }
