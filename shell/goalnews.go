package shell

import (
	"context"
	"time"

	"alcove/agent/goals"
	"alcove/shell/notify"
)

// newsLife is how long a click on a Goal's notification leads to it.
const newsLife = 12 * time.Hour

var goalNews = map[goals.State]string{
	goals.Waiting: "A Goal needs you", goals.Completed: "A Goal is met", goals.Exhausted: "A Goal has run out of budget", goals.Failed: "A Goal has failed",
}

// tellOfGoal quotes only the objective, since desktops keep their notifications, and of a Private Space's Goal nothing.
func (a *App) tellOfGoal(goal goals.Goal) {
	body := "In a Private Space."
	if space, err := a.spaces.Find(goal.SpaceID); err == nil && !space.Info().Private {
		letters := []rune(goal.Objective)
		if body = "In " + goal.Space + ": " + string(letters[:min(len(letters), 100)]); len(letters) > 100 {
			body += "…"
		}
	}
	a.spawn(func() {
		listening, stop := context.WithTimeout(a.life, newsLife)
		defer stop()
		outdated, outdate := context.WithCancel(context.Background())
		defer outdate()
		a.spawn(func() {
			a.stale.keepDrawn(listening, func() {
				if now, _ := a.agent.Goals().Get(goal.ID); now.State != goal.State && !a.Quitting() {
					outdate()
				}
			})
		})
		_ = notify.Leave(listening, outdated.Done(), goalNews[goal.State], body, func() { a.raiseGoal(goal) }) // the dock still shows it
	})
}

func (a *App) raiseGoal(goal goals.Goal) {
	if space, err := a.spaces.Find(goal.SpaceID); err == nil {
		a.activate(space)
	}
	if err := a.openWindow(a.life); err != nil {
		a.report(err)
	}
	a.viewGoal(goal.ID)
}
