import "./TabRow.css";
import { Sparkles, Volume2, X } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import type { Tab } from "../api.gen";
import { IconButton } from "../controls/Button";
import { openContextMenu } from "../controls/Menu";
import { tabTitle } from "../dock/addressText";
import { run } from "../link/run";
import { TabIcon } from "./TabIcon";
import { tabMenu } from "./tabMenu";

const middleButton = 1;

export function TabRow({ tab, current, tabStop }: { tab: Tab; current: boolean; tabStop: boolean }) {
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (current) row.current?.scrollIntoView({ block: "nearest" });
  }, [current]);

  const title = tabTitle(tab);
  const close = () => run("tab.close", { tab: tab.id });

  return (
    <li
      ref={row}
      class="tab-row"
      data-state={tab.state}
      onAuxClick={(event) => event.button === middleButton && close()}
      onContextMenu={(event) => openContextMenu(event, "Tab actions", tabMenu(tab))}
    >
      <button
        type="button"
        class="tab-open"
        title={[title, ...notes(tab)].join("\n")}
        aria-label={title}
        aria-current={current}
        tabIndex={tabStop ? 0 : -1}
        data-tab={tab.id}
        onClick={() => run("tab.activate", { tab: tab.id })}
        onKeyDown={(event) => event.key === "Delete" && close()}
      >
        <TabIcon tab={tab} />
        <span class="clipped">{title}</span>
        {tab.audible && <Volume2 class="tab-badge" />}
        {tab.thread && <Sparkles class="tab-badge agent" />}
      </button>
      <IconButton icon={X} label="Close tab" class="tab-close" tabIndex={-1} onClick={close} />
    </li>
  );
}

function notes(tab: Tab) {
  return [
    tab.state === "hibernated" && "Hibernated",
    tab.state === "crashed" && "Crashed",
    tab.popup && "Pop-up",
    tab.audible && "Playing sound",
    tab.thread && "In use by the agent",
  ].filter(Boolean);
}
