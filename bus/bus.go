// Package bus finds the desktop's D-Bus.
package bus

import (
	"os"
	"path/filepath"
	"strconv"
)

// HasSession says whether there is a session bus to connect to. Without this check, godbus would start one.
func HasSession() bool {
	if address := os.Getenv("DBUS_SESSION_BUS_ADDRESS"); address != "" {
		return address != "autolaunch:" && address != "disabled:"
	}
	_, err := os.Stat(filepath.Join("/run/user", strconv.Itoa(os.Getuid()), "bus"))
	return err == nil
}
