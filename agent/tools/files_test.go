package tools_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"image/jpeg"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"alcove/agent/policy"
	"alcove/agent/tools"
	"alcove/tests/rig"
)

// saved gives the name and content of the file that a reply announces, which must be in out.
func saved(t *testing.T, out, reply string) (name, content string) {
	t.Helper()
	match := regexp.MustCompile(`Saved "(.*)" \(\d+ bytes\)`).FindStringSubmatch(reply)
	if match == nil || filepath.Dir(match[1]) != out {
		t.Fatalf("no file in %s:\n%s", out, reply)
	}
	data, err := os.ReadFile(match[1])
	rig.Check(t, err)
	return filepath.Base(match[1]), string(data)
}

func wantSaved(t *testing.T, out, reply, name, start string) {
	t.Helper()
	if got, content := saved(t, out, reply); got != name || !strings.HasPrefix(content, start) {
		t.Errorf("got %s with %.40q, want %s with %q", got, content, name, start)
	}
}

func TestFilesGoIntoTheOutFolder(t *testing.T) {
	for _, alone := range []bool{true, false} {
		t.Run(fmt.Sprint("alone=", alone), func(t *testing.T) {
			b, out := newBench(t).begin(policy.Full), filepath.Join(t.TempDir(), "out")
			downloads := t.TempDir()
			rig.Check(t, b.space.Configure(t.Context(), b.space.Routing(), &downloads))
			b.session.Configure(tools.Setup{Out: out, Alone: alone})
			b.show(`<a href="/attachment?name=../report.txt">Near</a> <a href="` + b.site.as("localhost") + `/attachment?name=far.txt">Far</a>
				<a href="/attachment?name=tab.txt" target=_blank>Tab</a> <a href=/absent>Broken</a>
				<button onclick="Object.assign(document.createElement('a'), {download: 'made.csv', href: window.URL.createObjectURL(new Blob(['a,b']))}).click()">Export</button>`)
			link := func(name, as string) args { return args{"what": "link", "ref": b.ref("link", name), "name": as} }
			wantSaved(t, out, b.do("save", link("Near", "")), "_report.txt", "attached")
			wantSaved(t, out, b.do("save", link("Near", "")), "_report (2).txt", "attached")
			wantSaved(t, out, b.do("save", link("Far", "mine")), "mine.txt", "attached")
			wantSaved(t, out, b.press("link", "Far"), "far.txt", "attached")
			wantSaved(t, out, b.press("link", "Tab"), "tab.txt", "attached")
			wantSaved(t, out, b.press("button", "Export"), "made.csv", "a,b")
			wantSaved(t, out, b.open("/attachment?name=typed.txt"), "typed.txt", "attached")
			has(t, b.fails("save", link("Broken", "")), "404")
			has(t, b.fails("save", link("Near", "../escape.txt")), "plain file name")
			has(t, b.do("inspect", args{"what": "downloads"}), "made.csv", "mine.txt")
			strays, _ := filepath.Glob(filepath.Join(downloads, "*"))
			if files, _ := os.ReadDir(out); len(files) != 7 || strays != nil {
				t.Errorf("out has %v, and the download folder %v", files, strays)
			}
			var names []string
			for _, d := range b.space.Downloads().All() {
				if _, err := os.Stat(d.Path); err != nil || d.Path != filepath.Join(out, d.Name) {
					t.Errorf("the person's list has %s at %q: %v", d.Name, d.Path, err)
				}
				names = append(names, d.Name)
			}
			has(t, strings.Join(names, " "), "typed.txt made.csv tab.txt far.txt mine.txt")

			b.show(`<button onclick="for (const download of ['1.csv', '2.csv', '3.csv'])
				Object.assign(document.createElement('a'), {download, href: window.URL.createObjectURL(new Blob(['a,b']))}).click()">All</button>`)
			b.press("button", "All")
			rig.Becomes(t, "files, with three from one click", 10, func() int { files, _ := os.ReadDir(out); return len(files) })
		})
	}
}

func TestAPageBecomesAPDFThatCanBeReadAndSaved(t *testing.T) {
	b, out := newBench(t).begin(policy.Full), t.TempDir()
	b.session.Configure(tools.Setup{Out: out, Alone: true})
	b.show(`<h1>Invoice 7</h1><p>Two kettles were sent to Łódź.<p style="break-before:page">Pay within a month.`)
	wantSaved(t, out, b.do("save", args{"what": "screenshot"}), "Made.png", "\x89PNG")
	_, pdf := saved(t, out, b.do("save", args{"what": "pdf"}))
	b.site.files.Store("/file/bill", pdf)

	has(t, b.open("/file/bill"), "This is a PDF")
	shot, err := jpeg.Decode(bytes.NewReader(b.call("screenshot", nil).Image))
	rig.Check(t, err)
	if shot.At(5, 5) == shot.At(800, 400) {
		t.Error("the screenshot of the PDF is of one colour")
	}
	has(t, b.do("read", nil), "# Invoice 7", "Two kettles were sent to Łódź.", "Page 2 of 2", "Pay within a month.")
	wantSaved(t, out, b.do("save", args{"what": "document"}), "bill.pdf", pdf)

	for _, tag := range []string{"iframe", "embed"} {
		b.show(`<p>Your bill</p><script>fetch('/file/bill').then((r) => r.blob()).then((pdf) =>
			document.body.append(Object.assign(document.createElement('` + tag + `'), {src: URL.createObjectURL(pdf), onload() { window.URL.revokeObjectURL(this.src) }})))</script>`)
		has(t, b.do("read", nil), "Your bill", "Two kettles")
		wantSaved(t, out, b.do("save", args{"what": "document", "name": tag}), tag+".pdf", pdf)
	}
}

