package vault

import (
	"bufio"
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"alcove/origin"
	"alcove/problem"
	"alcove/spaces/words"
	"alcove/whole"
)

// FileName is the file in a Space's folder that has its logins.
const FileName = "logins.vault"

// padding hides the length of a password.
const padding = 128

var encoding = base64.RawStdEncoding.Strict()

// shelf is one Space's logins. Each has a line of the file to itself, so damage costs only that one.
type shelf struct {
	space, path string
	entries     []*entry    // in the order of a list
	filed       []*entry    // the same in the order of the file, which must not tell of their sites
	damaged     [][]byte    // lines that do not open, which are written back as they are
	file        os.FileInfo // as it was read or written; nil if there was none
	err         error       // why the file could not be read

	// Vault.mark works these out.
	indexes      []string // of entries
	weak, reused int
}

// entry is a sealed login, and what lists and searches need of it. Only its Reused changes.
type entry struct {
	Summary
	line        []byte
	site        string   // the registrable domain
	index       string   // for words.Fit
	fingerprint [16]byte // zero for no password
}

func (e *entry) account() account { return account{e.Origin, e.Username, e.Draft} }

// newID is longer than other ids, which would collide among 100,000.
func newID() string { return "l" + strings.ToLower(rand.Text()[:16]) }

// label binds a record to its place: copied to another Space, or given another id, it does not open.
func (s *shelf) label(id string) string { return "alcove login 1\x00" + s.space + "\x00" + id }

// pen seals and opens the records of one call.
type pen struct {
	key *key
	sealer
}

func (p pen) write(s *shelf, l Login) *entry {
	plain, _ := json.Marshal(l) // tidy has seen to the times, which alone could fail
	padded := bytes.Repeat([]byte(" "), (len(plain)/padding+1)*padding)
	copy(padded, plain)
	defer clear(plain)
	defer clear(padded)
	return p.entryOf(l, encoding.AppendEncode([]byte(l.ID+" "), p.seal(padded, s.label(l.ID))))
}

func (p pen) read(s *shelf, line []byte) (l Login, err error) {
	id, encoded, _ := bytes.Cut(line, []byte(" "))
	sealed, err := encoding.AppendDecode(nil, encoded)
	if err != nil {
		return l, errNotSealedSo
	}
	plain, err := p.open(sealed, s.label(string(id)))
	defer clear(plain)
	if err != nil || json.Unmarshal(plain, &l) != nil {
		return Login{}, errNotSealedSo
	}
	l.ID = string(id)
	return l, nil
}

func (p pen) entryOf(l Login, line []byte) *entry {
	at, _ := origin.Parse(l.Origin)
	e := &entry{
		Summary: Summary{ID: l.ID, Origin: l.Origin, Username: l.Username, Name: l.Name, HasCode: l.TOTP != "", Draft: l.Draft},
		line:    line, site: at.Site(), index: words.Index(l.Origin, l.Username+" "+l.Name),
	}
	if l.Password != "" {
		e.fingerprint, e.Weak = p.key.fingerprint(l.Password), IsWeak(l.Password, l.Username, at.Host)
	}
	return e
}

// load also gives news of a file that it has mended.
func (p pen) load(space, path string) (s *shelf, news error) {
	s = &shelf{space: space, path: path}
	s.file, _ = os.Stat(path)
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		s.err = fmt.Errorf("cannot read the logins: %w", err)
		return s, nil
	}
	s.entries, s.damaged = p.readAll(s, content)
	s.filed = slices.Clone(s.entries)
	sortEntries(s.entries)
	return s, p.mend(s, content)
}

func (p pen) readAll(s *shelf, content []byte) (entries []*entry, damaged [][]byte) {
	seen := map[string]bool{}
	for line := range bytes.Lines(content) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		if l, err := p.read(s, line); err != nil || seen[l.ID] {
			damaged = append(damaged, line)
		} else {
			seen[l.ID], entries = true, append(entries, p.entryOf(l, line))
		}
	}
	return entries, damaged
}

// stale says whether it must be read again, as when its file has been restored from a backup.
func (s *shelf) stale() bool {
	now, _ := os.Stat(s.path)
	return s.err != nil || !whole.SameVersion(now, s.file)
}

// damage is nil for a shelf that is whole.
func (s *shelf) damage() *problem.Error {
	if len(s.damaged) == 0 {
		return nil
	}
	what := "1 record is"
	if len(s.damaged) > 1 {
		what = fmt.Sprint(len(s.damaged), " records are")
	}
	return problem.New("%s damaged or from another Space, in %s", what, s.path).
		WithHint("the other logins are whole; restore the file from a backup, or set the damage aside with `alcove vault prune`")
}

// store takes some entries out and puts others in, on the disk and then here. gone may hold nil.
func (s *shelf) store(gone, added []*entry, damaged [][]byte) error {
	return s.storeBy(replaceTwinned, gone, added, damaged)
}

func (s *shelf) storeBy(replace func(string, func(*bufio.Writer)) error, gone, added []*entry, damaged [][]byte) error {
	leaves := make(map[*entry]bool, len(gone))
	for _, e := range gone {
		leaves[e] = true
	}
	changed := func(entries []*entry) []*entry {
		return append(slices.DeleteFunc(slices.Clone(entries), func(e *entry) bool { return leaves[e] }), added...)
	}
	filed := changed(s.filed)
	err := replace(s.path, func(to *bufio.Writer) {
		// With an empty line between two records, a damaged line end cannot join them.
		put := func(line []byte) { _, _ = to.Write(line); _, _ = to.WriteString("\n\n") }
		for _, e := range filed {
			put(e.line)
		}
		for _, line := range damaged {
			put(line)
		}
	})
	if err == nil {
		s.filed, s.entries, s.damaged = filed, changed(s.entries), damaged
		s.file, _ = os.Stat(s.path)
		sortEntries(s.entries)
	}
	return err
}

func sortEntries(entries []*entry) {
	slices.SortFunc(entries, func(a, b *entry) int {
		if order := strings.Compare(a.site, b.site); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(a.Origin, b.Origin), strings.Compare(a.Username, b.Username))
	})
}

func (s *shelf) find(id string) (*entry, error) {
	if i := slices.IndexFunc(s.entries, func(e *entry) bool { return e.ID == id }); i >= 0 {
		return s.entries[i], nil
	}
	return nil, problem.Bad("this Space has no login %.40q", id)
}

func (s *shelf) holder(a account) *entry {
	if i := slices.IndexFunc(s.entries, func(e *entry) bool { return e.account() == a }); i >= 0 {
		return s.entries[i]
	}
	return nil
}
