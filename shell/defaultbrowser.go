package shell

import (
	"context"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/shell/launcher"
)

func (a *App) becomeDefaultBrowser(ctx context.Context, _ api.None) error {
	if err := launcher.MakeDefault(ctx); err != nil {
		return err
	}
	a.report(problem.New("Alcove is now the default browser").WithHint("the settings say in which Space a link from another program opens"))
	return nil
}
