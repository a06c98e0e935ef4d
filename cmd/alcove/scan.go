package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"alcove/agent/codex"
	"alcove/agent/harness"
	"alcove/spaces/chromium"
)

type scanned struct {
	Harnesses []harness.Found `json:"harnesses"`
	Browsers  []foundProgram  `json:"browsers"`
	Codex     *foundProgram   `json:"codex"`
	Problems  []string        `json:"problems"`
}

type foundProgram struct {
	Name string `json:"name"`
	Path string `json:"path"`
}

func (c *cli) scanCommand() *cobra.Command {
	return leaf("scan", "Find harnesses, browsers and Codex; it runs and writes nothing", 0, func(context.Context, []string) error {
		installer, err := harness.NewInstaller()
		if err != nil {
			return err
		}
		found := scanned{Harnesses: installer.Scan(), Browsers: []foundProgram{}, Problems: []string{}}
		for _, browser := range chromium.Installed() {
			found.Browsers = append(found.Browsers, foundProgram{cmp.Or(browser.Brand, "ALCOVE_CHROMIUM"), browser.Path})
		}
		if _, err := chromium.Find(chromium.Program{}); err != nil {
			found.Problems = append(found.Problems, withHint(err).Error())
		}
		if path, err := codex.Find(); err != nil {
			found.Problems = append(found.Problems, withHint(err).Error())
		} else {
			found.Codex = &foundProgram{"Codex", path}
		}
		return c.show(found, found.print)
	})
}

func (s scanned) print() {
	var rows [][]string
	for _, h := range s.Harnesses {
		var has []string
		for _, in := range h.Installs {
			has = append(has, fmt.Sprintf("has Alcove (%s: %s)", in.Scope, harness.Join(in.Capabilities)))
		}
		rows = append(rows, []string{"harness", h.Name, cmp.Or(h.Program, h.Folder, "not found"), strings.Join(has, ", ")})
	}
	for _, browser := range s.Browsers {
		rows = append(rows, []string{"browser", browser.Name, browser.Path})
	}
	if s.Codex != nil {
		rows = append(rows, []string{"for tasks", s.Codex.Name, s.Codex.Path})
	}
	printRows(rows, func(row []string) []string { return row })
	for _, problem := range s.Problems {
		fmt.Println("note:", plain(problem))
	}
}
