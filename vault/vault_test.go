package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"alcove/origin"
	"alcove/tests/rig"
)

func same(t testing.TB, what string, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func fails(t testing.TB, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Errorf("got the error %v, want one with %q", err, words)
	}
}

func TestNothingOfALoginCanBeReadFromTheFiles(t *testing.T) {
	f := newVault(t)
	id := f.add("home", "https://zebra-bank.test", "quokka", "first-marmot")
	_, err := f.Save(t.Context(), "home", id, Edit{Password: new("second-marmot"), Note: new("an okapi"), TOTP: new("JBSWY3DPEHPK3PXP")})
	rig.Check(t, err)
	f.add("work", "https://a.test", "ann", "x")
	f.add("work", "https://b.test", "bob", strings.Repeat("x", 24))
	rig.Check(t, filepath.WalkDir(f.dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		info, _ := entry.Info()
		same(t, path+"'s mode", info.Mode().Perm(), fs.FileMode(0o600))
		plain := read(t, path)
		for word := range bytes.FieldsSeq(read(t, path)) {
			plain, _ = encoding.AppendDecode(plain, word)
		}
		for _, word := range []string{"zebra", "quokka", "marmot", "okapi", "JBSWY3DP", passphrase} {
			if bytes.Contains(plain, []byte(word)) {
				t.Errorf("%s has %q", path, word)
			}
		}
		return nil
	}))
	records := bytes.Split(read(t, f.file("work")), []byte("\n\n"))
	same(t, "the size of a longer password's record", len(records[1]), len(records[0]))
	same(t, "its passwords in another run", f.reopened().passwords("home"), map[string][]string{"quokka": {"second-marmot", "first-marmot"}})
	if printed := fmt.Sprintf("%v %+v", f.login("home", id), f.key); strings.Contains(printed, "marmot") || strings.Contains(printed, "buffer") {
		t.Errorf("printing gives %s", printed)
	}

	var limit unix.Rlimit
	rig.Check(t, unix.Getrlimit(unix.RLIMIT_CORE, &limit))
	dumpable, err := unix.PrctlRetInt(unix.PR_GET_DUMPABLE, 0, 0, 0, 0)
	rig.Check(t, err)
	same(t, "the limit on core dumps, and whether one can be made", []int{int(limit.Max), dumpable}, []int{0, 0})
}

func TestOnlyThePresentPassphraseOpensALockedVault(t *testing.T) {
	f, ctx := openIn(t, t.TempDir()), t.Context()
	_, err := f.Search(ctx, "home", Query{})
	same(t, "with no vault", err, error(ErrNoVault))
	fails(t, f.Init(ctx, Ways{}), "needs a passphrase or the keyring")
	rig.Check(t, f.Init(ctx, Ways{Passphrase: "caf\u00e9 au lait"}))
	same(t, "a second init", f.Init(ctx, Ways{Passphrase: "other"}), error(ErrExists))
	id := f.add("home", "a.test", "ann", "one")
	buffer := f.key.buffer

	f.Lock()
	same(t, "whether the key is alive", buffer.IsAlive(), false)
	_, err = f.Open(ctx, "home", id)
	same(t, "while locked", err, error(ErrLocked))
	same(t, "with none", f.Unlock(ctx, ""), error(ErrNeedsPassphrase))
	same(t, "with a wrong one", f.Unlock(ctx, "cafe au lait"), error(ErrWrongPassphrase))
	rig.Check(t, f.Unlock(ctx, "cafe\u0301 au lait"))

	same(t, "a change with a wrong one", f.Protect(ctx, Change{Current: "no", Passphrase: new("new")}), error(ErrWrongPassphrase))
	_, _, err = f.Export(ctx, "home", "no")
	same(t, "an export with a wrong one, while unlocked", err, error(ErrWrongPassphrase))
	fails(t, f.Protect(ctx, Change{Current: "caf\u00e9 au lait", Passphrase: new("")}), "needs a passphrase or the keyring")
	rig.Check(t, f.Protect(ctx, Change{Current: "caf\u00e9 au lait", Passphrase: new(passphrase)}))
	f.Lock()
	same(t, "with the old one", f.Unlock(ctx, "caf\u00e9 au lait"), error(ErrWrongPassphrase))
	all, _, err := f.Export(ctx, "home", passphrase)
	rig.Check(t, err)
	same(t, "an export, and the state after it", []any{all[0].Password, f.Status().State}, []any{"one", Locked})
}

