package main

import (
	"context"
	"fmt"
	"os"
	"strings"

	"alcove/agent/transcript"
	"alcove/shell/api"
	"alcove/shell/control"
)

// showProgress prints a thread's steps until its turn ends. The wait that follows reports a failure.
func showProgress(ctx context.Context, client *control.Client, thread string) {
	for known := (api.Progress{Thread: thread}); !known.Ended; {
		var news api.Progress
		if client.Call(ctx, "thread.follow", known, &news) != nil {
			return
		}
		for _, item := range news.Items {
			if line := progressLine(item); line != "" {
				fmt.Fprintln(os.Stderr, "·", strings.Join(strings.Fields(plain(line)), " "))
			}
		}
		if news.Asks != "" && news.Asks != known.Asks {
			fmt.Fprintln(os.Stderr, "· Waiting for an answer in Alcove's window:", plain(news.Asks))
		}
		known, known.Items = news, nil
	}
}

func progressLine(item transcript.Item) string {
	switch {
	case item.Kind == transcript.User, item.Kind == transcript.Notice && item.Outcome == transcript.Errored: // that is the command's error
		return ""
	case item.Kind == transcript.Tool && item.Outcome != transcript.Succeeded:
		return fmt.Sprintf("%s: %s. %s", item.Text, item.Outcome, item.Detail)
	}
	return item.Text
}
