package harness

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"alcove/agent/harness/edit"
	"alcove/problem"
)

// plan lets choose change the choices on record, and finds what then differs from the disk.
func (in Installer) plan(r Request, choose func(Harness, *setup) (notes []string, err error)) (*Plan, error) {
	h, err := Find(r.Harness)
	if err != nil {
		return nil, err
	}
	s, err := in.locate(h, r.Scope)
	if err != nil {
		return nil, err
	}
	if err := s.confine(s.path(recordName)); err != nil {
		return nil, err
	}
	old, recordFile, err := readRecord(s)
	if err != nil {
		return nil, err
	}
	s.Choices = old.Choices
	notes, err := choose(h, &s)
	if err != nil {
		return nil, err
	}
	s.AutoApprove = s.AutoApprove && s.has(Browser)
	p := &Plan{
		Harness: h.Name, Scope: s.scope, Capabilities: append([]Capability{}, s.Capabilities...), AutoApprove: s.AutoApprove,
		Changes: []Change{}, Notes: append([]string{}, notes...), folderMode: 0o700,
	}
	fileMode := fs.FileMode(0o600)
	if s.scope == Project {
		fileMode, p.folderMode = 0o644, 0o755
	}
	next := record{Choices: s.Choices, Files: map[string]edit.Memo{}}
	for _, f := range h.files(s) {
		if err := s.confine(f.path); err != nil && len(f.edits)+len(old.Files[f.role].Edits) > 0 {
			return nil, err
		}
		for _, relative := range old.Folders {
			// A project's record may be a stranger's, so it can name no folder but these files' own.
			if folder := filepath.Join(s.folder, relative); strings.HasPrefix(f.path, folder+"/") {
				p.made = append(p.made, folder)
			}
		}
		memo, shared := in.sharedSkill(s, f)
		if shared {
			p.made = append(p.made, filepath.Dir(f.path))
		} else {
			memo, err = p.converge(f, old.Files[f.role], fileMode)
		}
		if err != nil {
			return nil, err
		}
		if len(memo.Edits) > 0 {
			next.Files[f.role] = memo
		}
	}
	return p, p.keep(next, recordFile)
}

// converge adds a file's change, if it needs one.
func (p *Plan) converge(f file, memo edit.Memo, newMode fs.FileMode) (edit.Memo, error) {
	if len(f.edits)+len(memo.Edits) == 0 {
		return memo, nil
	}
	before, err := read(f.path)
	if err != nil {
		return memo, err
	}
	out, err := edit.Converge(f.format, before.content, memo, f.edits)
	if err != nil {
		return memo, problem.New("cannot edit %s: %v", f.path, err).WithHint("correct that file and try again; nothing has been changed")
	}
	if out.Kept {
		p.Notes = append(p.Notes, "You have changed what Alcove wrote in "+f.path+", so that stays as it is.")
	}
	if len(out.Lacks) > 0 {
		p.Notes = append(p.Notes, "For these capabilities to work, give it these arguments yourself: "+strings.Join(out.Lacks, " "))
	}
	if err := p.rescue(f.path, out.Homeless); err != nil {
		return memo, err
	}
	if !differ(before.content, out.Content) {
		return out.Memo, nil
	}
	if before.content == nil {
		before.mode = newMode
		p.made = append(p.made, missingFolders(f.path)...)
	}
	change, err := changeOf(before, out.Content, out.Steps)
	p.Changes = append(p.Changes, change)
	return out.Memo, err
}

// rescue saves beside a file what the person had in it, and which cannot go back.
func (p *Plan) rescue(path string, original []byte) error {
	if len(original) == 0 {
		return nil
	}
	path += ".before-alcove"
	if _, err := os.Lstat(path); err == nil {
		return problem.New("%s is in the way of what you had before Alcove", path).WithHint("move it away and try again; nothing has been changed")
	}
	change, err := changeOf(onDisk{path: path, target: path, mode: 0o600}, original, []string{"save what you had before Alcove, since its place is taken"})
	p.Changes = append(p.Changes, change)
	return err
}

// keep adds the record's change: first, or last if it goes, so that a run that is cut short can be undone.
func (p *Plan) keep(next record, before onDisk) error {
	p.made = slices.Compact(slices.Sorted(slices.Values(p.made)))
	for _, folder := range p.made {
		relative, err := filepath.Rel(filepath.Dir(before.path), folder)
		if err != nil {
			return err
		}
		next.Folders = append(next.Folders, relative)
	}
	after := next.encode()
	if !differ(before.content, after) {
		return nil
	}
	before.mode = cmp.Or(before.mode, 0o600) // it may hold an entry of the person's, with its secrets
	change, err := changeOf(before, after, when(before.content == nil, "keep what it takes to undo this"))
	if after == nil {
		p.Changes = append(p.Changes, change)
	} else {
		p.Changes = slices.Insert(p.Changes, 0, change)
	}
	return err
}
