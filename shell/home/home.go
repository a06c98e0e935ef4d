// Package home knows where an instance keeps its files. Two homes are two independent instances.
package home

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/adrg/xdg"
	"github.com/gofrs/flock"

	"alcove/problem"
)

const (
	variable = "ALCOVE_HOME"
	format   = 1
)

// ErrInUse means that an instance is running in this home, or is starting or ending.
var ErrInUse = errors.New("another Alcove is using this home")

// Home is a pair of folders, which are one and the same under ALCOVE_HOME.
type Home struct{ Data, Config string }

// Find reads the environment. It touches no file.
func Find() (Home, error) {
	if dir := os.Getenv(variable); dir != "" {
		dir, err := filepath.Abs(dir)
		return Home{dir, dir}, err
	}
	return Home{filepath.Join(xdg.DataHome, "alcove"), filepath.Join(xdg.ConfigHome, "alcove")}, nil
}

// Spaces holds a folder for each lasting Space.
func (h Home) Spaces() string { return filepath.Join(h.Data, "spaces") }

// Settings is the file that the person edits.
func (h Home) Settings() string { return filepath.Join(h.Config, "settings.toml") }

// VaultKey is the file that has the vault's key, wrapped. Each Space's folder has its logins.
func (h Home) VaultKey() string { return filepath.Join(h.Data, "vault.key") }

// Arrangement is the file that remembers how the window was left.
func (h Home) Arrangement() string { return filepath.Join(h.Data, "window.json") }

// Repairs is the file that keeps the notices of repairs until they are dismissed.
func (h Home) Repairs() string { return filepath.Join(h.Data, "repairs.json") }

// HasNewerFormat reads the file named format, in which a release that lays a home out differently
// writes a higher number. A home without one has format 1.
func (h Home) HasNewerFormat() bool {
	content, _ := os.ReadFile(filepath.Join(h.Data, "format"))
	stored, _ := strconv.Atoi(strings.TrimSpace(string(content)))
	return stored > format
}

// Socket is the control socket, in a folder that only its owner can enter.
func (h Home) Socket() string { return filepath.Join(h.run(), "control.sock") }

func (h Home) run() string { return filepath.Join(h.Data, "run") }

func (h Home) lock(options ...flock.Option) *flock.Flock {
	return flock.New(filepath.Join(h.run(), "lock"), options...)
}

// Claim makes this process the home's one instance, until release is called or the process ends.
func (h Home) Claim() (release func(), err error) {
	if err := os.MkdirAll(h.run(), 0o700); err != nil {
		return nil, h.Unusable(err)
	}
	lock := h.lock()
	won, err := lock.TryLock()
	if err != nil {
		return nil, h.Unusable(err)
	}
	if !won {
		return nil, ErrInUse
	}
	release = func() { _ = lock.Unlock() }
	if err := os.Chmod(h.run(), 0o700); err != nil {
		release()
		return nil, h.Unusable(err)
	}
	return release, nil
}

// Vacant gives ErrInUse while an instance holds the Claim. It writes nothing.
func (h Home) Vacant() error {
	lock := h.lock(flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if won, err := lock.TryRLock(); err == nil && !won {
		return ErrInUse
	}
	return nil
}

// Unusable explains an error of the file system that keeps Alcove from starting.
func (h Home) Unusable(err error) error {
	if _, ok := errors.AsType[*fs.PathError](err); !ok {
		return err
	}
	return problem.New("cannot write to Alcove's home %s: %v", h.Data, err).
		WithHint("make it a folder that you can write to, or set %s to another", variable)
}
