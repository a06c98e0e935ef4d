// Package spaces keeps identities apart. A Space is a folder, with a Chromium profile and a
// database in it, and the Chromium process that shows its tabs.
package spaces

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"alcove/problem"
)

// unfinished prefixes a folder that is being made or deleted. One left by a crash is removed.
const unfinished = ".unfinished-"

// Config says where Spaces live and who hears of them.
type Config struct {
	Dir       string      // holds a folder for each lasting Space
	MemoryDir string      // on tmpfs, for Private Spaces; empty if the machine has none
	Changed   func()      // called after any change; it must not block
	Report    func(error) // for problems that no caller is waiting to hear
}

// Manager owns every Space.
type Manager struct {
	config Config
	// naming makes checking a name and taking it one step.
	naming sync.Mutex

	mu      sync.Mutex // guards the fields below
	spaces  []*Space
	display Display
}

// Open opens the Spaces in config.Dir, and makes Personal and Work if there are none. A Space
// that cannot be opened is reported and left untouched, and does not keep the others shut.
func Open(ctx context.Context, config Config) (*Manager, error) {
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(config.Dir)
	if err != nil {
		return nil, err
	}
	m := &Manager{config: config}
	var failures []error
	for _, folder := range folders {
		path := filepath.Join(config.Dir, folder.Name())
		if strings.HasPrefix(folder.Name(), unfinished) {
			_ = os.RemoveAll(path)
		} else if folder.IsDir() {
			s, err := m.load(ctx, path)
			if err != nil {
				failures = append(failures, fmt.Errorf("cannot open the Space in %s: %w", path, err))
				continue
			}
			m.spaces = append(m.spaces, s)
		}
	}
	if len(m.spaces) == 0 && len(failures) > 0 {
		return nil, failures[0]
	}
	for _, err := range failures {
		config.Report(err)
	}
	slices.SortFunc(m.spaces, func(a, b *Space) int { return cmp.Compare(a.info.position, b.info.position) })

	if len(m.spaces) == 0 {
		for _, name := range []string{"Personal", "Work"} {
			if _, err := m.Create(ctx, Options{Name: name}); err != nil {
				m.Close()
				return nil, err
			}
		}
	}
	return m, nil
}

// List gives the Spaces in the order of the rail.
func (m *Manager) List() []*Space {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.spaces)
}

// Find takes an id, or a name in any letter case.
func (m *Manager) Find(nameOrID string) (*Space, error) {
	all := m.List()
	if i := slices.IndexFunc(all, func(s *Space) bool { return s.id == nameOrID }); i >= 0 {
		return all[i], nil
	}
	names := make([]string, len(all))
	for i, s := range all {
		if names[i] = s.Info().Name; sameName(names[i], nameOrID) {
			return s, nil
		}
	}
	return nil, problem.Bad("there is no Space called %q", nameOrID).WithHint("the Spaces are: %s", strings.Join(names, ", "))
}

// FindTab finds the Space that holds a tab.
func (m *Manager) FindTab(id string) (*Space, error) {
	for _, s := range m.List() {
		if _, err := s.Tab(id); err == nil {
			return s, nil
		}
	}
	return nil, unknownTab(id)
}

// Deletable says why a Space may not be deleted, if there is a reason.
func (m *Manager) Deletable(s *Space) error {
	if s.private || slices.ContainsFunc(m.List(), func(other *Space) bool { return other != s && !other.private }) {
		return nil
	}
	return problem.New("%q is the only lasting Space", s.Info().Name).WithHint("make another one first")
}

// Delete ends a Space and removes everything that it holds.
func (m *Manager) Delete(_ context.Context, s *Space) error {
	m.naming.Lock()
	defer m.naming.Unlock()
	if err := m.Deletable(s); err != nil {
		return err
	}
	m.mu.Lock()
	i := slices.Index(m.spaces, s)
	if i >= 0 {
		m.spaces = slices.Delete(m.spaces, i, i+1)
	}
	m.mu.Unlock()
	if i < 0 {
		return nil
	}
	m.config.Changed()

	if s.shut(); s.private {
		return nil
	}
	doomed := filepath.Join(m.config.Dir, unfinished+s.id)
	if err := os.Rename(s.dir, doomed); err != nil {
		return err
	}
	return os.RemoveAll(doomed)
}

// Close saves the lasting Spaces, drops the Private ones, and ends every Chromium.
func (m *Manager) Close() {
	m.mu.Lock()
	all := m.spaces
	m.spaces = nil
	m.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range all {
		closing.Go(s.shut)
	}
	closing.Wait()
}

// UseDisplay gives windows to the Chromiums that start from now on.
func (m *Manager) UseDisplay(d Display) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.display = d
}

func (m *Manager) currentDisplay() Display {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.display
}
