package vault

import (
	"bufio"
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"alcove/tests/rig"
)

// flips gives a file's content with each byte damaged in turn, in ways that also make and unmake line ends.
func flips(whole []byte) func(func(int, []byte) bool) {
	return func(yield func(int, []byte) bool) {
		for at, b := range whole {
			for _, other := range []byte{b ^ 0x01, b ^ 0xff, '\n'} {
				damaged := slices.Clone(whole)
				if damaged[at] = other; other != b && !yield(at, damaged) {
					return
				}
			}
		}
	}
}

// overwrite does not truncate, which would have the file system flush a thousand times.
func overwrite(t *testing.T, path string, content []byte) {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	rig.Check(t, err)
	defer file.Close()
	_, err = file.Write(content)
	rig.Check(t, err)
}

func TestAFlippedByteAmongTheLoginsCostsAtMostOneAndIsReported(t *testing.T) {
	f := newVault(t)
	for _, name := range []string{"ann", "bob", "cy"} {
		f.add("home", "a.test", name, name+"'s")
	}
	whole := read(t, f.file("home"))
	for at, damaged := range flips(whole) {
		overwrite(t, f.file("home"), damaged)
		rig.Check(t, dropTwin(f.file("home")))
		f.reread()
		found := f.search("home", Query{})
		if found.Total < 2 || found.Total < 3 && found.Damage == nil {
			t.Fatalf("byte %d: %d logins are left, with the damage %v", at, found.Total, found.Damage)
		}
		for name, passwords := range f.passwords("home") {
			same(t, name, passwords, []string{name + "'s"})
		}
	}

	// A damaged record outlasts later writes, so that it can still be mended.
	damaged := slices.Clone(whole)
	damaged[0] = 'X'
	rig.Check(t, dropTwin(f.file("home")))
	rig.Check(t, os.WriteFile(f.file("home"), damaged, 0o600))
	f.reread()
	f.add("home", "a.test", "dee", "dee's")
	fails(t, f.reported[len(f.reported)-1], "1 record is damaged")
	rig.Check(t, os.WriteFile(f.file("home"), bytes.Replace(read(t, f.file("home")), damaged[:17], whole[:17], 1), 0o600))
	rig.Check(t, os.Chtimes(f.file("home"), time.Time{}, time.Unix(1, 0))) // as from a backup, while the vault is unlocked
	same(t, "logins after mending", f.search("home", Query{}).Total, 4)
}

func TestAFlippedByteInTheKeyFileCostsNothing(t *testing.T) {
	f := newVault(t)
	f.add("home", "a.test", "ann", "one")
	path := f.config.KeyFile
	whole := read(t, path)
	want, _, _ := readKeyFile(path)
	for at, damaged := range flips(whole) {
		overwrite(t, path, damaged)
		got, intact, err := readKeyFile(path)
		same(t, fmt.Sprint("byte ", at), []any{got, intact, err}, []any{want, false, nil})
	}
	next := f.reopened()
	fails(t, next.reported[0], "one copy of the vault's key was damaged")
	same(t, "the mended file", read(t, path), whole)
	same(t, "the logins", next.passwords("home"), map[string][]string{"ann": {"one"}})

	rig.Check(t, os.WriteFile(path, bytes.ReplaceAll(whole, []byte("salt"), []byte("silt")), 0o600))
	rig.Check(t, dropTwin(path))
	fails(t, openIn(t, f.dir).Unlock(t.Context(), passphrase), "both copies")
}

func TestARecordCopiedToAnotherSpaceOrAnotherIdDoesNotOpen(t *testing.T) {
	f := newVault(t)
	ann := f.add("home", "a.test", "ann", "one")
	bob := f.add("work", "a.test", "bob", "two")
	theirs := read(t, f.file("work"))
	renamed := bytes.Replace(theirs, []byte(bob), []byte(newID()), 1)
	rig.Check(t, os.WriteFile(f.file("work"), slices.Concat(read(t, f.file("home")), renamed, theirs), 0o600))
	f.reread()
	fails(t, f.search("work", Query{}).Damage, "2 records are damaged or from another Space")
	same(t, "at work", f.passwords("work"), map[string][]string{"bob": {"two"}})
	same(t, "at home", f.login("home", ann).Password, "one")
	count, aside, err := f.Prune(t.Context(), "work")
	same(t, "pruning", []any{count, err, read(t, f.file("work")), read(t, aside)}, []any{2, nil, theirs, slices.Concat(read(t, f.file("home")), renamed)})
}

