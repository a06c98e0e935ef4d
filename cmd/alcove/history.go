package main

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"alcove/shell/api"
	"alcove/spaces/history"
)

func historyRow(e history.Entry) []string {
	return []string{e.Visited.Local().Format("2006-01-02 15:04"), e.Title, e.URL}
}

func (c *cli) historyCommand() *cobra.Command {
	var space api.SpaceRef
	var limit int
	search := searching("search", "List visited pages, or those that have every word, the latest first", func(ctx context.Context, text string) error {
		return showAll(ctx, c, "history.search", api.Search{SpaceRef: space, Text: text, Limit: limit}, historyRow)
	})
	search.Flags().IntVar(&limit, "limit", 0, "list at most this many (default: all)")

	var forget api.Forget
	remove := leaf("delete", "Erase visits by address, site or time", 0, func(ctx context.Context, _ []string) error {
		forget.SpaceRef = space
		return showOne(ctx, c, "history.delete", forget, func(f api.Forgotten) []string { return []string{fmt.Sprint("Pages with visits erased: ", f.Pages)} })
	})
	for name, into := range map[string]*string{"url": &forget.URL, "site": &forget.Site} {
		remove.Flags().Func(name, "only this `"+name+"`", func(value string) error {
			if *into = value; value == "" {
				return errors.New("it is empty")
			}
			return nil
		})
	}
	for name, into := range map[string]**time.Time{"since": &forget.Since, "until": &forget.Until} {
		remove.Flags().Func(name, "only visits "+name+" this `time`: 2031-03-14, RFC 3339, or 2h, 7d or 4w for that long ago", func(value string) error {
			at, err := moment(value)
			*into = &at
			return err
		})
	}
	remove.Flags().BoolVar(&forget.All, "all", false, "the whole history")
	remove.MarkFlagsOneRequired("url", "site", "since", "until", "all")
	for _, other := range []string{"url", "site", "since", "until"} {
		remove.MarkFlagsMutuallyExclusive("all", other)
	}
	return group("history", "Search and erase the history", inOneSpace(&space, search, remove)...)
}

// daysOrWeeks are the units that time.ParseDuration lacks.
var daysOrWeeks = regexp.MustCompile(`[\d.]+[dw]`)

func inHours(span string) string {
	count, err := strconv.ParseFloat(span[:len(span)-1], 64)
	if err != nil {
		return span
	}
	if strings.HasSuffix(span, "w") {
		count *= 7
	}
	return fmt.Sprintf("%fh", count*24)
}

func moment(text string) (time.Time, error) {
	if ago, err := time.ParseDuration(daysOrWeeks.ReplaceAllStringFunc(text, inHours)); err == nil && ago >= 0 {
		return time.Now().Add(-ago), nil
	}
	for _, layout := range []string{time.DateOnly, time.RFC3339} {
		if at, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return at, nil
		}
	}
	return time.Time{}, errors.New("write it as 2031-03-14, 2031-03-14T09:30:00Z, 2h or 7d")
}
