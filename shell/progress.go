package shell

import (
	"context"
	"slices"

	"alcove/agent/transcript"
	"alcove/shell/api"
)

// followThread returns once a thread has news for a caller who knows this much, or has ended.
func (a *App) followThread(ctx context.Context, known api.Progress) (news api.Progress, err error) {
	following, stop := context.WithCancel(ctx)
	defer stop()
	a.stale.keepDrawn(following, func() {
		var thread transcript.Thread
		if thread, err = a.peekThread(known.Thread); err == nil {
			news = a.progressOf(thread, known.Told)
		}
		if err != nil || news.Ended || news.Told != known.Told || news.Asks != known.Asks {
			stop()
		}
	})
	if ctx.Err() != nil {
		return news, ctx.Err()
	}
	return news, err
}

// progressOf leaves out earlier turns, a step under way, and the last message, which may be the answer.
func (a *App) progressOf(thread transcript.Thread, told int) api.Progress {
	news := api.Progress{Thread: thread.ID, Told: min(max(0, told), len(thread.Items)), Ended: thread.State != transcript.Running}
	for i, item := range thread.Items {
		if told <= 0 && item.Kind == transcript.User {
			news.Told = i + 1
		}
	}
	for _, item := range thread.Items[news.Told:] {
		if item.Outcome == transcript.Pending && !news.Ended || item.Kind == transcript.Assistant && news.Told == len(thread.Items)-1 {
			break
		}
		news.Items, news.Told = append(news.Items, item), news.Told+1
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if i := slices.IndexFunc(a.questions, func(q *question) bool { return q.Agent == thread.ID }); i >= 0 {
		news.Asks = a.questions[i].Title
	}
	return news
}
