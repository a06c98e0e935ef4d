package beside

import (
	"runtime"
	"strings"

	"github.com/go-rod/rod/lib/proto"
)

// keyCode is a key as DevTools names it on every system, and as a Mac does.
type keyCode struct{ virtual, mac int }

// keyCodes has the keys of Chromium's own shortcuts for a page.
var keyCodes = map[string]keyCode{
	"A": {'A', 0x00}, "F": {'F', 0x03}, "G": {'G', 0x05}, "I": {'I', 0x22}, "J": {'J', 0x26}, "O": {'O', 0x1f}, "P": {'P', 0x23},
	"S": {'S', 0x01}, "U": {'U', 0x20}, "0": {'0', 0x1d}, "=": {0xbb, 0x18}, "-": {0xbd, 0x1b}, "F3": {0x72, 0x63}, "F12": {0x7b, 0x6f},
}

// keyEvent has a native code, without which Chromium gives a key to the page alone.
func keyEvent(chord string) proto.InputDispatchKeyEvent {
	const alt, ctrl, command, shift = 1, 2, 4, 8
	parts := strings.Split(chord, "+")
	name := parts[len(parts)-1]
	code, modifiers := keyCodes[name], map[string]int{"Alt": alt, "Ctrl": ctrl, "Shift": shift}
	event := proto.InputDispatchKeyEvent{Key: name, WindowsVirtualKeyCode: code.virtual, NativeVirtualKeyCode: code.virtual}
	if len(name) == 1 {
		event.Key = strings.ToLower(name)
	}
	if runtime.GOOS == "darwin" {
		event.NativeVirtualKeyCode, modifiers["Ctrl"] = code.mac, command
	}
	for _, held := range parts[:len(parts)-1] {
		event.Modifiers |= modifiers[held]
	}
	return event
}
