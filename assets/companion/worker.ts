// The companion's service worker. Alcove attaches to it over the DevTools pipe, calls the
// functions of `companion`, and hears from it through the `tellAlcove` binding.
// The shapes here mirror spaces/companion.

import type { Submission } from "../forms/capture";
import { downloads } from "./downloads";
import { extensions } from "./extensions";
import { type WindowReport, watchWindows } from "./windows";

declare function tellAlcove(report: string): void;

interface Tab {
  id: number;
  window: number;
  target: string;
  url: string;
  title: string;
  icon: string;
  loading: boolean;
  front: boolean;
  audible: boolean;
  muted: boolean;
  discarded: boolean;
  floating: boolean;
  split: number;
}

type Report =
  | WindowReport
  | { kind: "changed"; id: number; tab: Tab }
  | { kind: "raised"; id: number }
  | { kind: "removed"; id: number; windowClosing: boolean }
  | { kind: "replaced"; id: number; by: number }
  | { kind: "committed"; id: number; url: string; followed: boolean; redirect: boolean }
  | { kind: "visited"; id: number; url: string; redirect: boolean }
  | { kind: "submitted"; id: number; submission: Submission & { origin: string } }
  | { kind: "failed"; id: number; error: string };

const ICON_SIZE = "32";
const targets = new Map<number, string>();
let mutedSites: string[] = [];
/** Noted as they open: in a DevTools browser context, a window cannot be looked up. */
const floatingWindows = new Set<number>();
let reports = Promise.resolve();

/** Reports leave in the order of their events, although some need a look-up first. */
function report(make: () => Report | Promise<Report>): void {
  reports = reports.then(async () => tellAlcove(JSON.stringify(await make()))).catch(() => {});
}

async function targetOf(id: number): Promise<string> {
  if (!targets.has(id)) {
    for (const target of await chrome.debugger.getTargets()) {
      if (target.tabId !== undefined && target.type === "page") targets.set(target.tabId, target.id);
    }
  }
  return targets.get(id) ?? "";
}

async function describe(tab: chrome.tabs.Tab): Promise<Tab> {
  const id = tab.id ?? chrome.tabs.TAB_ID_NONE;
  if (tab.discarded) targets.delete(id);
  return {
    id,
    window: tab.windowId,
    target: tab.discarded ? "" : await targetOf(id),
    url: tab.url || tab.pendingUrl || "",
    title: tab.title ?? "",
    icon: tab.favIconUrl ?? "",
    loading: tab.status === "loading",
    front: tab.active,
    audible: tab.audible ?? false,
    muted: tab.mutedInfo?.muted ?? false,
    discarded: tab.discarded,
    floating: floatingWindows.has(tab.windowId),
    split: Math.max(0, tab.splitViewId ?? 0),
  };
}

function changed(tab: chrome.tabs.Tab): void {
  report(async () => {
    const described = await describe(tab);
    return { kind: "changed", id: described.id, tab: described };
  });
}

function visited(load: chrome.webNavigation.WebNavigationTransitionCallbackDetails): void {
  const { tabId: id, frameId, url, transitionQualifiers } = load;
  const redirect = transitionQualifiers.includes("client_redirect");
  if (frameId === 0) report(() => ({ kind: "visited", id, url, redirect }));
}

function isOn(address: string, site: string): boolean {
  const url = URL.parse(address);
  return url?.origin === site || `.${url?.hostname.replace(/[[\]]/g, "")}`.endsWith(`.${site}`);
}

