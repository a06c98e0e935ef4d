package shell

import (
	"slices"

	"alcove/agent"
	"alcove/shell/api"
	"alcove/shell/window"
)

type keys = []string

// commands is the one table. docs/commands.md and the chrome's types are generated from it.
func commands() table {
	return slices.Concat(
		dockCommands(),
		tabCommands(),
		deckCommands(),
		splitCommands(),
		spaceCommands(),
		bookmarkCommands(),
		historyCommands(),
		importCommands(),
		pageCommands(),
		downloadCommands(),
		extensionCommands(),
		siteCommands(),
		vaultCommands(),
		loginCommands(),
		agentCommands(),
		goalCommands(), memoryCommands(),
		guestCommands(),
		responseCommands(),
		harnessCommands(),
		windowCommands(),
		lossCommands(),
		instanceCommands(),
	)
}

func dockCommands() table {
	return table{
		{Name: "dock.new-tab", Help: "New tab", Listed: true, Keys: keys{"Ctrl+T"}, PoliteKeys: keys{"Ctrl+K", "Ctrl+E"}, action: cues(api.NewTabDock)},
		{Name: "dock.address", Help: "Edit the address", Listed: true, Keys: keys{"Ctrl+L", "Alt+D", "F6"}, action: cues(api.AddressDock)},
		{Name: "dock.palette", Help: "Show all commands", Listed: true, Keys: keys{"Ctrl+Shift+P"}, action: cues(api.PaletteDock)},
		{Name: "dock.go", Help: "Go to the address or search that typed text stands for", showsPage: true, action: does((*App).goTo)},
		{Name: "address.resolve", Help: "Say where typed text leads", action: does((*App).resolve)},
		{Name: "help.keys", Help: "Show keyboard shortcuts", Listed: true, Keys: keys{"F1"}, action: cues(api.ShortcutSheet)},
	}
}

func tabCommands() table {
	return table{
		{Name: "tab.list", Help: "List the tabs of a Space, or of all", action: does((*App).listTabs)},
		{Name: "tab.open", Help: "Open an address in a new tab", showsPage: true, action: does((*App).openTab)},
		{Name: "tab.activate", Help: "Show a tab and its Space", showsPage: true, action: does((*App).activateTab)},
		{Name: "tab.close", Help: "Close tab", Listed: true, Keys: keys{"Ctrl+W", "Ctrl+F4"}, showsPage: true, action: does((*App).closeTab)},
		{Name: "tab.reopen", Help: "Reopen closed tab", Listed: true, Keys: keys{"Ctrl+Shift+T"}, showsPage: true, action: acts((*App).reopenTab)},
		{Name: "tab.next", Help: "Next tab", Listed: true, Keys: keys{"Ctrl+Tab", "Ctrl+PageDown"}, showsPage: true, action: stepsTab(+1)},
		{Name: "tab.previous", Help: "Previous tab", Listed: true, Keys: keys{"Ctrl+Shift+Tab", "Ctrl+PageUp"}, showsPage: true, action: stepsTab(-1)},
		{Name: "tab.nth", Help: "Go to a tab by its place; 9 is the last", Keys: keys{"Ctrl+1…9"}, showsPage: true, action: acts((*App).nthTab)},
		{Name: "tab.back", Help: "Go back", Listed: true, Keys: keys{"Alt+Left", "Back"}, showsPage: true, action: travels(-1)},
		{Name: "tab.forward", Help: "Go forward", Listed: true, Keys: keys{"Alt+Right", "Forward"}, showsPage: true, action: travels(+1)},
		{Name: "tab.reload", Help: "Reload", Listed: true, Keys: keys{"Ctrl+R", "F5", "Reload"}, showsPage: true, action: reloads(false)},
		{Name: "tab.reload-fresh", Help: "Reload without the cache", Listed: true, Keys: keys{"Ctrl+Shift+R", "Ctrl+F5", "Shift+F5"}, showsPage: true, action: reloads(true)},
		{Name: "tab.stop", Help: "Stop loading", Listed: true, showsPage: true, action: acts((*App).stopLoading)},
		{Name: "tab.clone", Help: "Clone tab", Listed: true, showsPage: true, action: does((*App).cloneTab)},
		{Name: "tab.hibernate", Help: "Hibernate tab", Listed: true, showsPage: true, action: does((*App).hibernateTab)},
		{Name: "tab.move", Help: "Move a tab's address to another Space", showsPage: true, action: dropsPages("Move", (*App).tabsToMove, (*App).moveTab)},
	}
}