func TestAVaultThatGoesUnusedLocksItself(t *testing.T) {
	f := newVault(t)
	id := f.add("home", "a.test", "ann", "one")
	var now, due time.Duration
	var fire func()
	f.idle.after = func(after time.Duration, lock func()) func() bool {
		due, fire = now+after, lock
		return func() bool { fire = nil; return true }
	}
	pass := func(span time.Duration) State {
		if now += span; fire != nil && now >= due {
			fire()
		}
		return f.Status().State
	}
	f.LockAfter(0)
	same(t, "with no limit", pass(time.Hour), Unlocked)
	f.LockAfter(10 * time.Minute)
	pass(9 * time.Minute)
	f.login("home", id)
	same(t, "after a use", pass(9*time.Minute), Unlocked)
	_, _, err := f.For(t.Context(), "home", origin.Origin{Scheme: "https", Host: "a.test", Port: 443})
	rig.Check(t, err)
	same(t, "after a page was only matched", pass(time.Minute), Locked)
}

func TestLoginsAreEditedDeletedRestoredAndMovedWithinTheirSpaces(t *testing.T) {
	f, ctx := newVault(t), t.Context()
	ann := f.add("home", "HTTPS://Shop.Test:443/in?x", "ann", "one")
	bob := f.add("home", "shop.test", "bob", "two")
	f.add("work", "shop.test", "ann", "three")
	same(t, "the origin", f.login("home", ann).Origin, "https://shop.test")
	_, err := f.Open(ctx, "work", ann)
	fails(t, err, "has no login")
	_, err = f.Save(ctx, "home", bob, Edit{Username: new("ann")})
	fails(t, err, "already has a login")
	_, err = f.Save(ctx, "home", bob, Edit{TOTP: new("not a key!")})
	fails(t, err, "code key")
	for _, password := range []string{"uno", "one", "one"} {
		_, err = f.Save(ctx, "home", ann, Edit{Password: &password})
		rig.Check(t, err)
	}

	_, err = f.Delete(ctx, "home", ann)
	rig.Check(t, err)
	same(t, "whether the file has it", bytes.Contains(read(t, f.file("home")), []byte(ann)), false)
	_, err = f.Restore(ctx, "work")
	fails(t, err, "no deleted login")
	_, err = f.Restore(ctx, "home")
	rig.Check(t, err)
	same(t, "after the undo", f.passwords("home"), map[string][]string{"ann": {"one", "uno"}, "bob": {"two"}})

	_, rival, err := f.Move(ctx, "home", ann, "work")
	same(t, "the move", []any{rival, err}, []any{true, nil})
	f.reread()
	same(t, "at home", f.passwords("home"), map[string][]string{"bob": {"two"}})
	if at := f.passwords("work")["ann"]; len(at) != 3 {
		t.Errorf("the two accounts have merged as %q", at)
	}
}

func TestAGeneratedPasswordIsKeptUnfilledUntilALoginTakesItOver(t *testing.T) {
	f, at := newVault(t), origin.Origin{Scheme: "https", Host: "a.test", Port: 443}
	f.add("home", "a.test", "ann", "one")
	for _, password := range []string{"refused", "taken"} {
		rig.Check(t, f.KeepGenerated(t.Context(), "home", at, password))
	}
	f.reread()
	same(t, "before", f.passwords("home"), map[string][]string{"ann": {"one"}, "": {"taken", "refused"}})
	exact, _, err := f.For(t.Context(), "home", at)
	same(t, "logins to fill", []any{len(exact), err}, []any{1, nil})
	f.add("home", "a.test", "bob", "taken")
	same(t, "after", f.passwords("home"), map[string][]string{"ann": {"one"}, "bob": {"taken", "refused"}})
}

