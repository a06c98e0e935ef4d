package shell

import (
	"errors"
	"strings"
	"testing"
	"time"

	"go.uber.org/goleak"

	"alcove/shell/api"
	"alcove/shell/control"
	"alcove/shell/home"
	"alcove/tests/rig"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func start(t *testing.T, linger time.Duration) (*App, *control.Client) {
	t.Setenv("ALCOVE_CHROMIUM", rig.Chromium(t))
	dir := rig.Folder(t)
	a, err := Start(t.Context(), Config{Home: home.Home{Data: dir, Config: dir}, Headless: true, Linger: linger, Log: t.Output()})
	rig.Check(t, err)
	t.Cleanup(a.Wait)
	client, err := control.Dial(a.config.Home.Socket())
	rig.Check(t, err)
	t.Cleanup(client.Close)
	return a, client
}

func TestAnInstanceThatACommandStartedEndsOnlyWhenNothingNeedsIt(t *testing.T) {
	a, client := start(t, time.Second)
	var secret api.Space
	rig.Check(t, client.Call(t.Context(), "tab.open", api.OpenTab{URL: "about:blank"}, nil))
	if a.idle() {
		t.Error("idle with a client")
	}
	rig.Check(t, client.Call(t.Context(), "space.new", api.NewSpace{Name: "Secret", Private: true}, &secret))
	client.Close()
	rig.Becomes(t, "clients", 0, a.control.Clients)
	if a.idle() {
		t.Error("idle with a Private Space")
	}
	_, err := a.deleteSpace(t.Context(), api.SpaceRef{Space: secret.ID})
	rig.Check(t, err)
	rig.Until(t, "it ends", a.Quitting)
}

func TestOnlyTheWindowSpeaksForThePerson(t *testing.T) {
	a, client := start(t, 0)
	for _, command := range []string{"approval.answer", "agent.send", "agent.mode"} {
		if err := client.Call(t.Context(), command, api.None{}, nil); err == nil || !strings.Contains(err.Error(), "only in Alcove's window") {
			t.Errorf("%s over the control socket: %v", command, err)
		}
	}
	if _, err := Start(t.Context(), a.config); !errors.Is(err, home.ErrInUse) {
		t.Errorf("a second instance: %v", err)
	}
}

func TestNoNameOrKeyIsInTheTableTwice(t *testing.T) {
	seen := map[string]bool{}
	for _, command := range commands() {
		for _, word := range append(append(keys{command.Name}, command.Keys...), command.PoliteKeys...) {
			if seen[word] {
				t.Errorf("%s is there twice", word)
			}
			seen[word] = true
		}
	}
}
