// Package settings reads the file in which the person sets Alcove's options.
package settings

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"alcove/agent"
	"alcove/problem"
)

//go:embed settings.toml
var template []byte

var bom = []byte("\ufeff")

// Settings mirrors the file.
type Settings struct {
	Appearance struct {
		Theme string `toml:"theme"`
	} `toml:"appearance"`
	Search struct {
		Engine string `toml:"engine"`
	} `toml:"search"`
	Keywords map[string]string `toml:"keywords"`
	Tabs     struct {
		HibernateAfterMinutes int `toml:"hibernate_after_minutes"`
	} `toml:"tabs"`
	Links struct {
		OpenIn string `toml:"open_in"`
	} `toml:"links"`
	Vault struct {
		LockAfterMinutes      int  `toml:"lock_after_minutes"`
		ClearClipboardSeconds int  `toml:"clear_clipboard_seconds"`
		OfferToSave           bool `toml:"offer_to_save"`
	} `toml:"vault"`
	Keys  map[string][]string `toml:"keys"` // by command
	Agent struct {
		Model        string `toml:"model"`
		StartAtLogin bool   `toml:"start_at_login"`
		UseAPIKey    bool   `toml:"use_api_key"`

		Headless       bool   `toml:"headless"`
		WindowSize     string `toml:"window_size"`
		TimeoutSeconds int    `toml:"timeout_seconds"`
	} `toml:"agent"`
	Desktop struct {
		Enabled bool `toml:"enabled"`
	} `toml:"desktop"`
}

// Defaults are the settings of an empty file.
func Defaults() (s Settings) {
	s.Appearance.Theme, s.Search.Engine, s.Links.OpenIn = "dark", "google", "active"
	s.Tabs.HibernateAfterMinutes, s.Agent.Model = 30, agent.DefaultModel
	s.Agent.WindowSize, s.Agent.TimeoutSeconds = "600x420", 900
	s.Vault.LockAfterMinutes, s.Vault.ClearClipboardSeconds, s.Vault.OfferToSave = 30, 30, true
	return s
}

// Create writes a commented file at path, unless there is one.
func Create(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if err := os.WriteFile(path, template, 0o600); err != nil {
		_ = os.Remove(path) // or what a full disk has left of it would stay
		return err
	}
	return nil
}

// Read gives the settings at path, with defaults for those that it leaves out. An unknown
// setting is an error: a misspelt model would otherwise be replaced without a word.
func Read(path string) (Settings, error) { return ReadFor(path, nil) }

// ReadFor is Read for an Alcove in which only these commands can be given keys.
func ReadFor(path string, commands []string) (Settings, error) {
	content, err := readFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Defaults(), err
	}
	return parse(path, content, commands)
}

const largestFile = 1 << 20

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, largestFile+1))
	if len(content) > largestFile {
		return nil, problem.New("%s is over the limit of 1 MB", path).WithHint("shorten it, or delete it to have the defaults")
	}
	return content, err
}

func decode(content []byte) (Settings, error) {
	s := Defaults()
	err := toml.NewDecoder(bytes.NewReader(bytes.TrimPrefix(content, bom))).DisallowUnknownFields().Decode(&s)
	return s, err
}

const hint = "correct that line; Alcove leaves the file as it is"

func parse(path string, content []byte, commands []string) (Settings, error) {
	s, err := decode(content)
	if err != nil {
		return s, explain(path, content, err)
	}
	if fault := s.tidy(commands); fault != nil {
		return s, fault.in(path, content, 0)
	}
	return s, nil
}

// in names the fault's file and line. otherwise is the line, if known, of one that locate does not find.
func (f *fault) in(path string, content []byte, otherwise int) error {
	at := locate(strings.Split(strings.ReplaceAll(string(content), "\r", ""), "\n"), f.section, f.name)
	if line := cmp.Or(at.first+1, otherwise); line > 0 {
		path += fmt.Sprint(", line ", line)
	}
	return problem.New("%s: %v", path, f).WithHint(hint)
}

func explain(path string, content []byte, err error) error {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return problem.New("%s, line %d: there is no setting %q", path, line, strings.Join(unknown.Errors[0].Key(), ".")).WithHint(hint)
	}
	line := 0
	syntax, placed := errors.AsType[*toml.DecodeError](err)
	if placed {
		line, _ = syntax.Position()
	}
	if fault := mistyped(content); fault != nil {
		return fault.in(path, content, line)
	}
	if placed {
		return problem.New("%s, line %d: %s", path, line, strings.TrimPrefix(syntax.Error(), "toml: ")).WithHint(hint)
	}
	return problem.New("%s: %v", path, err)
}