chrome.windows.onCreated.addListener(({ id, alwaysOnTop }) => {
  if (alwaysOnTop && id !== undefined) floatingWindows.add(id);
});
chrome.windows.onRemoved.addListener((id) => floatingWindows.delete(id));
chrome.tabs.onCreated.addListener(changed);
chrome.tabs.onUpdated.addListener((_id, _change, tab) => changed(tab));
chrome.tabs.onAttached.addListener((id) => chrome.tabs.get(id).then(changed));
chrome.tabs.onActivated.addListener(({ tabId }) => report(() => ({ kind: "raised", id: tabId })));
chrome.tabs.onReplaced.addListener((by, id) => report(() => ({ kind: "replaced", id, by })));
chrome.tabs.onRemoved.addListener((id, { isWindowClosing }) =>
  report(() => {
    targets.delete(id);
    return { kind: "removed", id, windowClosing: isWindowClosing };
  }),
);
chrome.webNavigation.onCommitted.addListener(
  ({ tabId, frameId, url, transitionType, transitionQualifiers }) => {
    const followed =
      transitionType === "link" && transitionQualifiers.every((how) => how.endsWith("_redirect"));
    const redirect = transitionQualifiers.includes("client_redirect");
    if (frameId === 0) report(() => ({ kind: "committed", id: tabId, url, followed, redirect }));
  },
);
chrome.webNavigation.onCommitted.addListener(visited);
chrome.webNavigation.onHistoryStateUpdated.addListener(visited);
chrome.webNavigation.onReferenceFragmentUpdated.addListener(visited);
chrome.webNavigation.onErrorOccurred.addListener(({ tabId, frameId, error }) => {
  // An aborted navigation leaves the page as it was: a download, or a press on Stop.
  if (frameId === 0 && error !== "net::ERR_ABORTED") report(() => ({ kind: "failed", id: tabId, error }));
});

// The origin and the tab are the browser's word, not the page's.
chrome.runtime.onMessage.addListener((sent: Submission, { origin = "", tab }) => {
  const id = tab?.id;
  if (id !== undefined && !("what" in sent))
    report(() => ({ kind: "submitted", id, submission: { ...sent, origin } }));
});

watchWindows((news) => report(() => news));

const companion = {
  async open(windowId: number, url: string, active: boolean): Promise<Tab> {
    return describe(await chrome.tabs.create({ windowId, url, active }));
  },

  async duplicate(id: number): Promise<Tab | undefined> {
    const copy = await chrome.tabs.duplicate(id);
    return copy && describe(copy);
  },

  async discard(id: number): Promise<Tab | undefined> {
    const left = await chrome.tabs.discard(id);
    return left && describe(left);
  },

  async reload(id: number): Promise<void> {
    await chrome.tabs.reload(id);
  },

  async remove(id: number): Promise<void> {
    await chrome.tabs.remove(id);
  },

  async detach(id: number): Promise<void> {
    await chrome.windows.create({ tabId: id });
  },

  async mute(id: number, muted: boolean): Promise<void> {
    await chrome.tabs.update(id, { muted });
  },

  async muteSites(patterns: string[]): Promise<void> {
    // Chromium's published types lack this setting.
    const { sound } = chrome.contentSettings as unknown as {
      sound: chrome.contentSettings.ContentSetting<"allow" | "block">;
    };
    // Rules can only be cleared all at once, which would let the others be heard for a moment.
    for (const primaryPattern of new Set([...mutedSites, ...patterns])) {
      await sound.set({ primaryPattern, setting: patterns.includes(primaryPattern) ? "block" : "allow" });
    }
    mutedSites = patterns;
  },

  // This and pageHeight use query: in a DevTools browser context, tabs.get finds nothing.
  async byTarget(target: string): Promise<Tab | undefined> {
    const id = (await chrome.debugger.getTargets()).find((each) => each.id === target)?.tabId;
    const tab = (await chrome.tabs.query({})).find((each) => each.id === id);
    return tab && describe(tab);
  },

  async pageHeight(windowId: number): Promise<number> {
    const tabs = await chrome.tabs.query({ active: true });
    return tabs.find((tab) => tab.windowId === windowId)?.height ?? 0;
  },

  /** Chromium can erase a time, or every visit to an address, but not the two together. */
  async eraseHistory(url: string, site: string, startTime: number, endTime: number): Promise<void> {
    if (url) return chrome.history.deleteUrl({ url });
    if (!site) return chrome.history.deleteRange({ startTime, endTime });
    for (const { url } of await chrome.history.search({ text: "", startTime, endTime, maxResults: 0 })) {
      if (url && isOn(url, site)) await chrome.history.deleteUrl({ url });
    }
  },

  /** The page's icon from the profile's own store, as base64 PNG. No request is made. */
  async icon(pageUrl: string): Promise<string> {
    const response = await fetch(`/_favicon/?${new URLSearchParams({ pageUrl, size: ICON_SIZE })}`);
    return btoa(String.fromCharCode(...new Uint8Array(await response.arrayBuffer())));
  },
};

Object.assign(globalThis, { companion, downloads, extensions });
