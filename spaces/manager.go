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
	"time"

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
	// Withdraw, if set, hears that a problem which may have been reported is over.
	Withdraw func(error)
	// Followed, if set, hears that a link has taken a tab of the person's to another address.
	Followed func(context.Context, *Space, Link)
	// Moves, if set, says whether Followed will take a link to another Space. It must not block.
	Moves func(*Space, Link) bool
	// SignedIn, if set, hears of the passwords that the person sends in a lasting Space.
	SignedIn func(context.Context, *Space, SignIn)
	// IdleTime is how long a tab is out of sight before it hibernates by itself. Zero is
	// DefaultIdleTime, and less than zero is never.
	IdleTime time.Duration
	// AtWork says whether a task is running in a Space, whose tabs then stay awake. Nil is always.
	AtWork func(*Space) bool
	// Tenant is who else keeps rows in the Spaces' databases.
	Tenant Tenant
	// Repaired, if set, hears what became of a damaged database, in place of Report.
	Repaired func(*problem.Error)
}

// Manager owns every Space.
type Manager struct {
	config Config
	// naming makes checking a name and taking it one step.
	naming sync.Mutex
	closed bool // guarded by naming

	backingUp sync.Mutex // has the Spaces take turns

	idleChanged   chan struct{}
	stopIdleWatch func()
	idleWatch     sync.WaitGroup

	mu       sync.Mutex // guards the fields below
	spaces   []*Space
	display  Display
	idleTime time.Duration
	shown    []string // the ids of the tabs that the person can see
	aside    []string // those of them that are kept apart from their Space's active tab
}

// Open opens the Spaces in config.Dir, and makes Personal and Work if there are none. A damaged
// Space is repaired. One that cannot be opened is reported and left untouched, and does not keep the others shut.
func Open(ctx context.Context, config Config) (*Manager, error) {
	if err := os.MkdirAll(config.Dir, 0o700); err != nil {
		return nil, err
	}
	folders, err := os.ReadDir(config.Dir)
	if err != nil {
		return nil, err
	}
	m := &Manager{config: config, idleTime: cmp.Or(config.IdleTime, DefaultIdleTime), idleChanged: make(chan struct{}, 1)}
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

	watching, stop := context.WithCancel(context.WithoutCancel(ctx))
	m.stopIdleWatch = stop
	m.idleWatch.Go(func() { m.watchIdleTabs(watching) })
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

// Delete ends a Space and removes everything that it holds. leave is called once the Space can
// no longer be found, and while it still works.
func (m *Manager) Delete(s *Space, leave func()) error {
	if wasListed, err := m.unlist(s); !wasListed {
		return err
	}
	s.repairing.Lock()
	leave()
	s.repairing.Unlock()
	m.config.Changed()
	if s.shut(false); s.private {
		return nil
	}
	doomed := filepath.Join(m.config.Dir, unfinished+s.id)
	if err := os.Rename(s.dir, doomed); err != nil {
		return err
	}
	return os.RemoveAll(doomed)
}

func (m *Manager) unlist(s *Space) (wasListed bool, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	others := slices.DeleteFunc(slices.Clone(m.spaces), func(other *Space) bool { return other == s })
	if !slices.ContainsFunc(others, func(other *Space) bool { return !other.private }) {
		return false, problem.New("the only lasting Space cannot be deleted").WithHint("make another one first")
	}
	wasListed, m.spaces = len(others) < len(m.spaces), others
	return wasListed, nil
}

// Close saves the lasting Spaces, drops the Private ones, and ends every Chromium.
func (m *Manager) Close() {
	m.naming.Lock()
	m.closed = true
	m.naming.Unlock()
	m.stopIdleWatch()
	m.idleWatch.Wait()
	var closing sync.WaitGroup
	for _, s := range m.List() {
		closing.Go(func() { s.shut(!s.private) })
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