func TestRowsComeBackFromACSVWithNoFormula(t *testing.T) {
	b, out := newBench(t).begin(policy.Full), t.TempDir()
	b.session.Configure(tools.Setup{Out: out})
	wantSaved(t, out, b.do("save", args{"what": "rows", "rows": [][]any{{"=1+1", -5, "-2.5", nil, true, "@x", " +cmd"}}}),
		"rows.csv", "'=1+1,-5,-2.5,,true,'@x,' +cmd\n")
	b.show(`<table aria-label=Prices><tr><th>Item<th>Cost<tr><td>=Tea<td>4<tr hidden><td>Unseen</table>`)
	if _, table := saved(t, out, b.do("save", args{"what": "rows", "ref": b.ref("table", "Prices")})); table != "Item,Cost\n'=Tea,4\n" {
		t.Errorf("got %q", table)
	}

	random, letters := rand.New(rand.NewPCG(3, 3)), []rune("=+-@\t\n\",; aé😀")
	rows := make([][]string, 300)
	for i := range rows {
		for range 3 {
			cell := ""
			for range random.IntN(5) {
				cell += string(letters[random.IntN(len(letters))])
			}
			rows[i] = append(rows[i], cell)
		}
	}
	_, content := saved(t, out, b.do("save", args{"what": "rows", "rows": rows}))
	back, err := csv.NewReader(strings.NewReader(content)).ReadAll()
	rig.Check(t, err)
	for i, row := range rows {
		for j, cell := range row {
			if got := back[i][j]; strings.TrimPrefix(got, "'") != cell || strings.IndexAny(strings.TrimSpace(got), "=+-@") == 0 {
				t.Errorf("%q became %q", cell, got)
			}
		}
	}
}

func TestOnlyTheTasksFilesAreUploaded(t *testing.T) {
	b, root, other := newBench(t).begin(policy.Full), t.TempDir(), t.TempDir()
	for _, path := range []string{root + "/a.txt", root + "/.env", other + "/key", other + "/given.txt"} {
		rig.Check(t, os.WriteFile(path, []byte("x"), 0o600))
	}
	rig.Check(t, os.Symlink(other+"/key", root+"/link"))
	b.session.Configure(tools.Setup{Uploads: root, Attached: []string{other + "/given.txt"}})
	b.show(`<input type=file aria-label=One><div ondragover="event.preventDefault()"
		ondrop="event.preventDefault(); say('got ' + event.dataTransfer.files[0].name)">Drop here</div>` + logs)
	upload := func(paths ...string) args { return args{"ref": b.ref("button", "One"), "paths": paths} }
	for _, path := range []string{other + "/key", "../" + filepath.Base(other) + "/key", "link", ".env", other + "/absent"} {
		refused(t, b.call("upload", upload(path)))
	}
	has(t, b.fails("upload", upload("absent")), "there is no file")
	has(t, b.fails("upload", upload(".")), "not an ordinary file")
	has(t, b.fails("upload", upload("a.txt", "given.txt")), "one file")
	has(t, b.do("upload", upload("given.txt")), "]: given.txt")
	has(t, b.do("upload", args{"ref": b.ref("dropzone", "Drop here"), "paths": []string{root + "/a.txt"}}), "got a.txt")
}

func TestGuidedAsksBeforeAFileComesOrGoes(t *testing.T) {
	for _, alone := range []bool{true, false} {
		t.Run(fmt.Sprint("alone=", alone), func(t *testing.T) { guidedAsksAboutFiles(t, alone) })
	}
}

func guidedAsksAboutFiles(t *testing.T, alone bool) {
	b, out, root := newBench(t).begin(policy.Guided), t.TempDir(), t.TempDir()
	rig.Check(t, os.WriteFile(root+"/a.txt", nil, 0o600))
	rig.Check(t, b.space.Configure(t.Context(), b.space.Routing(), &out))
	b.session.Configure(tools.Setup{Uploads: root, Alone: alone})
	b.show(`<input type=file aria-label=One onchange="fetch('/saw/file')"><a href="/attachment?name=r.txt">Get</a>`)
	refused(t, b.call("upload", args{"ref": b.ref("button", "One"), "paths": []string{"a.txt"}}))
	refused(t, b.call("save", args{"what": "pdf"}))
	refused(t, b.call("save", args{"what": "link", "ref": b.ref("link", "Get")}))
	has(t, b.press("link", "Get"), "was not kept", "did not approve")
	b.wantNoHit("/saw/file")
	rig.Becomes(t, "the files in out", 0, func() int {
		files, _ := os.ReadDir(out)
		return len(files)
	})
	b.answers(yes)
	wantSaved(t, out, b.press("link", "Get"), "r.txt", "attached")
}
