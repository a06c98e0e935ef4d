package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"alcove/agent/lean"
	"alcove/problem"
	"alcove/whole"
)

// shortenRemembering shortens text against the results in a file, and adds it to them. With an error it gives text as it was.
func shortenRemembering(path, text string) (string, error) {
	path, err := wholePath(path)
	if err != nil {
		return text, err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return text, notAMemory(path)
	}
	// A harness runs the hooks of parallel calls together. The lock is a file of its own, since the memory is replaced.
	lock := flock.New(path + ".lock")
	if _, err := os.Stat(lock.Path()); err != nil { // none is to be made beside a stranger's file
		if _, err := readMemory(path); err != nil {
			return text, err
		}
	}
	if err := lock.Lock(); err != nil {
		return text, problem.Bad("cannot open the memory: %v", err)
	}
	defer lock.Close()
	memory, err := readMemory(path)
	if err != nil {
		return text, err
	}
	before := memory.Count
	short := memory.Shorten(text)
	if memory.Count == before {
		return short, nil
	}
	data, err := json.Marshal(memory)
	if err == nil {
		err = whole.WriteFile(path, data, 0o600)
	}
	if err != nil {
		return text, fmt.Errorf("cannot save the memory: %w", err)
	}
	return short, nil
}

func readMemory(path string) (memory lean.Memory, err error) {
	data, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return memory, problem.Bad("cannot open the memory: %v", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&memory); err != io.EOF && (err != nil || memory.Count == 0) {
		return memory, notAMemory(path)
	}
	return memory, nil
}

func notAMemory(path string) error {
	return problem.Bad("%s is not a memory of `alcove compress`", path).WithHint("name a new file, or delete this one")
}
