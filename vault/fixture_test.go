package vault

import (
	"os"
	"path/filepath"
	"testing"

	"alcove/tests/rig"
)

const passphrase = "plum kettle orbit sofa"

// fixture is a vault in a throw-away folder, with the Spaces home and work.
type fixture struct {
	*Vault
	t        testing.TB
	dir      string
	reported []error
}

func openIn(t testing.TB, dir string) *fixture {
	f := &fixture{t: t, dir: dir}
	folders := map[string]string{"home": filepath.Join(dir, "home"), "work": filepath.Join(dir, "work")}
	for _, folder := range folders {
		rig.Check(t, os.MkdirAll(folder, 0o700))
	}
	f.Vault = New(Config{
		KeyFile: filepath.Join(dir, "vault.key"), Folders: func() map[string]string { return folders },
		Changed: func() {}, Report: func(err error) { f.reported = append(f.reported, err) },
	})
	t.Cleanup(f.Lock)
	return f
}

func newVault(t testing.TB) *fixture {
	f := openIn(t, t.TempDir())
	rig.Check(t, f.Init(t.Context(), Ways{Passphrase: passphrase}))
	return f
}

// reopened is the same files in another run.
func (f *fixture) reopened() *fixture {
	again := openIn(f.t, f.dir)
	rig.Check(f.t, again.Unlock(f.t.Context(), passphrase))
	return again
}

// reread drops what has been read from the disk, and spares Argon2id.
func (f *fixture) reread() { clear(f.shelves) }

func (f *fixture) file(space string) string { return filepath.Join(f.dir, space, FileName) }

func (f *fixture) add(space, origin, username, password string) string {
	f.t.Helper()
	saved, err := f.Save(f.t.Context(), space, "", Edit{Origin: &origin, Username: &username, Password: &password})
	rig.Check(f.t, err)
	return saved.ID
}

func (f *fixture) search(space string, q Query) Found {
	f.t.Helper()
	found, err := f.Search(f.t.Context(), space, q)
	rig.Check(f.t, err)
	return found
}

func (f *fixture) login(space, id string) Login {
	f.t.Helper()
	l, err := f.Open(f.t.Context(), space, id)
	rig.Check(f.t, err)
	return l
}

// passwords gives each login's passwords by its username, the present one first.
func (f *fixture) passwords(space string) map[string][]string {
	f.t.Helper()
	all := map[string][]string{}
	for _, summary := range f.search(space, Query{}).Logins {
		l := f.login(space, summary.ID)
		all[l.Username] = []string{l.Password}
		for _, e := range l.Earlier {
			all[l.Username] = append(all[l.Username], e.Password)
		}
	}
	return all
}

func read(t testing.TB, path string) []byte {
	t.Helper()
	content, err := os.ReadFile(path)
	rig.Check(t, err)
	return content
}
