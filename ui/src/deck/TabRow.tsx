import "./TabRow.css";
import { Columns2, Pin, Sparkles, Volume2, VolumeX, X } from "lucide-preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { Tab } from "../api.gen";
import { IconButton } from "../controls/Button";
import { openContextMenu } from "../controls/Menu";
import { tabTitle } from "../dock/addressText";
import { run } from "../link/run";
import { activeSpace, activeTabId, activities } from "../link/state";
import { cursor } from "./rows";
import { selectRange, toggleSelected } from "./selection";
import { TabIcon } from "./TabIcon";
import { refOf, tabMenu } from "./tabMenu";

const middleButton = 1;

interface Props {
  tab: Tab;
  current: boolean;
  /** It shows beside the current one. */
  beside: boolean;
  tabStop: boolean;
}

/** Each state from Go has new objects for all tabs, and only the rows that differ are drawn again. */
export function TabRow(props: Props) {
  const inUse = activities.value.some(({ tab, hold }) => tab === props.tab.id && !hold);
  return useMemo(() => <Row {...props} inUse={inUse} />, [JSON.stringify(props), inUse]);
}

function Row({ tab, current, beside, tabStop, inUse }: Props & { inUse: boolean }) {
  const row = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const title = tabTitle(tab);
  const close = () => run("tab.close", { tab: tab.id });

  function onClick({ ctrlKey, shiftKey }: MouseEvent) {
    const selectable = tab.spaceId === activeSpace.value?.id;
    if (selectable && shiftKey) selectRange(activeTabId.value, tab.id);
    else if (selectable && ctrlKey) toggleSelected(tab.id, true);
    else void run("tab.activate", { tab: tab.id });
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears of presses on its buttons
    <div
      ref={row}
      class="tab-row"
      data-state={tab.state}
      data-current={current || undefined}
      data-beside={beside || undefined}
      data-in-use={inUse || undefined}
      data-selected={tab.selected}
      data-pinned={tab.pinned}
      data-in-folder={tab.folder}
      onAuxClick={(event) => event.button === middleButton && close()}
      onContextMenu={(event) => openContextMenu(event, "Tab actions", tabMenu(tab))}
    >
      <button
        type="button"
        class="tab-open"
        title={[title, ...notes(tab, inUse)].join("\n")}
        aria-label={title}
        aria-description={notes(tab, inUse).join(", ") || undefined}
        aria-current={current}
        tabIndex={tabStop ? 0 : -1}
        data-tab={tab.id}
        onFocus={() => {
          cursor.value = tab.id;
        }}
        onClick={onClick}
        onKeyDown={(event) => event.key === "Delete" && run("tab.close", refOf(tab))}
      >
        <TabIcon tab={tab} />
        <span class="clipped">{title}</span>
        {tab.beside && <Columns2 class="tab-badge" />}
        {(tab.thread || inUse) && <Sparkles class="tab-badge agent" />}
        {tab.pinned && <Pin class="tab-badge pin" />}
      </button>
      {(tab.audible || tab.muted) && (
        <IconButton
          icon={tab.muted ? VolumeX : Volume2}
          label={tab.muted ? "Unmute tab" : "Mute tab"}
          class="tab-sound"
          tabIndex={-1}
          onClick={() => run("tab.mute", { tab: tab.id, on: !tab.muted })}
        />
      )}
      {!tab.pinned && (
        <IconButton icon={X} label="Close tab" class="tab-close" tabIndex={-1} onClick={close} />
      )}
    </div>
  );
}

function notes(tab: Tab, inUse: boolean) {
  return [
    tab.selected && "Selected",
    tab.pinned && "Pinned",
    tab.beside && "In a split view",
    tab.state === "hibernated" && "Hibernated",
    tab.state === "crashed" && "Crashed",
    tab.popup && "Pop-up",
    tab.muted ? "Muted" : tab.audible && "Playing sound",
    inUse ? "In use by the agent" : tab.thread && "Opened by the agent",
  ].filter(Boolean);
}
