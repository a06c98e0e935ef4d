// Package x11 connects to the X server and reads its windows' properties.
package x11

import (
	"io"
	"log"
	"runtime"
	"slices"

	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"
)

// Native is false on the systems whose desktop is not X11, and needs no DISPLAY.
const Native = runtime.GOOS != "darwin" && runtime.GOOS != "windows"

// Blank is a property of the window that holds an empty clipboard for Alcove, after a secret.
const Blank = "_ALCOVE_BLANK"

func init() {
	xgb.Logger = log.New(io.Discard, "", 0) // it warns of every display that needs no authority
}

// Properties reads by name, for one goroutine at a time. A window that has gone has none.
type Properties struct {
	x     *xgb.Conn
	atoms map[string]xp.Atom
}

// Connect opens the display that DISPLAY names.
func Connect() (*xgb.Conn, Properties, error) {
	x, err := xgb.NewConn()
	return x, Properties{x, map[string]xp.Atom{}}, err
}

// Atom gives the server's number for a name.
func (p Properties) Atom(name string) xp.Atom {
	if p.atoms[name] == 0 {
		if reply, err := xp.InternAtom(p.x, false, uint16(len(name)), name).Reply(); err == nil {
			p.atoms[name] = reply.Atom
		}
	}
	return p.atoms[name]
}

// Bytes is nil for a property that is missing or empty.
func (p Properties) Bytes(w xp.Window, name string) []byte {
	const mostWords = 4096
	reply, err := xp.GetProperty(p.x, false, w, p.Atom(name), xp.GetPropertyTypeAny, 0, mostWords).Reply()
	if err != nil || len(reply.Value) == 0 {
		return nil
	}
	return reply.Value
}

// Words reads a property as numbers, atoms or windows.
func (p Properties) Words(w xp.Window, name string) (words []uint32) {
	for word := range slices.Chunk(p.Bytes(w, name), 4) {
		if len(word) == 4 {
			words = append(words, xgb.Get32(word))
		}
	}
	return words
}

// Lists says whether a property has one of the atoms.
func (p Properties) Lists(w xp.Window, name string, atoms ...string) bool {
	words := p.Words(w, name)
	return slices.ContainsFunc(atoms, func(atom string) bool { return slices.Contains(words, uint32(p.Atom(atom))) })
}

// Message is a client message about a window, of at most five words.
func (p Properties) Message(about xp.Window, kind string, words ...uint32) xp.ClientMessageEvent {
	data := make([]uint32, 5)
	copy(data, words)
	return xp.ClientMessageEvent{Format: 32, Window: about, Type: p.Atom(kind), Data: xp.ClientMessageDataUnionData32New(data)}
}
