package tests

import (
	"os"
	"path/filepath"

	"github.com/go-rod/rod/lib/proto"

	"alcove/tests/rig"
)

// checkPopoverIsAccessible runs axe-core on the open popover.
func (w *window) checkPopoverIsAccessible() {
	w.t.Helper()
	w.runAxe(`"[data-overlay]"`)
}

// passesAxe covers the whole chrome.
func (w *window) passesAxe() {
	w.t.Helper()
	w.runAxe("document")
}

func (w *window) runAxe(scope string) {
	w.t.Helper()
	if w.eval("typeof axe") == "undefined" {
		source, err := os.ReadFile(filepath.Join(rig.Root(), "node_modules", "axe-core", "axe.min.js"))
		rig.Check(w.t, err)
		_, err = proto.RuntimeEvaluate{Expression: string(source)}.Call(w.chrome)
		rig.Check(w.t, err)
	}
	found, err := w.chrome.Timeout(rig.Patience).Eval(`async () => (await axe.run(` + scope + `)).violations.flatMap(v => v.nodes.map(n => v.id + ": " + n.html + " " + n.failureSummary)).join("\n")`)
	rig.Check(w.t, err)
	if faults := found.Value.Str(); faults != "" {
		w.t.Errorf("axe-core finds:\n%s", faults)
	}
}
