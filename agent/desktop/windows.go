package desktop

import (
	"cmp"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"

	xp "github.com/jezek/xgb/xproto"
)

const clientList = "_NET_CLIENT_LIST"

// Window is one that the window manager manages.
type Window struct {
	ID, Title string
	Name      string // of its program, for people
	// Program is what a grant is for: the name with the executable, which many scripts share.
	Program string

	handle xp.Window
	pid    int
}

func (d *display) reachable() (list []Window) {
	for _, handle := range d.Words(d.root, clientList) {
		if w, err := d.describe(xp.Window(handle)); err == nil {
			list = append(list, w)
		}
	}
	return list
}

// describe fails for a window that is out of reach.
func (d *display) describe(handle xp.Window) (Window, error) {
	if err := d.barred(handle); err != nil {
		return Window{}, err
	}
	w := Window{ID: fmt.Sprintf("w%x", uint32(handle)), handle: handle, pid: d.pid(handle)}
	executable, names := executableOf(w.pid), d.classNames(handle)
	w.Name = cmp.Or(names[len(names)-1], filepath.Base(executable))
	w.Program = fmt.Sprintf("%.60s (%s)", w.Name, executable)
	w.Title = strings.ToValidUTF8(cmp.Or(string(d.Bytes(handle, "_NET_WM_NAME")), string(d.Bytes(handle, "WM_NAME"))), "?")
	return w, nil
}

// classNames gives at least one, which may be empty.
func (d *display) classNames(w xp.Window) []string {
	return strings.Split(strings.ToValidUTF8(strings.TrimRight(string(d.Bytes(w, "WM_CLASS")), "\x00"), "?"), "\x00")
}

// layer is a child of the root that is on show.
type layer struct {
	window xp.Window
	bounds image.Rectangle
	popup  bool // a menu or a tooltip, which no window manager handles
}

// above lists the layers over a window, from the lowest up. shown is false if the window itself is not on show.
func (d *display) above(w xp.Window) (layers []layer, shown bool) {
	line := d.lineage(w)
	own, err := xp.GetWindowAttributes(d.x, w).Reply()
	if err != nil || own.MapState != xp.MapStateViewable || len(line) == 0 {
		return nil, false
	}
	tree, err := xp.QueryTree(d.x, d.root).Reply()
	if err != nil {
		return nil, false
	}
	for _, child := range tree.Children[slices.Index(tree.Children, line[len(line)-1])+1:] {
		is, err := xp.GetWindowAttributes(d.x, child).Reply()
		if err == nil && is.MapState == xp.MapStateViewable && is.Class == xp.WindowClassInputOutput {
			layers = append(layers, layer{child, d.bounds(child), is.OverrideRedirect})
		}
	}
	return layers, true
}
