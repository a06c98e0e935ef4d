package spaces

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"alcove/ident"
	"alcove/problem"
	"alcove/spaces/chromium"
	"alcove/spaces/routing"
	"alcove/spaces/store"
)

const (
	// archiveMark is the comment of the zip file that holds a Space: its database, and profile/.
	archiveMark    = "Alcove Space 1"
	largestArchive = 16 << 30 // bytes, unpacked
)

// leftOut are the parts of a profile that Chromium makes again, that belong to one machine, or that
// name programs to run.
var leftOut = []string{
	"Cache", "Code Cache", "GPUCache", "DawnGraphiteCache", "DawnWebGPUCache", "GrShaderCache", "GraphiteDawnCache", "ShaderCache",
	"Crash Reports", "component_crx_cache", "extensions_crx_cache", "Sessions", "NativeMessagingHosts", "WidevineCdm",
	"SingletonLock", "SingletonCookie", "SingletonSocket",
}

func travels(name string) bool {
	parts := strings.Split(name, "/")
	// Chromium's downloaded components lie beside Default, and some of them are code.
	inProfile := len(parts) > 1 && parts[0] == "profile" && (parts[1] == "Default" || parts[1] == "Local State")
	return name == databaseFile || inProfile && !slices.ContainsFunc(parts[:min(3, len(parts))], func(part string) bool { return slices.Contains(leftOut, part) })
}

// Export writes all that the Space holds, its sign-ins too. Its tabs go to sleep, because a running
// Chromium has not written everything down.
func (s *Space) Export(ctx context.Context, to io.Writer) error {
	if s.private {
		return problem.Bad("a Private Space cannot be exported: nothing of it may reach the disk")
	}
	s.starting.Lock()
	defer s.starting.Unlock()
	if s.isPlain() {
		return errPlain
	}
	if err := s.pauseBrowser(ctx); err != nil {
		return err
	}
	copied := filepath.Join(s.dir, "export.db")
	_ = os.Remove(copied) // an export that was cut short left it
	defer os.Remove(copied)
	if err := s.save(); err != nil {
		return err
	}
	if _, err := s.db.ExecContext(ctx, "VACUUM INTO ?", copied); err != nil {
		return err
	}
	archive := zip.NewWriter(to)
	err := errors.Join(archive.SetComment(archiveMark), pack(archive, databaseFile, copied))
	if err == nil {
		err = fs.WalkDir(os.DirFS(s.dir), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil || name == databaseFile || !entry.Type().IsRegular() || !travels(name) {
				return errors.Join(err, context.Cause(ctx))
			}
			return pack(archive, name, filepath.Join(s.dir, name))
		})
	}
	return errors.Join(err, archive.Close())
}

func pack(archive *zip.Writer, name, from string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	entry, err := archive.Create(name)
	if err == nil {
		_, err = io.Copy(entry, source)
	}
	return err
}

// Import makes a new Space from an export, with a number after its name if that is taken. adopt lets
// the packages above this one make their own rows the new Space's. Nothing is left if it fails.
func (m *Manager) Import(ctx context.Context, file string, adopt func(context.Context, *store.DB) error) (*Space, error) {
	archive, err := zip.OpenReader(file)
	if errors.Is(err, zip.ErrFormat) || err == nil && archive.Comment != archiveMark {
		err = problem.Bad("it is not a whole Space as `alcove space export` writes it")
	} else if errors.Is(err, fs.ErrNotExist) {
		err = problem.Bad("there is no such file")
	}
	if archive != nil {
		defer archive.Close()
	}
	if err != nil {
		return nil, err
	}
	id := ident.New("s")
	draft, dir := filepath.Join(m.config.Dir, unfinished+id), filepath.Join(m.config.Dir, id)
	defer os.RemoveAll(draft)
	if err := unpack(ctx, &archive.Reader, draft); err != nil {
		return nil, err
	}
	if err := m.config.Tenant.refuseNewer(ctx, filepath.Join(draft, databaseFile)); err != nil {
		return nil, err
	}
	m.naming.Lock()
	defer m.naming.Unlock()
	if m.closed {
		return nil, problem.New("Alcove is closing")
	}
	if err := errors.Join(m.naturalise(ctx, draft, adopt), chromium.SetDownloadFolder(filepath.Join(draft, "profile"), "")); err != nil {
		return nil, err
	}
	if err := os.Rename(draft, dir); err != nil {
		return nil, err
	}
	s, err := m.load(ctx, dir)
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	s.db.WantBackup()
	m.mu.Lock()
	m.spaces = append(m.spaces, s)
	m.mu.Unlock()
	m.config.Changed()
	return s, nil
}

