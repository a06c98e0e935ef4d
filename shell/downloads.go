package shell

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/downloads"
)

func downloadCommands() table {
	return table{
		{Name: "download.show", Help: "Downloads", Listed: true, PoliteKeys: keys{"Ctrl+J"}, action: cues(api.DownloadList)},
		{Name: "download.list", Help: "List a Space's downloads, newest first", action: does((*App).listDownloads)},
		{Name: "download.cancel", Help: "Cancel a download", action: onDownload(cancelDownload)},
		{Name: "download.retry", Help: "Fetch a download again", action: onDownload(retryDownload)},
		{Name: "download.open", Help: "Open a downloaded file", WindowOnly: true, action: opensDownload(filepath.Clean)},
		{Name: "download.reveal", Help: "Open the folder of a downloaded file", WindowOnly: true, action: opensDownload(filepath.Dir)},
		{Name: "download.review", Help: "Pause, resume or keep downloads on Chromium's page", Listed: true, showsPage: true, action: opensPage("chrome://downloads/")},
		{Name: "download.forget", Help: "Take a download off the list", action: onDownload(forgetDownload)},
		{Name: "download.clear", Help: "Clear the list of downloads", Listed: true, action: acts((*App).clearDownloads)},
	}
}

func downloadViews(space *spaces.Space) []api.Download {
	views := []api.Download{}
	for _, d := range space.Downloads().All() {
		views = append(views, api.Download{
			ID: d.ID, Name: d.Name, URL: d.URL, Path: d.Path, State: string(d.State), Received: d.Received, Total: d.Total, Started: d.Started,
		})
	}
	return views
}

func (a *App) listDownloads(_ context.Context, ref api.SpaceRef) ([]api.Download, error) {
	space, err := a.space(ref)
	if err != nil {
		return nil, err
	}
	return downloadViews(space), nil
}

func (a *App) clearDownloads(ctx context.Context, ref api.SpaceRef) error {
	space, err := a.space(ref)
	if err != nil {
		return err
	}
	return space.ClearDownloads(ctx)
}

func (a *App) download(ref api.DownloadRef) (*spaces.Space, downloads.Download, error) {
	space, err := a.space(ref.SpaceRef)
	if err != nil {
		return nil, downloads.Download{}, err
	}
	d, err := space.Downloads().Find(ref.Download)
	return space, d, err
}

func onDownload(act func(context.Context, *spaces.Space, downloads.Download) error) action {
	return acts(func(a *App, ctx context.Context, ref api.DownloadRef) error {
		space, d, err := a.download(ref)
		if err != nil {
			return err
		}
		defer a.changed()
		return act(ctx, space, d)
	})
}

func cancelDownload(ctx context.Context, space *spaces.Space, d downloads.Download) error {
	return space.CancelDownload(ctx, d.ID)
}

func forgetDownload(ctx context.Context, space *spaces.Space, d downloads.Download) error {
	return space.ForgetDownload(ctx, d.ID)
}

func retryDownload(ctx context.Context, space *spaces.Space, d downloads.Download) error {
	if d.URL == "" {
		return problem.New("%s was made by its page", d.Name).WithHint("download it from that page again")
	}
	_, err := space.Open(ctx, spaces.Opening{URL: d.URL, Background: true})
	return err
}

// opensDownload hands the desktop the path that choose makes of a downloaded file's.
func opensDownload(choose func(path string) string) action {
	return acts(func(a *App, _ context.Context, ref api.DownloadRef) error {
		_, d, err := a.download(ref)
		if err != nil {
			return err
		}
		if d.Path == "" {
			return problem.New("%s has been moved or deleted", d.Name)
		}
		return a.handToDesktop(d.Path, choose)
	})
}

func (a *App) handToDesktop(file string, choose func(path string) string) error {
	if _, err := os.Stat(file); err != nil {
		return problem.New("%s has been moved or deleted", filepath.Base(file))
	}
	// Quitting ends only the opener; the program that it starts is the person's.
	opener := openerOf(a.life, choose(file))
	if err := opener.Start(); err != nil {
		return problem.New("cannot open %s: %v", filepath.Base(file), err).WithHint("install xdg-utils")
	}
	a.spawn(func() {
		if opener.Wait() != nil && !a.Quitting() {
			a.report(problem.New("no program opened %s", choose(file)).WithHint("choose one for it in your desktop's settings"))
		}
	})
	return nil
}

func openerOf(ctx context.Context, path string) *exec.Cmd {
	switch runtime.GOOS {
	case "darwin":
		return exec.CommandContext(ctx, "open", path)
	case "windows":
		return exec.CommandContext(ctx, "rundll32", "url.dll,FileProtocolHandler", path)
	}
	return exec.CommandContext(ctx, "xdg-open", path)
}
