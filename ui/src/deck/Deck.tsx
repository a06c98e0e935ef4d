import "./Deck.css";
import { Ellipsis, Plus, Search } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { Keys } from "../controls/Keys";
import { openMenu } from "../controls/Menu";
import { openNewTabDock } from "../dock/CommandDock";
import { FirstImportOffer } from "../library/ImportOffer";
import { activeSpace, shortcut, view } from "../link/state";
import { spaceMenu } from "../rail/spaceMenu";
import { MoveGrip } from "../window/Grips";
import { onDeckKey } from "./deckKeys";
import { onDeckPointerDown } from "./drag";
import { sections } from "./rows";
import { SelectionBar } from "./SelectionBar";
import { TabList } from "./TabList";
import { openTabSearch } from "./TabSearch";

export function Deck() {
  const { allSpaces } = view.value;
  return (
    <nav class="deck" aria-label="Tabs">
      <div class="deck-head">
        <h1 class="clipped">{allSpaces ? "All Spaces" : activeSpace.value?.name}</h1>
        <MoveGrip />
        <IconButton
          icon={Search}
          label="Search tabs"
          keysOf="tab.search"
          class="deck-search"
          onClick={openTabSearch}
        />
        <IconButton icon={Ellipsis} label="Space menu" aria-haspopup="menu" onClick={openSpaceMenu} />
      </div>
      <button type="button" class="deck-new" onClick={() => openNewTabDock()}>
        <Plus />
        <span class="clipped">New tab</span>
        <Keys chord={shortcut("dock.new-tab")} />
      </button>
      {/* biome-ignore lint/a11y/noStaticElementInteractions: it hears of keys and presses on its buttons */}
      <div class="deck-tabs" onKeyDown={onDeckKey} onPointerDown={onDeckPointerDown}>
        {sections.value.map((section) => (
          <TabList key={section.space.id} section={section} headed={allSpaces} />
        ))}
      </div>
      <div class="deck-end" />
      <SelectionBar />
      <FirstImportOffer />
    </nav>
  );
}

function openSpaceMenu({ currentTarget }: { currentTarget: HTMLElement }) {
  const { left, bottom } = currentTarget.getBoundingClientRect();
  if (activeSpace.value)
    openMenu({ label: "Space actions", groups: spaceMenu(activeSpace.value), x: left, y: bottom + 4 });
}
