package spaces

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/store"
)

const (
	maxNameLength = 60
	privateColor  = "#b18cf7"
)

var (
	lastingColors = []string{"#7c8cff", "#f5a35c", "#4fd1a5", "#f47cb4", "#5cc8f5", "#e6cf5c", "#f47c7c"}
	colorForm     = regexp.MustCompile(`^#[0-9a-f]{6}$`)
)

// Info is what a Space is, apart from what it holds.
type Info struct {
	ID, Name, Color string
	Private         bool
	Grant           string // the widest mode for tasks from outside the window; empty for none
	ClosedToAgents  bool

	position int
	maker    chromium.Program // the browser that made its profile
}

// Edit changes a Space's name, colour or terms for agents. Nothing changes unless all of it is valid.
func (m *Manager) Edit(ctx context.Context, s *Space, edit func(*Info)) error {
	m.naming.Lock()
	defer m.naming.Unlock()
	return s.updateInfo(ctx, func(info *Info) (err error) {
		edit(info)
		if info.Name, err = m.freeName(info.Name, s); err != nil {
			return err
		}
		info.Color, err = validColor(info.Color)
		return err
	})
}

func (s *Space) updateInfo(ctx context.Context, update func(*Info) error) error {
	s.saving.Lock()
	defer s.saving.Unlock()
	info := s.Info()
	if err := update(&info); err != nil {
		return err
	}
	if err := writeInfo(ctx, s.db, info); err != nil {
		return fmt.Errorf("cannot save Space %q: %w", info.Name, err)
	}
	s.db.WantBackup()
	s.mu.Lock()
	s.info = info
	s.mu.Unlock()
	s.manager.config.Changed()
	return nil
}

// freeName tidies a name, and checks that no Space but self has it.
func (m *Manager) freeName(name string, self *Space) (string, error) {
	name = strings.TrimSpace(name)
	switch other := m.named(name); {
	case name == "":
		return "", problem.Bad("a Space needs a name")
	case utf8.RuneCountInString(name) > maxNameLength:
		return "", problem.Bad("a Space's name can have at most %d characters", maxNameLength)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", problem.Bad("a Space's name must be one line of text")
	case other != nil && other != self:
		return "", problem.Bad("there is already a Space called %q", other.Info().Name)
	}
	return name, nil
}

func (m *Manager) named(name string) *Space {
	s, _ := m.Find(name)
	return s
}

func sameName(a, b string) bool {
	fold := func(name string) string { return cases.Fold().String(norm.NFC.String(strings.TrimSpace(name))) }
	return fold(a) == fold(b)
}

func validColor(color string) (string, error) {
	if lower := strings.ToLower(color); colorForm.MatchString(lower) {
		return lower, nil
	}
	return "", problem.Bad("%q is not a colour", color).WithHint("write it as #rrggbb, such as %s", lastingColors[0])
}

func (m *Manager) leastUsedColor(private bool) string {
	if private {
		return privateColor
	}
	uses := map[string]int{}
	for _, s := range m.List() {
		uses[s.Info().Color]++
	}
	return slices.MinFunc(lastingColors, func(a, b string) int { return uses[a] - uses[b] })
}

func readInfo(ctx context.Context, db *store.DB) (i Info, err error) {
	err = db.QueryRowContext(ctx, `SELECT name, color, position, granted_mode, closed_to_agents, browser_brand, browser_path FROM space`).
		Scan(&i.Name, &i.Color, &i.position, &i.Grant, &i.ClosedToAgents, &i.maker.Brand, &i.maker.Path)
	return i, err
}

func writeInfo(ctx context.Context, db *store.DB, i Info) error {
	_, err := db.ExecContext(ctx, `INSERT OR REPLACE INTO space
		(only_row, name, color, position, granted_mode, closed_to_agents, browser_brand, browser_path) VALUES (1, ?, ?, ?, ?, ?, ?, ?)`,
		i.Name, i.Color, i.position, i.Grant, i.ClosedToAgents, i.maker.Brand, i.maker.Path)
	return err
}
