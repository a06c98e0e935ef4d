// Chromium's own list of downloads. The shapes here mirror spaces/companion/downloads.go.

type Item = chrome.downloads.DownloadItem;

async function erase(choose: (ended: Item[]) => Item[]): Promise<void> {
  // A Chromium that has just started is still reading the list, from the database that this waits on.
  await chrome.history.search({ text: "", maxResults: 1 });
  const all = await chrome.downloads.search({ limit: 0 });
  // Erasing one that is running would cancel it.
  for (const { id } of choose(all.filter(({ state }) => state !== "in_progress"))) {
    await chrome.downloads.erase({ id });
  }
}

const { automaticDownloads } = chrome.contentSettings;
/** By task, the patterns of the sites that may send many files unasked. */
const unasked = new Map<string, Set<string>>();
void automaticDownloads.clear({}); // what a run that was killed has left

export const downloads = {
  async allowMany(task: string, primaryPattern: string): Promise<void> {
    const patterns = unasked.get(task) ?? new Set();
    if (patterns.has(primaryPattern)) return;
    await automaticDownloads.set({ primaryPattern, setting: "allow" });
    unasked.set(task, patterns.add(primaryPattern));
  },

  /** Rules can only be cleared all at once. */
  async askAgain(task: string): Promise<void> {
    if (!unasked.delete(task)) return;
    const others = [...unasked.values()].flatMap((patterns) => [...patterns]);
    await Promise.all([
      automaticDownloads.clear({}),
      ...others.map((primaryPattern) => automaticDownloads.set({ primaryPattern, setting: "allow" })),
    ]);
  },

  async running(): Promise<{ url: string; referrer: string }[]> {
    const running = await chrome.downloads.search({ state: "in_progress" });
    return running.map(({ url, referrer }) => ({ url, referrer }));
  },

  eraseAll(): Promise<void> {
    return erase((ended) => ended);
  },

  eraseFrom(origin: string): Promise<void> {
    const isFrom = ({ url, finalUrl, referrer }: Item) =>
      [url, finalUrl, referrer].some((address) => URL.parse(address)?.origin === origin);
    return erase((ended) => ended.filter(isFrom));
  },

  /** An extension is not told the ids that DevTools gives, so this goes by the address and the time. */
  eraseOne(url: string, started: number, longestUrl: number): Promise<void> {
    const listed = ({ finalUrl }: Item) =>
      finalUrl.startsWith("http") && finalUrl.length <= longestUrl ? finalUrl : "";
    const gap = ({ startTime }: Item) => Math.abs(Date.parse(startTime) - started);
    return erase((ended) =>
      ended
        .filter((item) => listed(item) === url)
        .sort((a, b) => gap(a) - gap(b))
        .slice(0, 1),
    );
  },
};
