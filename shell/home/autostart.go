package home

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/google/renameio/v2"
)

// quoting is the desktop entry's: once for its Exec line, and again for its strings.
var quoting = strings.NewReplacer(`\`, `\\\\`, `"`, `\\"`, "`", "\\\\`", `$`, `\\$`, `%`, `%%`, "\n", `\n`)

// StartAtLogin adds or removes the desktop's autostart entry, which starts an instance with no window.
func (h Home) StartAtLogin(wanted bool) error {
	name, environment := "alcove.desktop", ""
	if os.Getenv(variable) != "" {
		name = fmt.Sprintf("alcove-%.4x.desktop", sha256.Sum256([]byte(h.Data)))
		environment = `env "` + quoting.Replace(variable+"="+h.Data) + `" `
	}
	path := filepath.Join(xdg.ConfigHome, "autostart", name)
	written, _ := os.ReadFile(path)
	const mark = "Comment=Runs Alcove's Goals\n"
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
	program, err := os.Executable()
	entry := "[Desktop Entry]\nType=Application\nName=Alcove\n" + mark + "Exec=" + environment + `"` + quoting.Replace(program) + "\" goal list\n"
	if err != nil || string(written) == entry {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return renameio.WriteFile(path, []byte(entry), 0o600)
}
