import "./TabSearch.css";
import { useComputed, useSignal } from "@preact/signals";
import { Columns2, type LucideIcon, Plus, Search } from "lucide-preact";
import type { Tab } from "../api.gen";
import { Picker } from "../controls/Picker";
import type { Choice } from "../controls/PickerRow";
import { openPopover } from "../controls/popover";
import { splitAddress, tabTitle } from "../dock/addressText";
import { pageScore, ranked } from "../dock/match";
import { run } from "../link/run";
import { activeSpace, activeTabId, folders, tabs } from "../link/state";
import { finish } from "../window/focus";
import { TabIcon } from "./TabIcon";

/** More are found by typing, and drawing them all would slow each key. */
const mostRows = 50;

export function openTabSearch() {
  const find = (text: string) => {
    const here = (tab: Tab) => Number(tab.spaceId === activeSpace.value?.id);
    const nearestFirst = tabs.value.toSorted((a, b) => here(b) - here(a));
    return matching(nearestFirst, text).map(
      (tab) => () => rowOf(tab, () => run("tab.activate", { tab: tab.id })),
    );
  };
  openPopover(
    <TabSearch label="Search tabs" placeholder="Search the tabs of every Space" icon={Search} find={find} />,
  );
}

export function openSplitPicker() {
  const find = (text: string) => {
    const others = tabs.value.filter(
      (tab) => tab.spaceId === activeSpace.value?.id && tab.id !== activeTabId.value,
    );
    const rows = matching(others, text).map(
      (tab) => () => rowOf(tab, () => run("split.open", { with: tab.id })),
    );
    const choose = () => run("split.open", { text });
    const newTab = () => ({ id: "new", icon: <Plus />, title: text, verb: "Open in a new tab", choose });
    return text ? [...rows.slice(0, mostRows - 1), newTab] : rows;
  };
  openPopover(
    <TabSearch
      label="Split view"
      placeholder="Choose a tab to show beside this one, or enter an address"
      icon={Columns2}
      find={find}
    />,
  );
}

function folderName(tab: Tab): string {
  return folders.value.find(({ id }) => id === tab.folder)?.name ?? "";
}

function matching(among: Tab[], text: string): Tab[] {
  if (!text) return among;
  return ranked(among, (tab) => pageScore(text, tab, `${folderName(tab)} ${tab.space}`));
}

function rowOf(tab: Tab, choose: () => void): Choice {
  return {
    id: `tab-${tab.id}`,
    icon: <TabIcon tab={tab} />,
    title: tabTitle(tab),
    detail: splitAddress(tab.url).host,
    verb: [tab.audible && !tab.muted && "Playing", folderName(tab), tab.space].filter(Boolean).join(" · "),
    choose,
  };
}

interface Props {
  label: string;
  placeholder: string;
  icon: LucideIcon;
  /** Each match can make its row, which only those on show do. */
  find: (text: string) => (() => Choice)[];
}

function TabSearch({ label, placeholder, icon, find }: Props) {
  const text = useSignal("");
  const found = useComputed(() => find(text.value.trim()));
  const rows = useComputed(() => found.value.slice(0, mostRows).map((row) => row()));
  const count = found.value.length;
  return (
    <Picker
      class="tab-search"
      label={label}
      listLabel="Found tabs"
      icon={icon}
      rows={rows}
      onEnter={(selected) => selected && finish(selected.choose)}
      field={{
        "aria-label": placeholder,
        placeholder,
        onInput: (event) => {
          text.value = event.currentTarget.value;
        },
      }}
      aside={
        <span class="tab-search-count" role="status">
          {count > mostRows ? `${mostRows} of ${count}` : `${count} found`}
        </span>
      }
    />
  );
}
