package vault

import (
	"bytes"
	"os"
	"testing"

	"alcove/tests/rig"
)

func TestAFileThatIsCutWipedOrLostIsMendedFromItsTwinWithoutWhatWasDeleted(t *testing.T) {
	f := newVault(t)
	f.add("home", "a.test", "ann", "one")
	gone := f.add("home", "a.test", "gone", "two")
	f.add("home", "a.test", "cy", "three")
	_, err := f.Delete(t.Context(), "home", gone)
	rig.Check(t, err)
	for name, damage := range map[string]func(path string, whole []byte){
		"lost":    func(path string, _ []byte) { rig.Check(t, os.Remove(path)) },
		"emptied": func(path string, _ []byte) { rig.Check(t, os.WriteFile(path, nil, 0o600)) },
		"zeroed":  func(path string, whole []byte) { rig.Check(t, os.WriteFile(path, make([]byte, len(whole)), 0o600)) },
		"cut":     func(path string, whole []byte) { rig.Check(t, os.WriteFile(path, whole[:len(whole)/3], 0o600)) },
		"cut at a line": func(path string, whole []byte) {
			rig.Check(t, os.WriteFile(path, whole[:bytes.IndexByte(whole, '\n')+2], 0o600))
		},
	} {
		key := read(t, f.config.KeyFile)
		damage(f.config.KeyFile, key)
		damage(f.file("home"), read(t, f.file("home")))
		next := f.reopened()
		same(t, name, next.passwords("home"), map[string][]string{"ann": {"one"}, "cy": {"three"}})
		same(t, name+": the key file and the notices", []any{read(t, f.config.KeyFile), len(next.reported)}, []any{key, 2})
		fails(t, next.reported[1], "restored from its backup")
	}
}

func TestAnOldPassphraseDoesNotLiveOnInATwin(t *testing.T) {
	f := newVault(t)
	rig.Check(t, f.Protect(t.Context(), Change{Current: passphrase, Passphrase: new("another long passphrase")}))
	rig.Check(t, os.Remove(f.config.KeyFile))
	fails(t, openIn(t, f.dir).Unlock(t.Context(), passphrase), "wrong")
}
