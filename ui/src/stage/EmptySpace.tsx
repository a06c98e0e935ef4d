import "./EmptySpace.css";
import { Command, Eye, Keyboard, type LucideIcon, Plus, Sparkles, VenetianMask } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import type { Space } from "../api.gen";
import { Keys } from "../controls/Keys";
import { currentPopover } from "../controls/popover";
import { openNewTabDock } from "../dock/CommandDock";
import { ImportOffer } from "../library/ImportOffer";
import { run } from "../link/run";
import type { CommandName } from "../link/socket";
import { shortcut, tabs } from "../link/state";
import { isTextField } from "../window/focus";

const starts: { command: CommandName; label: string; Icon: LucideIcon }[] = [
  { command: "dock.new-tab", label: "Open a page", Icon: Plus },
  { command: "agent.focus", label: "Give the agent a task", Icon: Sparkles },
  { command: "dock.palette", label: "Run a command", Icon: Command },
  { command: "help.keys", label: "See every shortcut", Icon: Keyboard },
];

export function EmptySpace({ space }: { space: Space }) {
  useLayoutEffect(() => {
    addEventListener("keydown", typeIntoDock);
    return () => removeEventListener("keydown", typeIntoDock);
  }, []);
  // A task never brings its tab to the front, so this screen would hide that it has one.
  const agentTab = tabs.value.findLast((tab) => tab.spaceId === space.id && tab.thread);

  return (
    <section class="stage-message empty-space" aria-label="Empty Space">
      <div class="empty-arch">{space.private && <VenetianMask />}</div>
      <h2 dir="auto">{space.name}</h2>
      <p>
        {space.private
          ? "Pages, cookies and agent threads here stay in memory, and are gone when this Space closes. Sites and your network still see your visits."
          : "This Space keeps its own sign-ins, cookies and history. Start typing to go somewhere."}
      </p>
      <div class="empty-starts">
        {agentTab && (
          <button type="button" onClick={() => run("tab.activate", { tab: agentTab.id })}>
            <Eye />
            <span class="clipped">Show the agent’s page</span>
          </button>
        )}
        {starts.map(({ command, label, Icon }) => (
          <button key={command} type="button" onClick={() => run(command, {})}>
            <Icon />
            <span class="clipped">{label}</span>
            <Keys chord={shortcut(command)} />
          </button>
        ))}
        {!space.private && <ImportOffer />}
      </div>
    </section>
  );
}

function typeIntoDock(event: KeyboardEvent) {
  if (event.ctrlKey || event.altKey || event.metaKey || isTextField(event.target) || currentPopover()) return;
  if (!/^\S$/u.test(event.key)) return;
  event.preventDefault();
  openNewTabDock(event.key);
}
