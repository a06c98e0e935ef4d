// Command generate writes the files that follow from the command table: the chrome's TypeScript
// types and the command reference. With -check it only says whether they are up to date.
package main

import (
	"flag"
	"fmt"
	"os"

	"alcove/shell"
)

func main() {
	check := flag.Bool("check", false, "fail if a file is out of date, and write nothing")
	flag.Parse()
	if err := generate(*check); err != nil {
		fmt.Fprintln(os.Stderr, "generate:", err)
		os.Exit(1)
	}
}

func generate(check bool) error {
	commands := shell.Commands()
	for _, c := range commands {
		if c.Help == "" {
			return fmt.Errorf("command %s has no help", c.Name)
		}
	}
	for path, content := range map[string]string{"ui/src/api.gen.ts": typeScript(commands), "docs/commands.md": reference(commands)} {
		if old, _ := os.ReadFile(path); string(old) == content {
			continue
		}
		if check {
			return fmt.Errorf("%s is out of date; run `make generate`", path)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
