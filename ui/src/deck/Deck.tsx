import "./Deck.css";
import { Ellipsis, Plus } from "lucide-preact";
import type { Space } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { IconButton } from "../controls/Button";
import { Keys } from "../controls/Keys";
import { openMenu } from "../controls/Menu";
import { openNewTabDock } from "../dock/CommandDock";
import { activeSpace, activeTab, shortcut, spaces, tabs, view } from "../link/state";
import { SpaceMark } from "../rail/SpaceMark";
import { spaceMenu } from "../rail/spaceMenu";
import { MoveGrip } from "../window/Grips";
import { TabRow } from "./TabRow";

export function Deck() {
  const { allSpaces } = view.value;
  const shown = spaces.value.filter((space) => allSpaces || space.active);
  // The list is one stop for the Tab key, however long it is. Arrow keys move inside it.
  const tabStop = activeTab.value ?? tabs.value.find((tab) => shown.some(({ id }) => id === tab.spaceId));
  return (
    <nav class="deck" aria-label="Tabs">
      <div class="deck-head">
        <h1 class="clipped">{allSpaces ? "All Spaces" : activeSpace.value?.name}</h1>
        <MoveGrip />
        <IconButton icon={Ellipsis} label="Space menu" aria-haspopup="menu" onClick={openSpaceMenu} />
      </div>
      <button type="button" class="deck-new" aria-label="New tab" onClick={() => openNewTabDock()}>
        <Plus />
        <span class="clipped">New tab</span>
        <Keys chord={shortcut("dock.new-tab")} />
      </button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it only moves the focus among its buttons */}
      <div class="deck-tabs" onKeyDown={arrowThrough("[data-tab]")}>
        {shown.map((space) => (
          <Group key={space.id} space={space} headed={allSpaces} tabStop={tabStop?.id} />
        ))}
      </div>
    </nav>
  );
}

function Group({ space, headed, tabStop }: { space: Space; headed: boolean; tabStop?: string }) {
  const own = tabs.value.filter((tab) => tab.spaceId === space.id);
  return (
    <>
      {headed && (
        <h2 class="deck-group" aria-label={space.name} style={{ "--color": space.color }}>
          <SpaceMark space={space} />
          <span class="clipped">{space.name}</span>
          <small>{own.length}</small>
        </h2>
      )}
      <ul aria-label={`Tabs in ${space.name}`}>
        {own.map((tab) => (
          <TabRow
            key={tab.id}
            tab={tab}
            current={tab.id === activeTab.value?.id}
            tabStop={tab.id === tabStop}
          />
        ))}
      </ul>
    </>
  );
}

function openSpaceMenu({ currentTarget }: { currentTarget: HTMLElement }) {
  const { left, bottom } = currentTarget.getBoundingClientRect();
  if (activeSpace.value)
    openMenu({ label: "Space actions", groups: spaceMenu(activeSpace.value), x: left, y: bottom + 4 });
}
