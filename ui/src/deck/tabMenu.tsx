import {
  Columns2,
  Copy,
  CopyX,
  FolderInput,
  FolderOutput,
  FolderPlus,
  Link,
  Moon,
  Pin,
  PinOff,
  RotateCw,
  Volume2,
  VolumeX,
  X,
} from "lucide-preact";
import type { Tab, TabRef } from "../api.gen";
import { type MenuItem, openMenu } from "../controls/Menu";
import { run } from "../link/run";
import { activeTab, folders, spaces, tabs } from "../link/state";
import { SpaceMark } from "../rail/SpaceMark";
import { copyAddresses } from "./copyAddress";
import { openNewFolderForm } from "./FolderForm";
import { idsOf, selected, withSelection } from "./selection";
import { openSplitPicker } from "./TabSearch";

/** Names a tab to a command. One of several selected tabs stands for them all. */
export function refOf(tab: Tab): TabRef {
  return withSelection(tab).length > 1 ? {} : { tab: tab.id };
}

/** Opens the menu of the selected tabs, or else of the active one, beside a control or its row. */
export function openTabMenu(near?: Element) {
  const tab = selected.value[0] ?? activeTab.value;
  if (!tab) return;
  const box = (near ?? document.querySelector(`[data-tab="${tab.id}"]`))?.getBoundingClientRect();
  openMenu({ label: "Tab actions", groups: tabMenu(tab), x: box?.left ?? 0, y: box?.bottom ?? 0 });
}

export function tabMenu(tab: Tab): MenuItem[][] {
  const all = withSelection(tab);
  const ref = refOf(tab);
  const pinned = all.every((each) => each.pinned);
  const muted = all.every((each) => each.muted);
  return [
    [
      { label: "Reload", icon: <RotateCw />, choose: () => run("tab.reload", ref) },
      { label: "Clone", icon: <Copy />, disabled: all.length > 1, choose: () => run("tab.clone", ref) },
      {
        label: all.length > 1 ? "Copy addresses" : "Copy address",
        icon: <Link />,
        choose: () => copyAddresses(all),
      },
      {
        label: pinned ? "Unpin" : "Pin",
        icon: pinned ? <PinOff /> : <Pin />,
        choose: () => run("tab.pin", ref),
      },
      {
        label: muted ? "Unmute" : "Mute",
        icon: muted ? <Volume2 /> : <VolumeX />,
        choose: () => run("tab.mute", ref),
      },
      {
        label: "Hibernate",
        icon: <Moon />,
        disabled: all.every(({ state }) => state === "hibernated"),
        choose: () => run("tab.hibernate", ref),
      },
      splitItem(tab, all.length),
    ],
    folderItems(tab, all),
    spaces.value
      .filter((space) => space.id !== tab.spaceId)
      .map((space) => ({
        label: `Move to ${space.name}`,
        icon: <SpaceMark space={space} />,
        choose: () => run("tab.move", { ...ref, space: space.id }),
      })),
    [
      { label: "Close other tabs", icon: <CopyX />, choose: () => run("tab.close-others", ref) },
      {
        label: all.length > 1 ? `Close ${all.length} tabs` : "Close tab",
        icon: <X />,
        choose: () => run("tab.close", ref),
      },
    ],
  ];
}

function splitItem(tab: Tab, count: number): MenuItem {
  const icon = <Columns2 />;
  if (count > 1)
    return { label: "Show side by side", icon, disabled: count > 2, choose: () => run("split.toggle", {}) };
  if (tab.beside)
    return { label: "Close split view", icon, choose: () => run("split.close", { tab: tab.id }) };
  if (tab.id === activeTab.value?.id) return { label: "Split view…", icon, choose: openSplitPicker };
  return {
    label: "Show beside the active tab",
    icon,
    disabled: tab.spaceId !== activeTab.value?.spaceId,
    choose: () => run("split.open", { with: tab.id }),
  };
}

function folderItems({ spaceId }: Tab, all: Tab[]): MenuItem[] {
  const ids = idsOf(all);
  const items: MenuItem[] = folders.value
    .filter((folder) => folder.spaceId === spaceId && all.some((tab) => tab.folder !== folder.id))
    .map(({ id, name }) => ({
      label: `Put in ${name}`,
      icon: <FolderInput />,
      choose: () => run("tab.place", { tabs: ids, folder: id }),
    }));
  const inFolder = all.find((tab) => tab.folder)?.folder;
  if (inFolder) {
    const here = tabs.value.filter((tab) => tab.spaceId === spaceId);
    const before = here[here.findLastIndex((tab) => tab.folder === inFolder) + 1]?.id;
    items.push({
      label: "Take out of folder",
      icon: <FolderOutput />,
      choose: () => run("tab.place", { tabs: ids, before }),
    });
  }
  return [{ label: "New folder…", icon: <FolderPlus />, choose: () => openNewFolderForm(ids) }, ...items];
}