// A limit on the size of files makes a write fail halfway, as a full disk does, and needs no root.
func TestAWriteThatFailsHalfwayChangesNothing(t *testing.T) {
	if os.Getenv(writerVariable) == "" { // in a process of its own, or the limit would cut go test's log short
		if out, err := again(t, "1").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	f, ctx := newVault(t), t.Context()
	ann := f.add("home", "a.test", "ann", "one")
	f.add("home", "a.test", "bob", "two")
	var usual unix.Rlimit
	rig.Check(t, unix.Getrlimit(unix.RLIMIT_FSIZE, &usual))
	rig.Check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 100, Max: usual.Max}))
	_, saving := f.Save(ctx, "home", ann, Edit{Password: new("lost")})
	_, importing := f.Import(ctx, "home", []Login{{Origin: "b.test", Username: "cy"}})
	_, _, moving := f.Move(ctx, "home", ann, "work")
	_, deleting := f.Delete(ctx, "home", ann)
	changing := f.Protect(ctx, Change{Current: passphrase, Passphrase: new("other")})
	rig.Check(t, unix.Setrlimit(unix.RLIMIT_FSIZE, &usual))

	for _, err := range []error{saving, importing, moving, deleting, changing} {
		fails(t, err, "cannot write")
	}
	for _, run := range []*fixture{f, f.reopened()} {
		same(t, "the logins", []any{run.passwords("home"), len(run.passwords("work"))}, []any{map[string][]string{"ann": {"one"}, "bob": {"two"}}, 0})
	}
	drafts, _ := filepath.Glob(filepath.Join(f.dir, "*", ".*"))
	same(t, "drafts left", len(drafts), 0)
}

const writerVariable = "ALCOVE_TEST_WRITER"

// again runs a test in another process, which knows itself by the variable.
func again(t *testing.T, value string) *exec.Cmd {
	cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), writerVariable+"="+value)
	return cmd
}

func otherPassphrase(than string) string {
	return map[string]string{passphrase: "other", "other": passphrase}[than]
}

// keepWriting is the process that is killed. It says what it is about to do, and what it has done.
func keepWriting(t *testing.T, dir, current string) {
	f := openIn(t, dir)
	rig.Check(t, f.Unlock(t.Context(), current))
	for n := 0; ; n++ {
		name := fmt.Sprint(os.Getpid(), "-", n)
		id := f.add("home", "a.test", name, name)
		fmt.Println("saved", name)
		_, _, err := f.Move(t.Context(), "home", id, "work")
		rig.Check(t, err)
		if n%2 == 1 {
			rig.Check(t, f.Protect(t.Context(), Change{Current: current, Passphrase: new(otherPassphrase(current))}))
			current = otherPassphrase(current)
		}
	}
}

func TestAKillInTheMiddleOfAWriteOrAPassphraseChangeLosesNothingConfirmed(t *testing.T) {
	if dir := os.Getenv(writerVariable); dir != "" {
		keepWriting(t, dir, os.Getenv(writerVariable+"_PASSPHRASE"))
	}
	f, current, random := newVault(t), passphrase, rand.New(rand.NewPCG(5, 5))
	for _, space := range []string{"home", "work"} { // so that a write takes a while
		_, err := f.Import(t.Context(), space, manyLogins(2000))
		rig.Check(t, err)
	}
	var confirmed []string
	for round := range 8 {
		// The kill comes as a draft of this file appears, which is the middle of its write.
		watched := []string{f.dir, filepath.Join(f.dir, "home"), filepath.Join(f.dir, "work")}[round%3]
		events, err := unix.InotifyInit1(unix.IN_CLOEXEC)
		rig.Check(t, err)
		_, err = unix.InotifyAddWatch(events, watched, []uint32{unix.IN_CREATE, unix.IN_CLOSE_WRITE, unix.IN_MOVED_TO}[random.IntN(3)])
		rig.Check(t, err)
		writer := again(t, f.dir)
		writer.Env = append(writer.Env, writerVariable+"_PASSPHRASE="+current)
		out, err := writer.StdoutPipe()
		rig.Check(t, err)
		rig.Check(t, writer.Start())
		for range 1 + random.IntN(2) {
			if ready, _ := unix.Poll([]unix.PollFd{{Fd: int32(events), Events: unix.POLLIN}}, int(rig.Patience.Milliseconds())); ready > 0 {
				_, _ = unix.Read(events, make([]byte, 4096))
			}
		}
		rig.Check(t, writer.Process.Kill())
		for lines := bufio.NewScanner(out); lines.Scan(); {
			var name string
			if _, err := fmt.Sscanf(lines.Text(), "saved %s", &name); err != nil {
				t.Fatalf("the writer said %q", lines.Text())
			}
			confirmed = append(confirmed, name)
		}
		_ = writer.Wait()
		unix.Close(events)

		after := openIn(t, f.dir)
		if after.Unlock(t.Context(), current) != nil {
			current = otherPassphrase(current)
			rig.Check(t, after.Unlock(t.Context(), current))
		}
		same(t, "problems", after.reported, []error(nil))
		for _, name := range confirmed {
			if len(after.search("home", Query{Text: name}).Logins)+len(after.search("work", Query{Text: name}).Logins) == 0 {
				t.Fatalf("round %d lost %s", round, name)
			}
		}
		same(t, "the logins that were there", len(after.search("work", Query{Text: "@mail"}).Logins), 2000)
		after.Lock()
	}
	if len(confirmed) < 4 {
		t.Errorf("only %d writes were confirmed", len(confirmed))
	}
}

func manyLogins(count int) []Login {
	logins := make([]Login, count)
	for i := range logins {
		logins[i] = Login{Origin: fmt.Sprintf("https://site%d.test", i), Username: fmt.Sprintf("user%d@mail.test", i), Password: fmt.Sprint("pw", i)}
	}
	return logins
}
