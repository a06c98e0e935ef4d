package home

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/adrg/xdg"

	"alcove/whole"
)

// mark tells Alcove's entry from one that the person has written.
const mark = "Runs Alcove's Goals"

// StartAtLogin adds or removes the desktop's autostart entry, which starts an instance with no window.
func (h Home) StartAtLogin(wanted bool) error {
	program, unknown := os.Executable()
	path, entry := h.loginEntry(program)
	written, _ := os.ReadFile(path)
	ours := strings.Contains(string(written), mark)
	if len(written) > 0 && !ours && wanted {
		return fmt.Errorf("%s is an entry of your own; move it away, or set start_at_login to false", path)
	}
	if !wanted {
		if !ours {
			return nil
		} else if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if unknown != nil || string(written) == entry {
		return unknown
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return whole.WriteFile(path, []byte(entry), 0o600)
}

func (h Home) loginEntry(program string) (path, entry string) {
	name, home := "alcove", ""
	if os.Getenv(variable) != "" {
		name, home = fmt.Sprintf("alcove-%.4x", sha256.Sum256([]byte(h.Data))), h.Data
	}
	switch runtime.GOOS {
	case "darwin":
		return filepath.Join(xdg.Home, "Library", "LaunchAgents", name+".plist"), launchAgent(name, program, home)
	case "windows":
		startup := filepath.Join(cmp.Or(os.Getenv("APPDATA"), xdg.ConfigHome), "Microsoft", "Windows", "Start Menu", "Programs", "Startup")
		return filepath.Join(startup, name+".cmd"), startupScript(program, home)
	}
	return filepath.Join(xdg.ConfigHome, "autostart", name+".desktop"), desktopEntry(program, home)
}

func desktopEntry(program, home string) string {
	// Once for the Exec line, and again for the entry's strings.
	quoting := strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)
	environment := ""
	if home != "" {
		environment = `env "` + quoting.Replace(variable+"="+home) + `" `
	}
	return "[Desktop Entry]\nType=Application\nName=Alcove\nComment=" + mark + "\nExec=" + environment + `"` + quoting.Replace(program) + "\" goal list\n"
}

func launchAgent(label, program, home string) string {
	return fmt.Sprintf(`<?xml version="1.0" encoding="UTF-8"?>
<!-- %s -->
<plist version="1.0"><dict>
<key>Label</key><string>%s</string>
<key>ProgramArguments</key><array><string>%s</string><string>goal</string><string>list</string></array>
<key>EnvironmentVariables</key><dict><key>%s</key><string>%s</string></dict>
<key>RunAtLoad</key><true/>
</dict></plist>
`, mark, label, html.EscapeString(program), variable, html.EscapeString(home))
}

// startupScript need not escape quotes, which no path on Windows has.
func startupScript(program, home string) string {
	quoting := strings.NewReplacer("%", "%%")
	return fmt.Sprintf("@rem %s\r\n@chcp 65001 >nul\r\n@set \"%s=%s\"\r\n@\"%s\" goal list\r\n", mark, variable, quoting.Replace(home), quoting.Replace(program))
}