func unpack(ctx context.Context, archive *zip.Reader, dir string) error {
	var size uint64 // the reader holds each file to the size that it states
	for _, entry := range archive.File {
		if size += min(entry.UncompressedSize64, largestArchive+1); size > largestArchive {
			return problem.Bad("it unpacks to more than the limit of 16 GB")
		}
	}
	for _, entry := range archive.File {
		if !fs.ValidPath(entry.Name) || !travels(entry.Name) || !entry.Mode().IsRegular() {
			continue
		}
		if err := errors.Join(unpackFile(entry, dir), context.Cause(ctx)); err != nil {
			return fmt.Errorf("unpack %s: %w", path.Base(entry.Name), err)
		}
	}
	if _, err := os.Stat(filepath.Join(dir, databaseFile)); err != nil {
		return problem.Bad("it has no %s", databaseFile)
	}
	return nil
}

func unpackFile(entry *zip.File, dir string) error {
	to := filepath.Join(dir, entry.Name)
	if err := os.MkdirAll(filepath.Dir(to), 0o700); err != nil {
		return err
	}
	source, err := entry.Open()
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}

// renumber also drops the rows that name files here: Alcove would open or load whatever is at those paths.
const renumber = `
	CREATE TEMP TABLE new_ids AS SELECT id AS old, substr(id, 1, 1) || lower(hex(randomblob(5))) AS new
		FROM (SELECT id FROM tabs UNION SELECT id FROM tab_folders);
	UPDATE tab_folders SET id = new FROM new_ids WHERE id = old;
	UPDATE tabs SET folder = new FROM new_ids WHERE folder = old;
	UPDATE tabs SET split_with = new FROM new_ids WHERE split_with = old;
	UPDATE tabs SET id = new FROM new_ids WHERE id = old;
	DROP TABLE new_ids;
	DELETE FROM download;
	UPDATE extension_folder SET enabled = 0`

// naturalise gives an unpacked Space a name, a place and ids of its own here. A file cannot bring a
// grant for agents, or choose the program that Alcove runs.
func (m *Manager) naturalise(ctx context.Context, dir string, adopt func(context.Context, *store.DB) error) (err error) {
	db, err := store.Open(filepath.Join(dir, databaseFile))
	if err != nil {
		return err
	}
	defer func() {
		if err == nil {
			err = db.Scrub(ctx) // an upgrade's backup has what adopt took out
		}
		err = errors.Join(err, db.Close())
	}()
	if err := db.Check(ctx); store.Damaged(err) {
		return problem.Bad("its database is damaged")
	} else if err != nil {
		return err
	}
	if err := migrate(ctx, db); err != nil {
		return err
	}
	theirs, err := readInfo(ctx, db)
	if err != nil {
		return err
	}
	info, err := m.newInfo(Options{Name: theirs.Name, Color: theirs.Color, Numbered: true})
	if err != nil {
		return err
	}
	info.maker.Brand, info.ClosedToAgents = theirs.maker.Brand, theirs.ClosedToAgents
	routes, err := routing.Read(ctx, db)
	if err == nil {
		_, err = routes.Tidy()
	}
	if err == nil {
		_, err = db.ExecContext(ctx, renumber)
	}
	if err != nil {
		return err
	}
	return errors.Join(writeInfo(ctx, db, info), adopt(ctx, db))
}
