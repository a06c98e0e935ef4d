import "./AgentDock.css";
import { useEffect } from "preact/hooks";
import type { Activity, Goal } from "../api.gen";
import { GoalFoot } from "../goals/GoalFoot";
import { GoalForm } from "../goals/GoalForm";
import { GoalList } from "../goals/GoalList";
import { GoalView } from "../goals/GoalView";
import { isClosed } from "../goals/words";
import { run } from "../link/run";
import { activeSpace, activities, goals, scope, taskRunning, thread, waitingGoals } from "../link/state";
import { Approvals } from "./Approvals";
import { dockActivity, openThread } from "./activity";
import { Composer, focusComposer } from "./Composer";
import { Disclosure } from "./Disclosure";
import { DockHead } from "./DockHead";
import { GuestFoot } from "./GuestFoot";
import { OtherAgents } from "./OtherAgents";
import { Reins } from "./Reins";
import { ScopePanel } from "./ScopePanel";
import { scopeShown, show, showGoal, shownGoal, shownGuest, shows, showThread } from "./showing";
import { ThreadList } from "./ThreadList";
import { Transcript } from "./Transcript";
import { Welcome } from "./Welcome";

const openingWaitMs = 500;

/** The state that opens the dock is drawn a moment after it arrives, and may trail the cue. */
async function drawn() {
  const deadline = performance.now() + openingWaitMs;
  do await new Promise((resolve) => setTimeout(resolve));
  while (!document.querySelector(".agent-dock") && performance.now() < deadline);
}

function focusFirst() {
  const selectors = ["[data-refuse]", "textarea", "[data-first]", "button"];
  const found = selectors.map((selector) => document.querySelector<HTMLElement>(`.agent-dock ${selector}`));
  found.find(Boolean)?.focus({ focusVisible: true });
}

/** Focuses the safe answer to a waiting approval, or else the message box. */
export async function focusAgentDock() {
  if (shows.value === "goals" || shows.value === "goal") showThread();
  await drawn();
  focusFirst();
}

/** Shows a Goal, or else the one that needs the person, or else all. */
export async function focusGoals(id?: string) {
  await drawn();
  const [waiting, another] = waitingGoals.value;
  if (id) showGoal(id);
  else if (waiting && !another) showGoal(waiting);
  else show({ shows: "goals" });
  await drawn();
  focusFirst();
}

/** The Goal that the dock's foot and scope are for: the one shown, or that of the turn shown. */
function goalInHand(): Goal | undefined {
  if (shows.value !== "thread" && shows.value !== "threads") return shownGoal.value;
  return goals.value.find(({ id }) => id === thread.value?.goal);
}

function activityInHand(): Activity | undefined {
  if (shows.value === "guest") return shownGuest.value;
  if (shows.value === "thread" || shows.value === "threads") return dockActivity.value;
  return undefined;
}

export function AgentDock() {
  const activity = activityInHand();
  useEffect(() => {
    scopeShown.value = false;
  }, [activeSpace.value?.id]);
  useEffect(() => showThread, []);

  function onEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.isComposing) return;
    if (scopeShown.value) scopeShown.value = false;
    else if (taskRunning.value && shows.value === "thread") void run("thread.stop", {});
    else return;
    event.preventDefault();
    focusComposer();
  }

  return (
    <aside
      class="agent-dock"
      aria-label="Agent dock"
      data-thread-state={thread.value?.state}
      onKeyDown={onEscape}
    >
      <DockHead />
      <OtherAgents
        list={activities.value.filter((other) => other !== activity)}
        onOpen={({ id, guest }) => (guest ? show({ shows: "guest", id }) : openThread(id))}
      />
      {scopeShown.value ? <ScopeBody /> : <Body />}
      <Approvals shown={activity?.id ?? shownGoal.value?.thread} />
      {activity && <Reins activity={activity} />}
      <Foot />
    </aside>
  );
}

function ScopeBody() {
  const [guest, goal] = [shownGuest.value, goalInHand()];
  if (guest)
    return <ScopePanel task={guest.id} scope={guest.scope} homeId={guest.spaceId} activity={guest} />;
  if (goal) return <ScopePanel task={goal.id} scope={goal.scope} homeId={goal.spaceId} />;
  const homeId = thread.value?.spaceId ?? activeSpace.value?.id;
  return <ScopePanel task="" scope={scope.value} homeId={homeId} activity={dockActivity.value} />;
}

function Body() {
  const [guest, goal, open] = [shownGuest.value, shownGoal.value, thread.value];
  if (guest) return <Transcript key={guest.id} thread={{ id: guest.id, items: guest.steps ?? [] }} />;
  if (goal) {
    const Kind = inForm() ? GoalForm : GoalView;
    return <Kind key={goal.id} goal={goal} />;
  }
  if (shows.value === "new-goal") return <GoalForm key={activeSpace.value?.id} />;
  if (shows.value === "goals") return <GoalList />;
  if (shows.value === "threads") return <ThreadList />;
  return open ? (
    <Transcript key={open.id} thread={open} held={Boolean(dockActivity.value?.hold)} />
  ) : (
    <Welcome />
  );
}

const inForm = () => shows.value === "goal-form" || shownGoal.value?.state === "draft";

function Foot() {
  const [guest, goal] = [shownGuest.value, goalInHand()];
  if (guest) return <GuestFoot guest={guest} />;
  if (shows.value === "new-goal") return <Disclosure />;
  if (shows.value === "goals" || inForm() || (goal && isClosed(goal))) return null;
  if (goal) return <GoalFoot key={goal.id} goal={goal} />;
  return (
    <>
      <Disclosure />
      <Composer />
    </>
  );
}
