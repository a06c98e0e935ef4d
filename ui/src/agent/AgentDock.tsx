import "./AgentDock.css";
import { useSignal } from "@preact/signals";
import { History, SquarePen, X } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { taskRunning, thread } from "../link/state";
import { Approvals } from "./Approvals";
import { Composer, focusComposer } from "./Composer";
import { ThreadList } from "./ThreadList";
import { Transcript } from "./Transcript";
import { Welcome } from "./Welcome";

const openingWaitMs = 500;

/** Focuses the safe answer to a waiting approval, or else the message box. */
export async function focusAgentDock() {
  // The state that opens the dock is drawn a moment after it arrives, and may trail the cue.
  const deadline = performance.now() + openingWaitMs;
  do await new Promise((resolve) => setTimeout(resolve));
  while (!document.querySelector(".agent-dock") && performance.now() < deadline);

  const refuse = document.querySelector<HTMLElement>("[data-refuse]");
  if (refuse) refuse.focus({ focusVisible: true });
  else focusComposer();
}

export function AgentDock() {
  const listing = useSignal(false);
  const open = thread.value;

  function backToThread() {
    listing.value = false;
    focusComposer();
  }

  function stopOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.isComposing || !taskRunning.value) return;
    event.preventDefault();
    void run("thread.stop", {});
  }

  return (
    <aside
      class="agent-dock"
      aria-label="Agent dock"
      data-thread-state={open?.state}
      onKeyDown={stopOnEscape}
    >
      <div class="agent-head">
        <h2 class="clipped">{listing.value ? "Threads" : open?.title || "Agent"}</h2>
        <IconButton
          icon={History}
          label="Threads"
          aria-pressed={listing.value}
          onClick={() => {
            listing.value = !listing.value;
          }}
        />
        <IconButton
          icon={SquarePen}
          label="New thread"
          keysOf="agent.new"
          onClick={() => {
            void run("agent.new", {});
            backToThread();
          }}
        />
        <IconButton
          icon={X}
          label="Close agent dock"
          keysOf="agent.toggle"
          onClick={() => run("agent.toggle", {})}
        />
      </div>
      {listing.value ? (
        <ThreadList onOpen={backToThread} />
      ) : open ? (
        <Transcript key={open.id} thread={open} />
      ) : (
        <Welcome />
      )}
      <Approvals />
      <Composer onSend={backToThread} />
    </aside>
  );
}
