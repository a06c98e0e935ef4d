package main

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"alcove/shell/api"
	"alcove/spaces/sites"
)

func siteRows(site sites.Site) [][]string {
	rows := [][]string{{"origin", site.Origin}}
	if c := site.Connection; c != nil && c.Secure {
		rows = append(rows, []string{"connection", c.Protocol + ", certified by " + c.Issuer + " until " + c.Expires.Format(time.DateOnly)})
	} else if c != nil {
		rows = append(rows, []string{"connection", "not secure " + c.Fault})
	}
	rows = append(rows, []string{"storage", fmt.Sprint(site.Storage, " bytes")})
	for _, p := range site.Permissions {
		rows = append(rows, []string{p.Name, p.Setting})
	}
	for _, cookie := range site.Cookies {
		rows = append(rows, []string{"cookie", cookie.Name + " (" + cookie.Domain + ")"})
	}
	return rows
}

func (c *cli) siteCommand() *cobra.Command {
	var space api.SpaceRef
	verb := func(name, short string) *cobra.Command {
		return leaf(name+" ORIGIN", short, 1, func(ctx context.Context, args []string) error {
			var site sites.Site
			if err := c.call(ctx, "site."+name, api.SiteRef{SpaceRef: space, Origin: args[0]}, &site); err != nil {
				return err
			}
			return c.show(site, func() { printRows(siteRows(site), func(row []string) []string { return row }) })
		})
	}
	return group("site", "Show or remove what a site keeps in a Space", inOneSpace(&space,
		verb("show", "Show its connection, cookies, storage and permissions"),
		verb("clear", "Remove its cookies and storage"),
		verb("forget", "Remove those, and its history and permissions"),
	)...)
}