func spaceCommands() table {
	return table{
		{Name: "space.list", Help: "List the Spaces", action: does((*App).listSpaces)},
		{Name: "space.activate", Help: "Show a Space", showsPage: true, action: does((*App).activateSpace)},
		{Name: "space.next", Help: "Next Space", Listed: true, Keys: keys{"Alt+PageDown"}, showsPage: true, action: stepsSpace(+1)},
		{Name: "space.previous", Help: "Previous Space", Listed: true, Keys: keys{"Alt+PageUp"}, showsPage: true, action: stepsSpace(-1)},
		{Name: "space.nth", Help: "Go to a Space by its place; 9 is the last", Keys: keys{"Alt+1…9"}, showsPage: true, action: acts((*App).nthSpace)},
		{Name: "space.new-form", Help: "New Space…", Listed: true, action: cues(api.NewSpaceForm)},
		{Name: "space.new-private", Help: "New Private Space", Listed: true, Keys: keys{"Ctrl+Shift+N"}, action: acts((*App).newPrivateSpace)},
		{Name: "space.edit-form", Help: "Rename, recolour or delete this Space…", Listed: true, action: cues(api.EditSpaceForm)},
		{Name: "space.options-form", Help: "This Space's rules, proxy, download folder and agents…", Listed: true, action: cues(api.SpaceOptionsForm)},
		{Name: "space.options", Help: "Give a Space's options", action: does((*App).spaceOptions)},
		{Name: "space.configure", Help: "Change a Space's rules, proxy or download folder, or close it to agents", action: dropsPages("Reload the tabs", (*App).tabsToRestart, (*App).configureSpace)},
		{Name: "space.export", Help: "Export this Space as one file", Listed: true, action: dropsPages("Export", (*App).tabsToExport, (*App).exportSpace)},
		{Name: "space.import-form", Help: "Import a Space…", Listed: true, action: cues(api.SpaceImportForm)},
		{Name: "space.import", Help: "Make a Space from an exported file", action: does((*App).importSpace)},
		{Name: "space.plain", Help: "Open this Space in plain Chromium", Listed: true, action: dropsPages("Open in plain Chromium", (*App).tabsOfSpace, (*App).openPlain)},
		{Name: "link.open", Help: "Open the links that wait for a Space", WindowOnly: true, showsPage: true, action: acts((*App).openWaitingLinks)},
		{Name: "link.choose", Help: "Choose a Space for the links that are waiting", Listed: true, action: cues(api.LinkChooser)},
		{Name: "link.dismiss", Help: "Drop the links that wait for a Space", WindowOnly: true, action: simply(func(a *App) { a.takeWaitingLinks() })},
		{Name: "space.new", Help: "Make a Space", action: does((*App).newSpace)},
		{Name: "space.edit", Help: "Rename or recolour a Space", action: does((*App).editSpace)},
		{Name: "space.delete", Help: "Delete a Space and all that it holds", action: does((*App).deleteSpace)},
		{Name: "space.grant", Help: "Let tasks from outside the window into a Space", action: does((*App).grantSpace)},
		{Name: "space.revoke", Help: "Withdraw that grant", action: does((*App).revokeSpace)},
	}
}

func agentCommands() table {
	return table{
		{Name: "agent.focus", Help: "Ask the agent", Listed: true, Keys: keys{"Alt+A"}, action: simply((*App).focusAgent)},
		{Name: "agent.toggle", Help: "Show or hide the agent dock", Listed: true, Keys: keys{"Ctrl+Alt+A"}, action: simply((*App).toggleAgent)},
		{Name: "agent.new", Help: "New thread", Listed: true, action: simply((*App).newThread)},
		{Name: "agent.open", Help: "Show a thread in the agent dock", action: acts((*App).openThread)},
		{Name: "agent.send", Help: "Start, follow up or steer the thread in the agent dock", WindowOnly: true, action: acts((*App).sendPrompt)},
		{Name: "agent.mode", Help: "Set the mode of the agent dock's task, and of its next", WindowOnly: true, action: acts((*App).setMode)},
		{Name: "agent.scope", Help: "Give a task a /scope, /allow or /deny order", WindowOnly: true, action: acts((*App).orderTask)},
		{Name: "agent.watch", Help: "Watch the agent", Listed: true, WindowOnly: true, action: acts((*App).watchTask)},
		{Name: "agent.pause", Help: "Pause the agent", Listed: true, WindowOnly: true, action: holds(agent.Paused)},
		{Name: "agent.take-over", Help: "Take over from the agent", Listed: true, WindowOnly: true, action: acts((*App).takeOverTask)},
		{Name: "agent.resume", Help: "Let the agent go on", Listed: true, WindowOnly: true, action: holds(agent.Free)},
		{Name: "agent.stop", Help: "Stop a thread or an MCP client", action: holds(agent.Stopped)},
		{Name: "agent.stop-all", Help: "Stop every agent", Listed: true, Keys: keys{"Ctrl+Alt+S"}, action: does((*App).stopAgents)},
		{Name: "agent.thumbnail", Help: "Give the picture of a task's step", action: does((*App).thumbnail)},
		{Name: "agent.disclosure", Help: "Say what goes to the model's provider, the first time", action: does((*App).discloseOutside)},
		{Name: "agent.acknowledge", Help: "Say that the person has read what goes to the model's provider", WindowOnly: true, action: simply((*App).acknowledgeDisclosure)},
		{Name: "approval.answer", Help: "Allow or refuse what an agent asks", WindowOnly: true, action: acts((*App).answer)},
		{Name: "task.start", Help: "Hand a task to Codex from outside the window", action: does((*App).startTask)},
		{Name: "thread.list", Help: "List the threads of a Space, or of all", action: does((*App).listThreads)},
		{Name: "thread.show", Help: "Give a thread as it stands", action: does((*App).showThread)},
		{Name: "thread.follow", Help: "Give a thread's next steps, once it has any", action: does((*App).followThread)},
		{Name: "thread.wait", Help: "Give a thread once its task has ended", action: does((*App).waitForThread)},
		{Name: "thread.stop", Help: "Stop the agent", Listed: true, action: does((*App).stopThread)},
		{Name: "thread.delete", Help: "Delete a thread", action: does((*App).deleteThread)},
	}
}

