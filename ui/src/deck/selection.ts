import { computed } from "@preact/signals";
import type { Tab } from "../api.gen";
import { run } from "../link/run";
import { activeSpace, activeTabId, tabs } from "../link/state";
import { sections, tabsOf } from "./rows";

/** The active Space's selected tabs. Go holds the selection, so that keys and the palette act on it. */
export const selected = computed(() =>
  tabs.value.filter((tab) => tab.selected && tab.spaceId === activeSpace.value?.id),
);

/** Where a range begins. It counts only while that tab is selected. */
let anchor = "";

/** The tabs that an action on this one is for. */
export function withSelection(tab: Tab): Tab[] {
  return selected.value.some(({ id }) => id === tab.id) ? selected.value : [tab];
}

export function idsOf(list: Tab[]): string[] {
  return list.map(({ id }) => id);
}

export function toggleSelected(id: string, startWithActive: boolean) {
  const before = idsOf(selected.value);
  if (before.length === 0 && startWithActive && activeTabId.value && activeTabId.value !== id)
    before.push(activeTabId.value);
  anchor = id;
  void run("tab.select", {
    tabs: before.includes(id) ? before.filter((other) => other !== id) : [...before, id],
  });
}

/** Selects the rows from the anchor to this one. With no selection yet, the range begins at `from`. */
export function selectRange(from: string, to: string) {
  const rows = sections.value.find(({ space }) => space.active)?.rows ?? [];
  const anchored = rows.some((row) => row.id === anchor && tabsOf(row).some((tab) => tab.selected));
  if (!anchored) anchor = from;
  const ids = rows.map(({ id }) => id);
  const end = ids.indexOf(to);
  const start = ids.includes(anchor) ? ids.indexOf(anchor) : end;
  if (end < 0) return;
  const range = rows.slice(Math.min(start, end), Math.max(start, end) + 1);
  // An open folder's tabs have rows of their own.
  const chosen = range.filter((row) => "tab" in row || row.folder.collapsed).flatMap(tabsOf);
  void run("tab.select", { tabs: idsOf(chosen) });
}
