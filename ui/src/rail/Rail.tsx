import "./Rail.css";
import { useComputed } from "@preact/signals";
import { Keyboard, Layers, Plus, Settings, Volume2 } from "lucide-preact";
import type { Space } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { IconButton } from "../controls/Button";
import { openContextMenu } from "../controls/Menu";
import { openShortcutSheet } from "../help/ShortcutSheet";
import { run } from "../link/run";
import { spaces, tabs, view } from "../link/state";
import { openSettings } from "../settings/Settings";
import { MoveGrip } from "../window/Grips";
import { openSpaceForm } from "./SpaceForm";
import { SpaceMark } from "./SpaceMark";
import { spaceMenu } from "./spaceMenu";

export function Rail() {
  return (
    <nav class="rail" aria-label="Spaces">
      <ul class="rail-spaces" onKeyDown={arrowThrough("button")}>
        {spaces.value.map((space) => (
          <SpaceButton key={space.id} space={space} />
        ))}
      </ul>
      <IconButton icon={Plus} label="New Space" keysOf="space.new-form" onClick={() => openSpaceForm()} />
      <MoveGrip />
      <IconButton
        icon={Layers}
        label="All Spaces"
        keysOf="view.all-spaces"
        aria-pressed={view.value.allSpaces}
        onClick={() => run("view.all-spaces", {})}
      />
      <IconButton icon={Keyboard} label="Keyboard shortcuts" keysOf="help.keys" onClick={openShortcutSheet} />
      <IconButton icon={Settings} label="Settings" keysOf="settings.show" onClick={openSettings} />
    </nav>
  );
}

function SpaceButton({ space }: { space: Space }) {
  const plays = useComputed(() =>
    tabs.value.some((tab) => tab.spaceId === space.id && tab.audible && !tab.muted),
  ).value;
  const notes = [
    space.private && "Private",
    plays && "Playing sound",
    space.working && "The agent is working here",
    space.goalWaits && "A Goal needs you",
  ].filter(Boolean);
  return (
    <li>
      <button
        type="button"
        class="rail-space"
        style={{ "--color": space.color }}
        title={[space.name, ...notes].join("\n")}
        aria-label={space.name}
        aria-current={space.active}
        tabIndex={space.active ? 0 : -1}
        data-space={space.id}
        onClick={() => run("space.activate", { space: space.id })}
        onContextMenu={(event) => openContextMenu(event, "Space actions", spaceMenu(space))}
      >
        <SpaceMark space={space} large />
        {(space.working || space.goalWaits) && <span class="rail-agent" data-waits={space.goalWaits} />}
        {plays && !space.active && <Volume2 class="rail-sound" />}
      </button>
    </li>
  );
}
