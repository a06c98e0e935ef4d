package tests

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"alcove/tests/rig"
)

// echoHost answers one native message with itself: four bytes of length, and that many more.
const echoHost = `#!/usr/bin/python3
import struct, sys
length = sys.stdin.buffer.read(4)
sys.stdout.buffer.write(length + sys.stdin.buffer.read(struct.unpack("I", length)[0]))
`

func writeProgram(t *testing.T, path, content string) {
	rig.Check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	rig.Check(t, os.WriteFile(path, []byte(content), 0o700))
}

func TestAnExtensionRunsInItsOwnSpaceOnlyAndOutlastsARestart(t *testing.T) {
	t.Parallel()
	const (
		lantern = "document.documentElement.dataset.lantern"
		note    = "document.documentElement.dataset.note"
		advert  = `fetch("/titled?title=advert").then(() => "fetched", () => "blocked")`
	)
	a, d := onDesktop(t, "openbox", 1)
	rig.Check(t, os.CopyFS(filepath.Join(a.disk, "lantern"), os.DirFS("testdata/extension"))) // Chromium writes in it
	writeProgram(t, filepath.Join(a.disk, "old", "manifest.json"), `{"manifest_version": 2, "name": "Old", "version": "1"}`)
	site := newSite(t)
	personal, work := site.probe("personal"), site.probe("work")
	w := a.startWindow(d, personal.URL)
	w.awaitPage(personal)

	w.press("ctrl+shift+e")
	w.write("~/old\n")
	w.awaitText("[role=alert]", "refused the extension: Cannot install extension because it uses an unsupported manifest version")
	w.press("ctrl+a")
	w.write("~/lantern\n")
	w.awaitText(".item-list", "Lantern")
	w.await(element(".item-list img")+"?.naturalWidth", "48")
	w.picture("extensions")
	w.checkPopoverIsAccessible()
	w.press("Escape", "F5")
	personal.await(lantern, "1")
	personal.await(advert, "blocked")

	// A host is registered as its installer would do it: for Chrome, knowing nothing of Alcove.
	id := extensionID(filepath.Join(a.disk, "lantern"))
	writeProgram(t, filepath.Join(a.disk, "echo"), echoHost)
	writeProgram(t, filepath.Join(a.disk, ".config", "google-chrome", "NativeMessagingHosts", "test.alcove.echo.json"), fmt.Sprintf(
		`{"name": "test.alcove.echo", "description": "Echo", "type": "stdio", "path": %q, "allowed_origins": ["chrome-extension://%s/"]}`,
		filepath.Join(a.disk, "echo"), id))
	a.quit()
	w = a.startWindow(d)
	personal.await(lantern, "2")
	w.awaitPage(personal)
	w.press("ctrl+shift+e", "Return")
	personal.await(note, "open")
	rig.Until(t, "the pop-up takes keys, and its note comes through the host", func() bool {
		w.write("hi\n")
		return strings.Contains(personal.eval(note), "hi")
	})
	w.press("Escape")

	a.open(work.URL, "Work")
	work.await(advert, "fetched")
	work.await(lantern, "undefined")

	w.press("ctrl+shift+e")
	w.click(labelled("Run Lantern"))
	personal.await(advert, "fetched")
	w.await(element(labelled("Run Lantern"))+".ariaChecked", "false")
	w.press("space")
	w.await(element(labelled("Run Lantern"))+".ariaChecked", "true")
	w.press("Escape", "F5")
	w.await(element("[role=dialog]"), "null")
	personal.await(advert, "blocked")
	w.press("ctrl+shift+e")
	w.click(labelled("Remove Lantern"))
	w.click("button" + labelled("Remove extension"))
	personal.await(advert, "fetched")
	w.press("ctrl+shift+e")
	w.awaitText("[role=dialog]", "This Space has no extensions")
}

// extensionID is what Chromium calls the extension in a folder: its path's hash, in the letters a to p.
func extensionID(folder string) string {
	hash := sha256.Sum256([]byte(folder))
	var id []byte
	for _, b := range hash[:16] {
		id = append(id, 'a'+b>>4, 'a'+b&15)
	}
	return string(id)
}
