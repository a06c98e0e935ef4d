// What happens in and to windows that stand side by side. The shapes mirror spaces/companion/windows.go.

export interface PageNews {
  what: "focused" | "pressed" | "shortcut";
  chord?: string;
  at: number;
}

interface WindowNews {
  what: PageNews["what"] | "moved" | "closed";
  window?: number;
  chord?: string;
  at?: number;
}

export interface WindowReport {
  kind: "window";
  id?: number;
  window: WindowNews;
}

/** Does nothing in a frame, where the manifest has no commands. */
export function watchWindows(report: (report: WindowReport) => void): void {
  if (!chrome.runtime.getManifest().commands) return;
  const tell = (news: WindowNews, tab?: chrome.tabs.Tab) =>
    report({ kind: "window", id: tab?.id, window: { window: tab?.windowId, at: Date.now(), ...news } });

  chrome.commands.onCommand.addListener((chord, tab) => tell({ what: "shortcut", chord }, tab));
  chrome.runtime.onMessage.addListener((sent: PageNews, { tab }) => {
    const { what, chord, at } = sent;
    if (tab && ["focused", "pressed", "shortcut"].includes(what)) tell({ what, chord, at }, tab);
  });
  chrome.windows.onFocusChanged.addListener((window) => {
    if (window !== chrome.windows.WINDOW_ID_NONE) tell({ what: "focused", window });
  });
  chrome.windows.onBoundsChanged.addListener(({ id }) => tell({ what: "moved", window: id }));
  chrome.windows.onRemoved.addListener((window) => tell({ what: "closed", window }));
}
