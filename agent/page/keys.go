package page

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"
)

// The bits of Chromium's modifiers.
const (
	alt = 1 << iota
	control
	meta
	shift
)

const mostChords = 50

type key struct {
	name, code string
	number     int
	text       string
	modifier   int
}

// Chord is a key with the modifiers that are held for it.
type Chord []key

var namedKeys = func() map[string]key {
	keys := map[string]key{
		"enter": {"Enter", "Enter", 13, "\r", 0}, "space": {" ", "Space", 32, " ", 0},
		"alt": {"Alt", "AltLeft", 18, "", alt}, "control": {"Control", "ControlLeft", 17, "", control},
		"meta": {"Meta", "MetaLeft", 91, "", meta}, "shift": {"Shift", "ShiftLeft", 16, "", shift},
	}
	numbers := map[string]int{
		"Backspace": 8, "Tab": 9, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37,
		"ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Insert": 45, "Delete": 46, "ContextMenu": 93,
	}
	for n := 1; n <= 12; n++ {
		numbers["F"+strconv.Itoa(n)] = 111 + n
	}
	for name, number := range numbers {
		keys[strings.ToLower(name)] = key{name: name, code: name, number: number}
	}
	for alias, name := range map[string]string{
		"return": "enter", "esc": "escape", "del": "delete", "ctrl": "control", "controlormeta": "control", "cmd": "meta",
		"command": "meta", "option": "alt", "left": "arrowleft", "up": "arrowup", "right": "arrowright", "down": "arrowdown",
	} {
		keys[alias] = keys[name]
	}
	return keys
}()

// keyFor gives the key that types a letter: its place on a US keyboard, if it has one.
func keyFor(letter rune) key {
	k := key{name: string(letter), text: string(letter)}
	if at := strings.IndexRune("+*", letter); at >= 0 {
		letter = rune("=8"[at]) // rod would take the number pad's
	}
	if ' ' <= letter && letter <= '~' {
		info := input.Key(letter).Info()
		k.code, k.number = info.Code, info.KeyCode
	}
	return k
}

// ParseKeys reads chords such as "Control+a Delete".
func ParseKeys(text string) ([]Chord, error) {
	if text == " " {
		text = "Space"
	}
	words := strings.Fields(strings.ReplaceAll(text, " + ", "+"))
	if len(words) == 0 || len(words) > mostChords {
		return nil, fmt.Errorf("give from 1 to %d keys, such as Enter or Control+a", mostChords)
	}
	chords := make([]Chord, len(words))
	for i, word := range words {
		for rest := word; rest != ""; {
			_, first := utf8.DecodeRuneInString(rest) // which may itself be a plus
			name, after, _ := strings.Cut(rest[first:], "+")
			name, rest = rest[:first]+name, after
			k, named := namedKeys[strings.ToLower(name)]
			if letter, size := utf8.DecodeRuneInString(name); !named && size == len(name) && unicode.IsPrint(letter) {
				k = keyFor(letter)
			} else if !named {
				return nil, fmt.Errorf("there is no key %.30q; keys are like Enter, Tab, Escape, ArrowDown, a or Control+a, and type enters text", name)
			}
			if rest != "" && k.modifier == 0 {
				return nil, errors.New("only Control, Shift, Alt and Meta can come before a +")
			}
			chords[i] = append(chords[i], k)
		}
	}
	return chords, nil
}

// Names gives the keys as the DOM names them: Control, Enter, a.
func (c Chord) Names() (names []string) {
	for _, k := range c {
		names = append(names, k.name)
	}
	return names
}

// Pastes reports whether a chord would read the system's clipboard.
func (c Chord) Pastes() bool {
	last, held := c[len(c)-1], c.modifiers()
	return last.code == "KeyV" && held&(control|meta) != 0 || last.code == "Insert" && held&shift != 0
}

func (c Chord) modifiers() (held int) {
	for _, k := range c {
		held |= k.modifier
	}
	return held
}

// Keys presses chords wherever the keyboard's focus is, if permit allows the frame that has it.
func (p *Page) Keys(ctx context.Context, chords []Chord, permit func(url string) error) error {
	for _, chord := range chords {
		d, err := p.focusedDocument(ctx)
		if err == nil {
			err = permit(d.address())
		}
		if err != nil && chord[len(chord)-1].name != "Tab" { // which is the way out of a frame
			return err
		}
		if err == nil && !chord.leavesValue() {
			if err = p.spareFilled(ctx, d, ""); err == nil {
				err = p.sparePassword(ctx, d, "")
			}
			if err != nil {
				return err
			}
		}
		if err := p.chord(ctx, chord); err != nil {
			return err
		}
		if chord[len(chord)-1].name == "Tab" && p.top != nil {
			_ = p.top.call(ctx, "focusLanded", nil) // the next look at the focus would fail too
		}
	}
	return nil
}

func (p *Page) focusedDocument(ctx context.Context) (d *document, err error) {
	err = p.inTop(ctx, func(top *document) error {
		for d = top; ; {
			var frame string
			if err := errors.Join(p.learnSecrets(ctx, d), d.call(ctx, "focusedFrame", &frame)); err != nil || frame == "" || d.Type == pdfType {
				return err
			}
			inner, err := p.inner(ctx, d, frame)
			if errors.Is(err, errNoFrame) {
				return nil
			} else if err != nil {
				return errors.New("the keyboard's focus is in a frame that cannot be used: " + err.Error())
			}
			d = inner
		}
	})
	return d, err
}

func (p *Page) strike(ctx context.Context, keys string) error {
	chords, err := ParseKeys(keys)
	for _, chord := range chords {
		err = errors.Join(err, p.chord(ctx, chord))
	}
	return err
}

func (p *Page) chord(ctx context.Context, chord Chord) error {
	events, held := make([]proto.InputDispatchKeyEvent, 2*len(chord)), 0
	for i, k := range chord {
		if k.modifier == 0 && len(k.name) == 1 && held != 0 {
			// Control+A means the key, and not a capital.
			if k.name = strings.ToLower(k.name); held&shift != 0 {
				k.name = strings.ToUpper(k.name)
			}
			k.text = k.name
		}
		up := proto.InputDispatchKeyEvent{Type: proto.InputDispatchKeyEventTypeKeyUp, Key: k.name, Code: k.code, WindowsVirtualKeyCode: k.number, Modifiers: held}
		held |= k.modifier
		down := up
		down.Type, down.Modifiers = proto.InputDispatchKeyEventTypeRawKeyDown, held
		if k.text != "" && held&^shift == 0 {
			down.Type, down.Text = proto.InputDispatchKeyEventTypeKeyDown, k.text
		}
		events[i], events[len(events)-1-i] = down, up
	}
	for _, event := range events {
		if err := p.input(ctx, event); err != nil {
			return err
		}
	}
	return nil
}
