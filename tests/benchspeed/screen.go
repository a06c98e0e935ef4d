package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/jezek/xgb"
	xp "github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"
)

type size struct{ Width, Height int }

var screenSize = size{1600, 1000}

// keycodes are those of Xvfb's own keyboard.
var keycodes = map[string]byte{"ctrl": 37, "alt": 64, "escape": 9, "0": 19, "1": 10, "2": 11, "3": 12, "a": 38, "k": 45, "t": 28, "x": 53}

// screen is an X server with a window manager, and the person's hands and eyes.
type screen struct {
	display  string
	programs []*exec.Cmd
	x        *xgb.Conn
	root     xp.Window
}

func (b *bench) openScreen() (_ *screen, err error) {
	xgb.Logger.SetOutput(io.Discard) // it remarks on a missing .Xauthority
	s := &screen{}
	defer func() {
		if err != nil {
			s.close()
		}
	}()
	number, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer number.Close()
	server := exec.Command("Xvfb", "-displayfd", "3", "-nolisten", "tcp", "-noreset", "-screen", "0", fmt.Sprintf("%dx%dx24", screenSize.Width, screenSize.Height))
	server.ExtraFiles = []*os.File{theirs}
	if err := errors.Join(s.start(server), theirs.Close()); err != nil {
		return nil, err
	}
	line, err := bufio.NewReader(number).ReadString('\n')
	if err != nil {
		return nil, fmt.Errorf("start Xvfb: %w", err)
	}
	s.display = ":" + strings.TrimSpace(line)
	if s.x, err = xgb.NewConnDisplay(s.display); err != nil {
		return nil, err
	}
	s.root = xp.Setup(s.x).DefaultScreen(s.x).Root
	manager := exec.Command("openbox")
	manager.Env = []string{"HOME=" + b.dir, "DISPLAY=" + s.display}
	if err := errors.Join(xtest.Init(s.x), s.start(manager)); err != nil {
		return nil, err
	}
	// The pointer rests in a corner, where it hovers over nothing.
	xp.WarpPointer(s.x, 0, s.root, 0, 0, 0, 0, 0, 0)
	_, err = b.until("openbox runs", 10*time.Millisecond, func() (bool, error) {
		attributes, err := xp.GetWindowAttributes(s.x, s.root).Reply()
		return err == nil && attributes.AllEventMasks&xp.EventMaskSubstructureRedirect != 0, err
	})
	return s, err
}

func (s *screen) start(program *exec.Cmd) error {
	err := program.Start()
	if err == nil {
		s.programs = append(s.programs, program)
	}
	return err
}

func (s *screen) pids() (pids []int) {
	for _, program := range s.programs {
		pids = append(pids, program.Process.Pid)
	}
	return pids
}

func (s *screen) close() {
	if s.x != nil {
		s.x.Close()
	}
	for _, program := range slices.Backward(s.programs) {
		_ = program.Process.Signal(syscall.SIGTERM)
		_ = program.Wait()
	}
}

// press takes chords such as ctrl+t.
func (s *screen) press(chords ...string) error {
	for _, chord := range chords {
		keys := strings.Split(chord, "+")
		for _, key := range keys {
			xtest.FakeInput(s.x, xp.KeyPress, keycodes[key], 0, 0, 0, 0, 0)
		}
		for _, key := range slices.Backward(keys) {
			xtest.FakeInput(s.x, xp.KeyRelease, keycodes[key], 0, 0, 0, 0, 0)
		}
	}
	_, err := xp.GetInputFocus(s.x).Reply()
	return err
}

// shows says whether the middle of the screen has a page's colour.
func (s *screen) shows(c colour) (bool, error) {
	pixel, err := xp.GetImage(s.x, xp.ImageFormatZPixmap, xp.Drawable(s.root), int16(screenSize.Width/2), int16(screenSize.Height/2), 1, 1, 0xffffff).Reply()
	return err == nil && colour(binary.LittleEndian.Uint32(pixel.Data)&0xffffff) == c, err
}

// hasSelection says whether any program has selected text.
func (s *screen) hasSelection() (bool, error) {
	reply, err := xp.GetSelectionOwner(s.x, xp.AtomPrimary).Reply()
	return err == nil && reply.Owner != 0, err
}
