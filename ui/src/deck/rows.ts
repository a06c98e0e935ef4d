// The deck as a flat list with known heights, so that only the rows in view need be drawn.
import { computed, signal } from "@preact/signals";
import type { Space, Tab, TabFolder } from "../api.gen";
import { activeTab, folders, spaces, tabs, view } from "../link/state";

/** A row's height in TabRow.css, and the gap under it. */
export const rowPitch = 34;
const gapAfterPinned = 10;

export type Row = { id: string; top: number } & ({ tab: Tab } | { folder: TabFolder; inside: Tab[] });

export interface Section {
  space: Space;
  rows: Row[];
  height: number;
  tabCount: number;
}

export const sections = computed(() =>
  spaces.value.filter((space) => view.value.allSpaces || space.active).map(sectionOf),
);

export const rows = computed(() => sections.value.flatMap((section) => section.rows));

/** The list is one stop for the Tab key, however long it is. Arrow keys move inside it. */
export const tabStop = computed(() => activeTab.value?.id ?? rows.value[0]?.id);

/** The row that had the focus last. It stays drawn when it is scrolled away. */
export const cursor = signal("");

export function tabsOf(row: Row): Tab[] {
  return "tab" in row ? [row.tab] : row.inside;
}

function sectionOf(space: Space): Section {
  const own = tabs.value.filter((tab) => tab.spaceId === space.id);
  const active = activeTab.value;
  const list: Row[] = [];
  let height = 0;
  const nextTop = () => {
    height += rowPitch;
    return height - rowPitch;
  };
  for (const [index, tab] of own.entries()) {
    const above = own[index - 1];
    if (above?.pinned && !tab.pinned) height += gapAfterPinned;
    const folder = tab.folder ? folders.value.find(({ id }) => id === tab.folder) : undefined;
    if (folder && above?.folder !== folder.id)
      list.push({
        id: folder.id,
        top: nextTop(),
        folder,
        inside: own.filter((each) => each.folder === folder.id),
      });
    // A collapsed folder still shows the tab that the person is in.
    if (!folder?.collapsed || tab.id === active?.id || tab.id === active?.beside)
      list.push({ id: tab.id, top: nextTop(), tab });
  }
  return { space, rows: list, height, tabCount: own.length };
}
