// Package extensions manages the extensions of one Space. Chromium keeps those from the Web Store
// itself. It forgets one that was loaded from a folder when it ends, so those are remembered here.
package extensions

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-rod/rod/lib/proto"

	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/companion"
	"alcove/spaces/store"
)

// Extension is one that the person has added.
type Extension struct {
	companion.Extension
	Folder string // empty unless it was loaded from one
	loaded bool   // this run of Chromium knows it
}

// Set is the extensions of one run of a Space's Chromium.
type Set struct {
	conn      *chromium.Conn
	companion *companion.Companion
	db        *store.DB
}

// NewSet is for a Chromium that has just started. Restore comes next.
func NewSet(conn *chromium.Conn, c *companion.Companion, db *store.DB) *Set { return &Set{conn, c, db} }

// Restore loads the remembered folders that are switched on. One that fails stops no other.
func (s *Set) Restore(ctx context.Context) error {
	all, err := s.remembered(ctx)
	for _, e := range all {
		if e.Enabled {
			err = errors.Join(err, s.reload(ctx, e))
		}
	}
	return err
}

// NoneToRestore says whether Restore would have nothing to do in the Space of db.
func NoneToRestore(ctx context.Context, db *store.DB) bool {
	all, err := (&Set{db: db}).remembered(ctx)
	return err == nil && !slices.ContainsFunc(all, func(e Extension) bool { return e.Enabled })
}

// List gives the extensions by name.
func (s *Set) List(ctx context.Context) ([]Extension, error) {
	installed, err := s.companion.Extensions(ctx)
	if err != nil {
		return nil, err
	}
	all, err := s.remembered(ctx)
	for i := range all {
		all[i].Enabled = false // unless Chromium says otherwise
	}
	for _, e := range installed {
		if i := slices.IndexFunc(all, func(known Extension) bool { return known.ID == e.ID }); i >= 0 {
			all[i].Extension, all[i].loaded = e, true
		} else {
			all = append(all, Extension{Extension: e, loaded: true})
		}
	}
	slices.SortFunc(all, func(a, b Extension) int {
		return cmp.Or(cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), cmp.Compare(a.ID, b.ID))
	})
	return all, err
}

// Find takes an extension's id.
func (s *Set) Find(ctx context.Context, id string) (Extension, error) {
	all, err := s.List(ctx)
	if i := slices.IndexFunc(all, func(e Extension) bool { return e.ID == id }); i >= 0 {
		return all[i], nil
	}
	return Extension{}, cmp.Or(err, error(problem.Bad("this Space has no extension %q", id)))
}

// Load adds the extension in a folder, or reads it afresh. Chromium's reason for a refusal is passed on.
func (s *Set) Load(ctx context.Context, folder string) (Extension, error) {
	if !filepath.IsAbs(folder) {
		return Extension{}, problem.Bad("%q is not the whole path of a folder", folder).WithHint("begin it with / or ~/")
	}
	if _, err := os.Stat(filepath.Join(folder, "manifest.json")); err != nil {
		return Extension{}, problem.Bad("there is no manifest.json in %s", folder).WithHint("name the folder of an unpacked extension")
	}
	var loaded struct{ ID string }
	err := s.conn.Root().Call(ctx, "Extensions.loadUnpacked", struct {
		Path string `json:"path"`
	}{folder}, &loaded)
	if err != nil {
		return Extension{}, refusal(err)
	}
	e, err := s.Find(ctx, loaded.ID)
	if err != nil {
		return e, err
	}
	e.Folder = filepath.Clean(folder)
	return e, s.remember(ctx, e)
}

func refusal(err error) error {
	reason, ok := errors.AsType[*chromium.CallError](err)
	if !ok {
		return err
	}
	refused := problem.New("Chromium refused the extension: %s", reason.Message)
	if strings.Contains(reason.Message, "manifest version") {
		return refused.WithHint("it no longer runs Manifest V2; look for a Manifest V3 edition in the Web Store")
	}
	return refused
}

func (s *Set) reload(ctx context.Context, e Extension) error {
	now, err := s.Load(ctx, e.Folder)
	if err != nil {
		return fmt.Errorf("cannot load the extension %q: %w", e.Name, err)
	}
	if now.ID != e.ID { // the id follows the folder's real path, or the manifest's key
		return s.forget(ctx, e.ID)
	}
	return nil
}

// Enable switches an extension on or off.
func (s *Set) Enable(ctx context.Context, id string, enabled bool) error {
	e, err := s.Find(ctx, id)
	switch {
	case err != nil:
	case e.loaded:
		err = s.companion.EnableExtension(ctx, id, enabled)
	case enabled:
		err = s.reload(ctx, e)
	}
	if err != nil {
		return err
	}
	return s.rememberEnabled(ctx, id, enabled)
}

// Remove takes out an extension that was loaded from a folder, and leaves the folder as it is.
func (s *Set) Remove(ctx context.Context, id string) error {
	e, err := s.Find(ctx, id)
	switch {
	case err != nil:
	case e.loaded:
		err = s.conn.Root().Call(ctx, "Extensions.uninstall", struct {
			ID string `json:"id"`
		}{id}, nil)
	}
	if err != nil {
		return err
	}
	return s.forget(ctx, id)
}

// AskToRemove has Chromium ask the person about removing any extension. It does that only on a
// gesture in a page, so details must be on its page of extensions.
func AskToRemove(details *chromium.Session, id string) error {
	quoted, err := json.Marshal(id)
	if err != nil {
		return err
	}
	return details.Send(proto.RuntimeEvaluate{Expression: fmt.Sprintf("chrome.management.uninstall(%s)", quoted), UserGesture: true})
}

// Follow remembers what the person has done on Chromium's own page of extensions.
func (s *Set) Follow(ctx context.Context, change companion.ExtensionChange) error {
	if change.Removed {
		return s.forget(ctx, change.ID)
	}
	return s.rememberEnabled(ctx, change.ID, change.Enabled)
}
