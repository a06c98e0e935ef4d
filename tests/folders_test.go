package tests

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/tests/model"
	"alcove/tests/rig"
)

// newOffice serves a page with a file to download and a field to upload to.
func newOffice(t *testing.T) (url string) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/bill" {
			w.Header().Set("Content-Disposition", `attachment; filename="bill.txt"`)
			_, _ = w.Write([]byte("40 crowns"))
			return
		}
		page(w, "Office", `<a href="/bill">Bill</a> <button onclick="picker.click()">Attach</button>
			<input id="picker" type="file" hidden onchange="this.files[0].text().then(text => got.textContent = text)"><p id="got">`)
	}))
	t.Cleanup(server.Close)
	return server.URL
}

func awaitFile(t *testing.T, pattern string) {
	t.Helper()
	rig.Becomes(t, "files that match "+pattern, 1, func() int {
		found, _ := filepath.Glob(pattern)
		return len(found)
	})
}

// letters writes a file under the folder in which commands start, and one outside it.
func (a *alcove) letters() (inside, outside string) {
	inside, outside = "letter.txt", filepath.Join(rig.Folder(a.t), "secret.txt")
	rig.Check(a.t, os.WriteFile(filepath.Join(a.disk, inside), []byte("Dear shop"), 0o600))
	rig.Check(a.t, os.WriteFile(outside, []byte("Not for the shop"), 0o600))
	return inside, outside
}

func TestAnMCPClientSavesIntoItsOutFolderAndUploadsOnlyFromWhereItStarted(t *testing.T) {
	t.Parallel()
	a, office := newAlcove(t), newOffice(t)
	inside, outside := a.letters()
	for folder, flags := range map[string][]string{"results": {"--out", "results"}, "Downloads": nil} {
		c := a.mcp(flags...)
		c.navigate(office)
		c.use("click", model.Args{"ref": c.ref("link", "Bill")})
		c.use("save", model.Args{"what": "screenshot", "name": "office"})
		awaitFile(t, filepath.Join(a.disk, folder, "bill.txt"))
		awaitFile(t, filepath.Join(a.disk, folder, "office*"))

		c.fails("", "upload", model.Args{"ref": c.ref("button", "Attach"), "paths": []string{outside}})
		c.use("upload", model.Args{"ref": c.ref("button", "Attach"), "paths": []string{inside}})
		c.use("wait", model.Args{"text": "Dear shop"})
		c.leave()
		awaitFile(t, filepath.Join(a.disk, folder, "bill.txt"))
	}
}

func TestATaskSavesIntoItsOutFolderAndUploadsFromWhereItStarted(t *testing.T) {
	t.Parallel()
	a, office := newAlcove(t), newOffice(t)
	inside, _ := a.letters()
	a.withModel(model.Navigate(office), model.Click("link", "Bill"),
		func(r model.Request) model.Reply {
			return model.Use("upload", model.Args{"ref": r.Ref("button", "Attach"), "paths": []string{inside}})
		},
		model.Call("wait", model.Args{"text": "Dear shop"}), model.Call("snapshot", nil), model.Echo())
	if answer := a.run("task", "--prompt", "Do the post", "--out", "results"); !strings.Contains(answer, "Dear shop") {
		t.Errorf("the task printed %q", answer)
	}
	awaitFile(t, filepath.Join(a.disk, "results", "bill.txt"))
}
