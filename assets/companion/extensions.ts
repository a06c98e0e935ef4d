// The profile's other extensions. The shapes here mirror spaces/companion/extensions.go.

declare function tellAlcove(report: string): void;

function tell(extension: { id: string; enabled?: boolean; removed?: boolean }): void {
  tellAlcove(JSON.stringify({ extension }));
}

// Chromium is asked again, because a crash or a reload also raises onDisabled.
function switched({ id }: chrome.management.ExtensionInfo): void {
  chrome.management.get(id).then(
    ({ enabled }) => tell({ id, enabled }),
    () => {},
  );
}

chrome.management.onEnabled.addListener(switched);
chrome.management.onDisabled.addListener(switched);
chrome.management.onUninstalled.addListener((id) => tell({ id, removed: true }));

export const extensions = {
  async list(): Promise<chrome.management.ExtensionInfo[]> {
    const all = await chrome.management.getAll();
    return all.filter(({ id, type }) => type === "extension" && id !== chrome.runtime.id);
  },

  enable(id: string, enabled: boolean): Promise<void> {
    return chrome.management.setEnabled(id, enabled);
  },
};
