// Package settings reads the file in which the person sets Alcove's options.
package settings

import (
	"bytes"
	_ "embed"
	"errors"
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

// Settings mirrors the file.
type Settings struct {
	Agent struct {
		Model string `toml:"model"`
	} `toml:"agent"`
}

// Create writes a commented file at path, unless there is one.
func Create(path string) error {
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, template, 0o600)
}

// Read gives the settings at path, with defaults for those that it leaves out. An unknown
// setting is an error: a misspelt model would otherwise be replaced without a word.
func Read(path string) (Settings, error) {
	var s Settings
	s.Agent.Model = agent.DefaultModel
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return s, nil
	} else if err != nil {
		return s, err
	}
	content = bytes.TrimPrefix(content, []byte("\ufeff"))
	if err := toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(&s); err != nil {
		return s, explain(path, err)
	}
	if s.Agent.Model = strings.TrimSpace(s.Agent.Model); s.Agent.Model == "" {
		return s, problem.New("%s: agent.model is empty", path).WithHint("name a model, or remove that line")
	}
	return s, nil
}

func explain(path string, err error) error {
	const hint = "correct that line; Alcove leaves the file as it is"
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return problem.New("%s, line %d: there is no setting %q", path, line, strings.Join(unknown.Errors[0].Key(), ".")).WithHint(hint)
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		return problem.New("%s, line %d: %s", path, line, strings.TrimPrefix(syntax.Error(), "toml: ")).WithHint(hint)
	}
	return problem.New("%s: %v", path, err)
}
