package rig

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// Write makes a file, and the folders that it needs.
func Write(t testing.TB, path, content string) {
	t.Helper()
	Check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Check(t, os.WriteFile(path, []byte(content), 0o644))
}

// Tree has the mode and content of each file, folder and link below a folder, by its path from there.
type Tree map[string]string

// ReadTree follows no link.
func ReadTree(t testing.TB, root string) Tree {
	t.Helper()
	tree := Tree{}
	Check(t, fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		info, err := entry.Info()
		if err != nil {
			return err
		}
		var content []byte
		target, _ := os.Readlink(filepath.Join(root, name))
		if info.Mode().IsRegular() {
			content, err = os.ReadFile(filepath.Join(root, name))
		}
		tree[name] = info.Mode().String() + " " + target + string(content)
		return err
	}))
	return tree
}

// WantTree fails the test for each path below root that is not as in want.
func WantTree(t testing.TB, when, root string, want Tree) {
	t.Helper()
	got := ReadTree(t, root)
	all := maps.Clone(got)
	maps.Copy(all, want)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if got[name] != want[name] {
			t.Errorf("%s, %s is %.600q, and not %.600q", when, name, got[name], want[name])
		}
	}
}