func guestCommands() table {
	return table{
		{Name: "guest.admit", Help: "Let an MCP client in, for as long as this connection lasts", action: does((*App).admitGuest)},
		{Name: "guest.call", Help: "Run a tool for an MCP client", action: does((*App).callTool)},
		{Name: "guest.dismiss", Help: "End an MCP client's visit, and clear it away", action: acts((*App).dismissGuest)},
	}
}

func windowCommands() table {
	return append(settingsCommands(), table{
		{Name: "view.all-spaces", Help: "Show or hide the tabs of all Spaces", Listed: true, Keys: keys{"Ctrl+Shift+A"}, action: simply((*App).toggleAllSpaces)},
		{Name: "view.deck", Help: "Show or hide the tab deck", Listed: true, Keys: keys{"Ctrl+Shift+B"}, action: simply((*App).toggleDeck)},
		{Name: "window.new", Help: "New window", Listed: true, Keys: keys{"Ctrl+N"}, action: acts((*App).newWindow)},
		{Name: "window.fullscreen", Help: "Full screen", Listed: true, Keys: keys{"F11"}, action: onFrame(window.View.ToggleFullscreen)},
		{Name: "window.maximize", Help: "Maximise or restore the window", Listed: true, action: onFrame(window.View.ToggleMaximized)},
		{Name: "window.minimize", Help: "Minimise the window", Listed: true, action: onFrame(window.View.Minimize)},
		{Name: "window.close", Help: "Close the window", Listed: true, Keys: keys{"Ctrl+Shift+W"}, action: acts((*App).closeWindow)},
		{Name: "notice.list", Help: "List the notices that the window shows, or would", action: does((*App).listNotices)},
		{Name: "notice.dismiss", Help: "Dismiss a notice", action: acts((*App).dismiss)},
		{Name: "page.focus", Help: "Give the keyboard to the page", WindowOnly: true, action: inWindow(func(c *chrome, _ api.None) { c.focusPage() })},
		{Name: "chrome.layout", Help: "Say where the chrome has drawn things", WindowOnly: true, action: inWindow((*chrome).setLayout)},
		{Name: "chrome.painted", Help: "Say that the chrome is drawn, and so takes keys", WindowOnly: true, action: inWindow((*chrome).painted)},
		{Name: "chrome.ready", Help: "Say that a cued control has the focus", WindowOnly: true, action: inWindow((*chrome).cueTaken)},
		{Name: "chrome.key-handled", Help: "Say that the chrome has acted on Enter, Escape or Tab", WindowOnly: true, action: inWindow((*chrome).keyHandled)},
	}...)
}

func instanceCommands() table {
	return table{
		{Name: "app.status", Help: "Describe the running instance", action: does((*App).status)},
		{Name: "app.usage", Help: "Count its goroutines, and its heap after a collection", action: does((*App).usage)},
		{Name: "app.launch", Help: "Open addresses, and show the window", action: does((*App).Launch)},
		{Name: "app.default-browser", Help: "Make Alcove the default browser", Listed: true, WindowOnly: true, action: acts((*App).becomeDefaultBrowser)},
		{Name: "app.quit", Help: "Quit Alcove", Listed: true, Keys: keys{"Ctrl+Shift+Q"}, action: acts((*App).askToQuit)},
	}
}