func TestSearchMarksAndSiblings(t *testing.T) {
	f := newVault(t)
	const strong, other = "kV7#mq2Zx!Lw9rTb", "Hn4$wq8Pz?Cy3dEk"
	f.add("home", "https://shop.test", "Åsa", strong)
	f.add("home", "https://www.shop.test", "Åsa", strong) // one account, so no reuse
	f.add("home", "http://old.shop.test", "plain", "Password1!")
	f.add("home", "https://пример.test", "иван", other)
	f.add("home", "https://ann.github.io", "none", "")
	f.add("home", "https://shop.test.evil.test", "nil", "")
	f.add("work", "https://mail.test", "ivan", other)
	names := func(logins []Summary) (all []string) {
		for _, l := range logins {
			all = append(all, l.Username)
		}
		return all
	}
	for q, want := range map[Query][]string{
		{Text: "asa WWW.shop"}: {"Åsa", "Åsa"}, {Text: "ПРИМЕР"}: {"иван"}, {Text: strong}: nil, {Text: "mail"}: nil,
		{Weak: true}: {"plain"}, {Reused: true}: {"иван"}, {Text: "asa", Limit: 1}: {"Åsa"},
	} {
		same(t, fmt.Sprintf("%+v", q), names(f.search("home", q).Logins), want)
	}
	for page, want := range map[string][2][]string{
		"https://shop.test": {{"Åsa"}, {"plain", "Åsa"}}, "https://shop.test:8443": {nil, {"plain", "Åsa", "Åsa"}},
		"http://shop.test": {nil, {"plain"}}, "https://bob.github.io": {}, "https://myshop.test": {},
	} {
		at, _ := origin.Parse(page)
		exact, siblings, err := f.For(t.Context(), "home", at)
		rig.Check(t, err)
		same(t, page, [2][]string{names(exact), names(siblings)}, want)
	}
}

func TestAnImportLosesNoPasswordAndAddsNothingTheSecondTime(t *testing.T) {
	f := newVault(t)
	f.add("home", "a.test", "ours", "kept")
	day := func(n int) time.Time { return time.Date(2020, 1, n, 0, 0, 0, 0, time.UTC) }
	logins := []Login{
		{Origin: "a.test", Username: "ours", Password: "theirs", Changed: day(1)},
		{Origin: "a.test", Username: "late", Note: "one"}, {Origin: "a.test", Username: "late", Password: "real", Note: "two"},
		{Origin: "a.test", Username: "late"},
		{Origin: "a.test", Username: "dated", Password: "old", Changed: day(1)}, {Origin: "a.test", Username: "dated", Password: "new", Changed: day(2)},
		{Origin: "a.test", Username: "long", Password: strings.Repeat("x", longestField+1)},
	}
	outcomes := func() (all []Outcome) {
		fates, err := f.Import(t.Context(), "home", logins)
		rig.Check(t, err)
		for _, fate := range fates {
			all = append(all, fate.Outcome)
		}
		return all
	}
	same(t, "the first time", outcomes(), []Outcome{Rival, Added, Completed, Known, Added, Rival, Refused})
	same(t, "the passwords", f.passwords("home"), map[string][]string{"ours": {"kept", "theirs"}, "late": {"real"}, "dated": {"new", "old"}})
	same(t, "the notes", f.login("home", f.search("home", Query{Text: "late"}).Logins[0].ID).Note, "one\n\ntwo")
	before := read(t, f.file("home"))
	same(t, "the second time", outcomes(), []Outcome{Known, Known, Known, Known, Known, Known, Refused})
	same(t, "whether the file is the same", bytes.Equal(read(t, f.file("home")), before), true)
}

func TestLoginsWithoutTheirKeyAreNeverWrittenOver(t *testing.T) {
	f := newVault(t)
	f.add("home", "a.test", "ann", "one")
	rig.Check(t, errors.Join(os.Remove(f.config.KeyFile), dropTwin(f.config.KeyFile)))
	f = openIn(t, f.dir)
	fails(t, f.Init(t.Context(), Ways{Passphrase: "new"}), "is missing")
	before := read(t, f.file("home"))
	aside, err := f.Reset()
	rig.Check(t, err)
	same(t, "what was set aside", read(t, aside[0]), before)
	rig.Check(t, f.Init(t.Context(), Ways{Passphrase: "new"}))
	same(t, "the new vault", f.search("home", Query{}).Total, 0)

	newer := keyFile{Version: formatVersion + 1}
	rig.Check(t, newer.write(f.config.KeyFile))
	err = openIn(t, f.dir).Unlock(t.Context(), "new")
	if fails(t, err, "newer Alcove"); errors.Is(err, ErrWrongPassphrase) {
		t.Error("it blames the passphrase")
	}
}
