import "./AgentDock.css";
import { ArrowLeft, History, OctagonX, SquarePen, X } from "lucide-preact";
import { useEffect } from "preact/hooks";
import type { Activity } from "../api.gen";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { activeSpace, activities, scope, taskRunning, thread } from "../link/state";
import { Approvals } from "./Approvals";
import { dockActivity } from "./activity";
import { Composer, focusComposer } from "./Composer";
import { Disclosure } from "./Disclosure";
import { GuestFoot } from "./GuestFoot";
import { guestTitle, OtherAgents } from "./OtherAgents";
import { Reins } from "./Reins";
import { ScopePanel } from "./ScopePanel";
import { listShown, scopeShown, showGuest, shownGuest, showThread } from "./showing";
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
  const open = thread.value;
  const guest = shownGuest.value;
  const activity = guest ?? dockActivity.value;
  useEffect(() => showThread, [activeSpace.value?.id]);

  function backToThread() {
    showThread();
    focusComposer();
  }

  function openActivity({ id, guest }: Activity) {
    showGuest(guest ? id : "");
    if (!guest) void run("agent.open", { thread: id });
  }

  function onEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.isComposing) return;
    if (scopeShown.value) scopeShown.value = false;
    else if (taskRunning.value && !guest) void run("thread.stop", {});
    else return;
    event.preventDefault();
    focusComposer();
  }

  return (
    <aside class="agent-dock" aria-label="Agent dock" data-thread-state={open?.state} onKeyDown={onEscape}>
      <div class="agent-head">
        {guest && <IconButton icon={ArrowLeft} label="Back to the thread" onClick={backToThread} />}
        <h2 class="clipped">{heading()}</h2>
        {activities.value.some(({ hold }) => hold !== "stopped") && (
          <IconButton
            icon={OctagonX}
            label="Stop every agent"
            keysOf="agent.stop-all"
            onClick={() => run("agent.stop-all", {})}
          />
        )}
        <IconButton
          icon={History}
          label="Threads"
          aria-pressed={listShown.value}
          onClick={() => {
            const shown = listShown.value;
            showThread();
            listShown.value = !shown;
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
      <OtherAgents list={activities.value.filter((other) => other !== activity)} onOpen={openActivity} />
      <Body onOpen={backToThread} />
      <Approvals />
      {activity && <Reins activity={activity} />}
      {guest ? (
        <GuestFoot guest={guest} />
      ) : (
        <>
          <Disclosure />
          <Composer />
        </>
      )}
    </aside>
  );
}

function heading(): string {
  if (scopeShown.value) return "Scope";
  if (shownGuest.value) return `${guestTitle} in ${shownGuest.value.space}`;
  return listShown.value ? "Threads" : thread.value?.title || "Agent";
}

function Body({ onOpen }: { onOpen: () => void }) {
  const guest = shownGuest.value;
  if (scopeShown.value) {
    return guest ? (
      <ScopePanel scope={guest.scope} homeId={guest.spaceId} activity={guest} />
    ) : (
      <ScopePanel scope={scope.value} homeId={activeSpace.value?.id} activity={dockActivity.value} />
    );
  }
  if (guest) return <Transcript key={guest.id} thread={{ id: guest.id, items: guest.steps ?? [] }} />;
  if (listShown.value) return <ThreadList onOpen={onOpen} />;
  const open = thread.value;
  return open ? (
    <Transcript key={open.id} thread={open} held={Boolean(dockActivity.value?.hold)} />
  ) : (
    <Welcome />
  );
}
