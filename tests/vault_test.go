package tests

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/tests/model"
	"alcove/tests/rig"
	"alcove/vault"
	"alcove/vault/exchange"
)

const passphrase = "plum kettle orbit sofa"

func (a *alcove) runWith(stdin string, args ...string) string {
	a.t.Helper()
	got := a.tryWith(stdin, args...)
	if got.code != 0 {
		a.t.Fatalf("alcove %q: exit %d: %s", args, got.code, got.stderr)
	}
	return got.stdout + got.stderr
}

func (a *alcove) refusesWith(stdin string, code int, words string, args ...string) {
	a.t.Helper()
	if got := a.tryWith(stdin, args...); got.code != code || !strings.Contains(got.stderr, words) {
		a.t.Errorf("alcove %q: exit %d with %q; want exit %d with %q", args, got.code, got.stderr, code, words)
	}
}

// importLogins takes rows of url, username, password and totp.
func (a *alcove) importLogins(space string, rows ...string) exchange.Report {
	a.t.Helper()
	path := filepath.Join(rig.Folder(a.t), "in.csv")
	rig.Check(a.t, os.WriteFile(path, []byte("url,username,password,totp\n"+strings.Join(rows, "\n")), 0o644))
	return ask[exchange.Report](a, "vault", "import", path, "--space", space)
}

func (a *alcove) logins(space string) []api.Login {
	return ask[[]api.Login](a, "vault", "list", "--space", space)
}

// wantLogins waits for these, each written as "origin username".
func (a *alcove) wantLogins(space string, want ...string) {
	a.t.Helper()
	rig.Becomes(a.t, "the logins of "+space, strings.Join(want, "; "), func() string {
		var got []string
		for _, l := range a.logins(space) {
			got = append(got, l.Origin+" "+l.Username)
		}
		return strings.Join(got, "; ")
	})
}

func (a *alcove) exported(space string) string {
	a.t.Helper()
	path := filepath.Join(a.memory, "out.csv")
	wantWords(a.t, a.runWith(passphrase, "vault", "export", path, "--space", space, "--passphrase-stdin"), "Do not open it in a spreadsheet")
	defer os.Remove(path)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		a.t.Errorf("the export is %v, %v", info, err)
	}
	content, err := os.ReadFile(path)
	rig.Check(a.t, err)
	return string(content)
}

func TestLoginsMoveInAndOutByTheCommandLine(t *testing.T) {
	t.Parallel()
	a := newAlcove(t).asOrdinaryUser()
	a.refuses(1, []string{"no vault yet", "vault init"}, "vault", "list")
	a.refuses(1, []string{"keyring", "--passphrase-stdin"}, "vault", "init")
	a.refusesWith("\n", 4, "is empty", "vault", "init", "--passphrase-stdin")
	wantWords(t, a.runWith("hunter2\r\n", "vault", "init", "--passphrase-stdin"), "is unlocked", "easy to guess")
	a.runWith("hunter2\n"+passphrase+"\n", "vault", "passphrase", "--passphrase-stdin")

	rows := []string{"https://zebra.test/in,quokka,\" =1+1,\"\"x\"\"\r\n\"", "android://x@app/,bob,two", "zebra.test,quokka,marmot"}
	report := a.importLogins("work", rows...)
	if got := fmt.Sprint(report.Added, report.Skipped, len(report.Warnings)); got != "1 [{line 4  it is for a phone app, with no web address}] 1" {
		t.Errorf("the report is %+v", report)
	}
	if again := a.importLogins("work", rows...); again.Added+again.Updated != 0 {
		t.Errorf("the second report is %+v", again)
	}
	a.wantLogins("Personal")
	if listed := a.run("vault", "list", "--space", "Work", "--json"); !strings.Contains(listed, `"space": "Work"`) || strings.Contains(listed, "1+1") || strings.Contains(listed, "password") {
		t.Errorf("the list is %s", listed)
	}
	const file = "name,url,username,password,note,totp\n,https://zebra.test,quokka,\" =1+1,\"\"x\"\"\r\n\",,\n"
	if got := a.exported("Work"); got != file {
		t.Errorf("the export is %q", got)
	}
	a.refusesWith("hunter2", 1, "passphrase is wrong", "vault", "export", "out.csv", "--passphrase-stdin")
	a.refuses(4, []string{"--passphrase-stdin"}, "vault", "export", "out.csv")

	client, err := control.Dial(filepath.Join(a.home, "run", "control.sock"))
	rig.Check(t, err)
	defer client.Close()
	part := api.LoginPart{LoginRef: api.LoginRef{SpaceRef: api.SpaceRef{Space: "Work"}, ID: a.logins("Work")[0].ID}, Part: "password"}
	wantWords(t, fmt.Sprint(client.Call(t.Context(), "login.reveal", part, nil)), "only in Alcove's window")
	a.run("space", "new", "Secret", "--private")
	a.refuses(4, []string{"Private Space keeps no logins"}, "vault", "import", "in.csv", "--space", "Secret")

	a.kill()
	for _, word := range []string{"zebra", "quokka", "marmot", passphrase} {
		if files := filesHolding(word, a.disk); len(files) > 0 {
			t.Errorf("%q is in %q", word, files)
		}
	}
	a.refuses(1, []string{"locked", "vault unlock"}, "vault", "list")
	a.refusesWith("hunter2", 1, "passphrase is wrong", "vault", "unlock", "--passphrase-stdin")
	theirs, err := os.ReadFile(filepath.Join(a.folderOf("Work"), vault.FileName))
	rig.Check(t, err)
	rig.Check(t, os.WriteFile(filepath.Join(a.folderOf("Personal"), vault.FileName), theirs, 0o644))
	a.runWith(passphrase, "vault", "unlock", "--passphrase-stdin")
	a.refuses(1, []string{"1 record is damaged or from another Space"}, "vault", "list", "--space", "Personal")
	a.wantLogins("Work", "https://zebra.test quokka")
}

func TestCodexSignsInWithALoginThatNeitherItNorAnyFileGets(t *testing.T) {
	t.Parallel()
	const password = "marmot-Qx7-zebra"
	a, s := newAlcove(t), newSite(t)
	var id string
	server, codexHome := a.withModel(
		model.Navigate(s.URL+"/shown"), model.Call("logins", model.Args{}),
		func(model.Request) model.Reply { return model.Use("fill_login", model.Args{"id": id}) },
		model.Call("screenshot", model.Args{}), model.Click("button", "Sign in"), model.Answer("In."),
	)
	a.runWith(passphrase, "vault", "init", "--passphrase-stdin")
	a.importLogins("Work", s.URL+",ann,"+password)
	id = a.logins("Work")[0].ID
	a.run("space", "grant", "Work", "--mode", "full")
	wantWords(t, a.run("task", "--space", "Work", "--mode", "full", "--prompt", "Sign in"), "In.")
	heard := fmt.Sprintf("%+v", server.Requests())
	if wantWords(t, heard, id, "Filled the username and the password", "Signed in as ann"); strings.Contains(heard, "marmot") {
		t.Error("the model was sent the password")
	}

	a.signal(syscall.SIGSEGV, "--type=renderer", "!--extension-process", "!--top-chrome-webui")
	a.awaitTabs("Work crashed Signed in as ann")
	a.quit()
	dumps, _ := filepath.Glob(filepath.Join(a.folderOf("Work"), "profile", "Crash Reports", "*", "*.dmp"))
	if files := append(filesHolding("marmot", a.disk, codexHome), dumps...); len(files) > 0 {
		t.Errorf("the password may be in %q", files)
	}
}
