package tools_test

import (
	"log"
	"os"
	"testing"

	"github.com/adrg/xdg"

	"alcove/tests/rig"
)

// TestMain sets the environment once, so that the tests, which mostly wait, can run side by side.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "alcove-test-")
	if err != nil {
		log.Fatal(err)
	}
	browser, err := rig.WrapChromium(home)
	if err != nil {
		log.Fatal(err)
	}
	for name, value := range map[string]string{"ALCOVE_CHROMIUM": browser, "HOME": home, "XDG_CONFIG_HOME": "", "XDG_DOWNLOAD_DIR": ""} {
		_ = os.Setenv(name, value)
	}
	xdg.Reload()
	code := m.Run()
	_ = os.RemoveAll(home)
	os.Exit(code)
}
