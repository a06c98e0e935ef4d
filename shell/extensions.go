package shell

import (
	"context"
	"strings"

	"alcove/problem"
	"alcove/shell/api"
	"alcove/spaces"
	"alcove/spaces/extensions"
	"alcove/tilde"
)

const webStore = "https://chromewebstore.google.com/"

// An extension can read every page of its Space, so only the person changes which ones run.
func extensionCommands() table {
	return table{
		{Name: "extension.show", Help: "Extensions", Listed: true, PoliteKeys: keys{"Ctrl+Shift+E"}, action: cues(api.ExtensionList)},
		{Name: "extension.store", Help: "Get extensions from the Chrome Web Store", Listed: true, showsPage: true, action: opensPage(webStore)},
		{Name: "extension.list", Help: "List a Space's extensions", action: does((*App).listExtensions)},
		{Name: "extension.load", Help: "Load an extension from a folder", WindowOnly: true, action: does((*App).loadExtension)},
		{Name: "extension.enable", Help: "Switch an extension on", WindowOnly: true, action: enablesExtension(true)},
		{Name: "extension.disable", Help: "Switch an extension off", WindowOnly: true, action: enablesExtension(false)},
		{Name: "extension.remove", Help: "Remove an extension", WindowOnly: true, action: onExtension(removeExtension)},
		{Name: "extension.press", Help: "Open an extension's pop-up, or press its button", WindowOnly: true, showsPage: true, action: onExtension(pressExtension)},
		{Name: "extension.options", Help: "Open an extension's options", WindowOnly: true, showsPage: true, action: onExtension(openExtensionOptions)},
		{Name: "extension.details", Help: "Open an extension's permissions and details", WindowOnly: true, showsPage: true, action: onExtension(openExtensionDetails)},
	}
}

func extensionView(e extensions.Extension) api.Extension {
	return api.Extension{
		ID: e.ID, Name: e.Name, Version: e.Version, Description: e.Description, Enabled: e.Enabled,
		Folder: e.Folder, Options: e.Enabled && e.OptionsURL != "",
	}
}

func (a *App) listExtensions(ctx context.Context, ref api.SpaceRef) ([]api.Extension, error) {
	space, err := a.space(ref)
	if err != nil {
		return nil, err
	}
	set, err := space.Extensions(ctx)
	if err != nil {
		return nil, err
	}
	all, err := set.List(ctx)
	views := []api.Extension{}
	for _, e := range all {
		view := extensionView(e)
		view.Icon = space.ExtensionIcon(e)
		views = append(views, view)
	}
	return views, err
}

func (a *App) loadExtension(ctx context.Context, from api.ExtensionFolder) (api.Extension, error) {
	set, err := a.activeSpace().Extensions(ctx)
	if err != nil {
		return api.Extension{}, err
	}
	e, err := set.Load(ctx, tilde.Expand(strings.TrimSpace(from.Folder)))
	return extensionView(e), err
}

// chosenExtension is the one that a command is about.
type chosenExtension struct {
	extensions.Extension
	space *spaces.Space
	set   *extensions.Set
}

func onExtension(act func(context.Context, chosenExtension) error) action {
	return acts(func(a *App, ctx context.Context, ref api.ExtensionRef) (err error) {
		e := chosenExtension{space: a.activeSpace()}
		if e.set, err = e.space.Extensions(ctx); err != nil {
			return err
		}
		if e.Extension, err = e.set.Find(ctx, ref.Extension); err != nil {
			return err
		}
		return act(ctx, e)
	})
}

func enablesExtension(enabled bool) action {
	return onExtension(func(ctx context.Context, e chosenExtension) error { return e.set.Enable(ctx, e.ID, enabled) })
}

func removeExtension(ctx context.Context, e chosenExtension) error {
	if e.Folder != "" {
		return e.set.Remove(ctx, e.ID)
	}
	tab, err := e.openDetails(ctx)
	if err != nil {
		return err
	}
	if _, err := e.space.Loaded(ctx, tab); err != nil {
		return err
	}
	details, err := e.space.Session(ctx, tab.ID)
	if err != nil {
		return err
	}
	return extensions.AskToRemove(details, e.ID)
}

func pressExtension(ctx context.Context, e chosenExtension) error {
	tab, _ := e.space.ActiveTab()
	if tab.Target == "" {
		return problem.New("%s needs a page to open over", e.Name).WithHint("open a tab first")
	}
	return e.set.Press(ctx, e.ID, tab.Target)
}

func openExtensionOptions(ctx context.Context, e chosenExtension) error {
	if e.OptionsURL == "" {
		return problem.New("%s has no options", e.Name)
	}
	_, err := e.space.Open(ctx, spaces.Opening{URL: e.OptionsURL})
	return err
}

func openExtensionDetails(ctx context.Context, e chosenExtension) error {
	_, err := e.openDetails(ctx)
	return err
}

func (e chosenExtension) openDetails(ctx context.Context) (spaces.Tab, error) {
	return e.space.Open(ctx, spaces.Opening{URL: "chrome://extensions/?id=" + e.ID})
}
