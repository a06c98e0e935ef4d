package vault

import (
	"bufio"
	"bytes"
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"alcove/problem"
)

// Each file of the vault has a twin, from which it is mended if it is cut short, wiped or lost.
// A twin is the latest version or absent, so no deleted login or old passphrase lives on in one.

const twinSuffix = ".backup"

// replaceTwinned is replaceFile for a file that has a twin.
func replaceTwinned(path string, write func(*bufio.Writer)) error {
	if err := dropTwin(path); err != nil {
		return unwritten(path, err)
	}
	if err := replaceFile(path, write); err != nil {
		return err
	}
	writeTwin(path, write)
	return nil
}

func dropTwin(path string) error {
	if err := os.Remove(path + twinSuffix); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// writeTwin does not wait for the disk, and may fail: the next unlock makes up for it.
func writeTwin(path string, write func(*bufio.Writer)) {
	twin, err := os.OpenFile(path+twinSuffix, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return
	}
	defer twin.Close()
	buffered := bufio.NewWriterSize(twin, 1<<16)
	write(buffered)
	_ = buffered.Flush()
}

// matchTwin is for a file that has been read whole.
func matchTwin(path string, content []byte) {
	if twin, _ := os.ReadFile(path + twinSuffix); !bytes.Equal(twin, content) {
		writeTwin(path, func(to *bufio.Writer) { _, _ = to.Write(content) })
	}
}

// mend gives a shelf back the logins that its file has lost and its twin has. A whole file that
// differs from its twin is left as it is, unless it is the twin's beginning: an older one then looks cut short.
func (p pen) mend(s *shelf, content []byte) (news error) {
	twin, _ := os.ReadFile(s.path + twinSuffix)
	if cut := len(content) < len(twin) && bytes.HasPrefix(twin, content); !cut && len(s.damaged) == 0 {
		matchTwin(s.path, content)
		return nil
	}
	has := map[string]bool{}
	for _, e := range s.entries {
		has[e.ID] = true
	}
	lost, _ := p.readAll(s, twin)
	if lost = slices.DeleteFunc(lost, func(e *entry) bool { return has[e.ID] }); len(lost) == 0 {
		return nil
	}
	hint := "nothing more need be done"
	if len(s.damaged) > 0 {
		aside, err := s.setDamageAside()
		if err != nil {
			return err
		}
		hint = "the damaged part is kept in " + aside
	}
	// Unlike a change, this keeps the twin until the file is whole.
	if err := s.storeBy(replaceFile, nil, lost, nil); err != nil {
		return err
	}
	return problem.New("%s was damaged, and %d of its logins have been restored from its backup", s.path, len(lost)).WithHint("%s", hint)
}

func (s *shelf) setDamageAside() (path string, err error) {
	path = s.path + time.Now().Format(".damaged"+stamp)
	return path, (&shelf{path: path}).storeBy(replaceFile, nil, nil, s.damaged)
}
