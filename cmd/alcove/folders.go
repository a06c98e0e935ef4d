package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/spf13/cobra"

	"alcove/problem"
	"alcove/shell/api"
)

func outFlag(command *cobra.Command, into *string) {
	command.Flags().Func("out", "save and download into this `folder`, which is made if need be", func(value string) error {
		if value == "" {
			return errors.New("it must name a folder")
		}
		*into = value
		return nil
	})
}

// agentFolders gives an agent out to write in, and the current folder to upload from.
func agentFolders(out string) (folders api.Folders, err error) {
	folders.Uploads, _ = os.Getwd() // a folder that has been removed holds nothing to upload
	if out == "" {
		return folders, nil
	}
	if folders.Out, err = wholePath(out); err == nil {
		err = prepareFolder(folders.Out)
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	if err != nil {
		return folders, problem.Bad("cannot save into %s: %v", out, err).WithHint("give --out a folder that you can write to")
	}
	return folders, nil
}

// prepareFolder writes a file, as permissions say nothing of a read-only disk.
func prepareFolder(path string) error {
	if err := os.MkdirAll(path, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(path, ".alcove-")
	if err != nil {
		return err
	}
	return errors.Join(probe.Close(), os.Remove(probe.Name()))
}
