package spaces

import (
	"context"
	"os"
	"sync"
	"time"

	"alcove/child"
	"alcove/origin"
	"alcove/spaces/downloads"
	"alcove/spaces/history"
	"alcove/spaces/routing"
	"alcove/spaces/store"
)

// callTimeout bounds a step that Chromium should take at once.
const callTimeout = 20 * time.Second

// Space is one identity: its tabs, its database and, while it needs one, its Chromium.
type Space struct {
	manager    *Manager
	id, dir    string
	private    bool
	headless   bool
	unattended bool
	db         *store.DB
	history    *history.Log
	downloads  *downloads.List

	life    context.Context // ends when the Space shuts
	end     context.CancelFunc
	workers sync.WaitGroup

	// Take these locks in the order in which they stand.
	repairing sync.Mutex // held while its database is rebuilt
	starting  sync.Mutex // held while its Chromium starts or stops
	opening   sync.Mutex // held from asking Chromium for a page until a tab has it
	muting    sync.Mutex // held from reading which tabs are muted until Chromium knows
	saving    sync.Mutex // held from reading the state until it is in the database

	saved []savedTab // as the database has them; guarded by saving

	forgotten map[origin.Origin]time.Time // since its Chromium last stopped; guarded by starting

	mu           sync.Mutex // guards the fields below, and every tab and pane
	info         Info
	routes       routing.Options
	plain        *child.Process // the Chromium that has the profile while Alcove's does not
	browser      *Browser       // nil while no Chromium runs
	tabs         []*tab         // in deck order
	active       *tab
	closed       []closedTab
	filled       []string
	onlookers    int           // callers of KeepDrawing
	news         chan struct{} // closed and replaced at each change
	savePending  bool
	retryPending bool
	takeOvers    map[*func(string)]struct{}
}

func newSpace(m *Manager, dir string, db *store.DB, info Info) *Space {
	s := &Space{
		manager: m, id: info.ID, dir: dir, private: info.Private, db: db, history: history.In(db), info: info,
		news: make(chan struct{}), takeOvers: map[*func(string)]struct{}{},
	}
	s.life, s.end = context.WithCancel(context.Background())
	return s
}

// Info is the Space's name, colour and kind.
func (s *Space) Info() Info {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.info
}

// DB is the Space's own database. A Private Space's is in memory.
func (s *Space) DB() *store.DB { return s.db }

// change runs apply under the lock, then tells those who draw, wait for and save the tabs.
func (s *Space) change(apply func()) {
	s.mu.Lock()
	before := s.active
	if apply(); s.active != before {
		s.selectOnly(nil)
	}
	close(s.news)
	s.news = make(chan struct{})
	s.saveSoon()
	s.mu.Unlock()
	s.manager.config.Changed()
}

// await returns once holds, which runs under the lock, is true.
func (s *Space) await(ctx context.Context, holds func() bool) error {
	for {
		s.mu.Lock()
		held, news := holds(), s.news
		s.mu.Unlock()
		if held {
			return nil
		}
		select {
		case <-news:
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-s.life.Done():
			return errShut
		}
	}
}

// inBackground runs a job that shut waits for, with a context for short ones. The caller holds the lock.
func (s *Space) inBackground(job func(context.Context)) {
	if s.life.Err() != nil {
		return
	}
	s.workers.Go(func() {
		ctx, cancel := context.WithTimeout(s.life, callTimeout)
		defer cancel()
		job(ctx)
	})
}

// shut ends the Space's Chromium and goroutines. Unless it is to be kept, it makes no last backup.
func (s *Space) shut(keep bool) {
	s.mu.Lock()
	s.end()
	s.mu.Unlock()

	s.starting.Lock()
	if !s.private {
		s.keepTrails(context.Background())
	}
	s.stopBrowser()
	s.starting.Unlock()
	s.workers.Wait()

	s.saveOrReport()
	s.saveHistory(context.Background())
	s.saving.Lock()
	defer s.saving.Unlock()
	if keep {
		s.backUpAtEnd()
	}
	s.db.Close()
	if s.private {
		_ = os.RemoveAll(s.dir)
	}
}
