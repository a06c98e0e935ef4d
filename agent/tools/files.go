package tools

import (
	"context"
	"fmt"
	"os"
	"slices"
	"sync"

	"alcove/spaces"
)

// file is one that the task saved, or that its page is downloading.
type file struct {
	name, path string
	finished   bool
	err        error
	told       string // the latest line about it that the model has had
	reported   bool   // as finished
}

func (f *file) String() string {
	switch info, err := os.Stat(f.path); {
	case f.err != nil:
		return fmt.Sprintf("The download of %q was not kept: %s.", plainName(f.name), f.err)
	case !f.finished:
		return fmt.Sprintf("%q is still downloading; inspect downloads says when it is done.", plainName(f.name))
	case err != nil:
		return fmt.Sprintf("Saved %q (since removed)", f.path)
	default:
		return fmt.Sprintf("Saved %q (%d bytes)", f.path, info.Size())
	}
}

// files is the task's record of them. Downloads change it between calls.
type files struct {
	watchers map[*spaces.Space]*downloads // used only during a call

	mu  sync.Mutex // guards all, and each of them
	all []*file
}

func (fs *files) stop() {
	for _, watcher := range fs.watchers {
		watcher.stop()
	}
	fs.watchers = map[*spaces.Space]*downloads{}
}

func (fs *files) with(use func()) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	use()
}

func (fs *files) add(f *file) { fs.with(func() { fs.all = append(fs.all, f) }) }

func (fs *files) count() (n int) {
	fs.with(func() { n = len(fs.all) })
	return n
}

func (fs *files) any(is func(*file) bool) (found bool) {
	fs.with(func() { found = slices.ContainsFunc(fs.all, is) })
	return found
}

func (fs *files) untold() bool { return fs.any(func(f *file) bool { return f.told == "" }) }

func (fs *files) list() (lines []string) {
	fs.with(func() {
		for _, f := range fs.all {
			f.told = f.String()
			lines = append(lines, f.told)
		}
	})
	return lines
}

// noteFiles tells the model of each file that has come, or ended, since the last reply.
func (c *call) noteFiles() {
	c.files.with(func() {
		for _, f := range c.files.all {
			if f.reported {
				continue
			}
			if line := f.String(); line != f.told {
				f.told = line
				c.note("%s", line)
			}
			f.reported = f.finished
		}
	})
}

func unfinished(f *file) bool { return !f.finished }

// awaitDownloads gives those that have just begun a moment to end. coming says that one is about to.
func (c *call) awaitDownloads(ctx context.Context, coming bool) {
	if coming {
		c.await(ctx, downloadStart, c.files.untold)
	}
	c.await(ctx, downloadEnd, func() bool {
		return !c.files.any(func(f *file) bool { return !f.finished && f.told == "" })
	})
}
