package spaces

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"alcove/problem"
	"alcove/spaces/routing"
	"alcove/spaces/store"
)

// ownPart owns the tables of the Space itself and its tabs.
const ownPart = "spaces"

// partNames says to a person what each owner of tables keeps, in the order of a notice.
var partNames = []struct{ owner, name string }{
	{ownPart, "tabs"}, {"bookmarks", "bookmarks"}, {"history", "history"}, {"routing", "rules, proxy"}, {"transcript", "threads"}, {"goals", "Goals"},
	{"memory", "memory"}, {"downloads", "list of downloads"}, {"extensions", "extensions from folders"}, {"forms", "sites that get no offer to save"},
}

// readRepaired is read for a database that is damaged.
func (m *Manager) readRepaired(ctx context.Context, dir string, db *store.DB) (*Space, error) {
	var advice []string
	rebuilt, err := m.rebuild(ctx, db, func(draft *store.DB, r store.Rebuilt) error {
		if err := routing.Ensure(ctx, draft); err != nil {
			return err
		}
		info, err := readInfo(ctx, draft)
		switch {
		case errors.Is(err, sql.ErrNoRows):
			// Its profile is signed in, and nothing says any more whether agents were welcome there.
			info = Info{Name: "Recovered " + filepath.Base(dir), Color: lastingColors[0], position: math.MaxInt32, ClosedToAgents: true}
			advice = append(advice, "rename it, since its name is lost too, and open it to agents again if you want them there")
		case err != nil:
			return err
		case info.Grant != "" && slices.Contains(r.Lost, ownPart): // the person may have withdrawn it since
			info.Grant = ""
			advice = append(advice, "its grant for agents is withdrawn")
		}
		return writeInfo(ctx, draft, info)
	})
	if err != nil {
		return nil, fmt.Errorf("its database is damaged, and cannot be rebuilt: %w", err)
	}
	s, err := m.read(ctx, dir, db)
	if err == nil {
		s.tellOfRepair(rebuilt, advice...)
	}
	return s, err
}

// repair rebuilds the database of a Space that is open. Its pages stay, and its own record and tabs are taken from memory.
func (s *Space) repair() error {
	s.repairing.Lock()
	defer s.repairing.Unlock()
	if !slices.Contains(s.manager.List(), s) {
		return nil
	}
	if leave := s.manager.config.Tenant.Leave; leave != nil {
		defer leave(s)()
	}
	rebuilt, err := s.rebuildFromMemory()
	if err != nil {
		return err
	}
	s.history.Reread()
	s.saveHistory(s.life)
	rebuilt.Lost = slices.DeleteFunc(rebuilt.Lost, func(owner string) bool { return owner == ownPart || owner == "routing" })
	s.tellOfRepair(rebuilt)
	return nil
}

func (s *Space) rebuildFromMemory() (store.Rebuilt, error) {
	s.saving.Lock()
	defer s.saving.Unlock()
	s.mu.Lock()
	info, routes, tabs := s.info, s.routes, s.toSave()
	s.mu.Unlock()
	s.saved = nil
	return s.manager.rebuild(s.life, s.db, func(draft *store.DB, _ store.Rebuilt) error {
		return errors.Join(writeInfo(s.life, draft, info), routing.Write(s.life, draft, routes),
			draft.Write(s.life, func(tx *sql.Tx) error { return writeTabs(tx, tabs) }))
	})
}

func (m *Manager) rebuild(ctx context.Context, db *store.DB, settle func(*store.DB, store.Rebuilt) error) (store.Rebuilt, error) {
	tenant := m.config.Tenant
	schema, err := tenant.schema(ctx)
	if err != nil {
		return store.Rebuilt{}, err
	}
	return db.Rebuild(ctx, schema, func(draft *store.DB, r store.Rebuilt) error {
		if err := settle(draft, r); err != nil || tenant.Settle == nil {
			return err
		}
		return tenant.Settle(ctx, draft)
	})
}

func (s *Space) tellOfRepair(r store.Rebuilt, advice ...string) {
	var lost []string
	unnamed := slices.Clone(r.Lost)
	for _, part := range partNames {
		if i := slices.Index(unnamed, part.owner); i >= 0 {
			lost, unnamed = append(lost, part.name), slices.Delete(unnamed, i, i+1)
		}
	}
	lost = append(lost, unnamed...)
	outcome := "has been repaired: nothing was lost"
	if len(lost) > 0 && r.BackedUp.IsZero() {
		outcome = "there was no backup to use: it keeps its passwords and sign-ins, but has lost its " + inWords(lost)
	} else if len(lost) > 0 {
		outcome = fmt.Sprintf("has been repaired: the backup of %s has restored its %s, and later changes to them are lost", r.BackedUp.Format("2 January at 15:04"), inWords(lost))
	}
	advice = append(advice, "any Goal is paused", "the damaged file is kept in "+r.Aside)
	news := problem.New("the data of Space %q was damaged, and %s", s.Info().Name, outcome).WithHint("%s", strings.Join(advice, "; "))
	if tell := s.manager.config.Repaired; tell != nil {
		tell(news)
	} else {
		s.manager.config.Report(news)
	}
}

func inWords(parts []string) string {
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}
