import { ArrowLeft, History, OctagonX, SquarePen, Target, X } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { activities, thread, waitingGoals } from "../link/state";
import { backToThread } from "./activity";
import { guestTitle } from "./OtherAgents";
import { scopeShown, show, shownGoal, shownGuest, shows, type View } from "./showing";

export function DockHead() {
  const back = wayBack();
  const inGoals = shows.value.includes("goal");
  return (
    <div class="agent-head">
      {back && <IconButton icon={ArrowLeft} label={back.label} onClick={() => show(back.to)} />}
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
        icon={Target}
        label="Goals"
        keysOf="goal.view"
        class="goals-button"
        aria-pressed={inGoals}
        data-waiting={waitingGoals.value.length > 0}
        onClick={() => show({ shows: inGoals ? "thread" : "goals" })}
      />
      <IconButton
        icon={History}
        label="Threads"
        aria-pressed={shows.value === "threads"}
        onClick={() => show({ shows: shows.value === "threads" ? "thread" : "threads" })}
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
  );
}

function wayBack(): { label: string; to: View } | undefined {
  const turnOf = thread.value?.goal;
  if (shows.value === "guest") return { label: "Back to the thread", to: { shows: "thread" } };
  if (shows.value === "goal") return { label: "Back to Goals", to: { shows: "goals" } };
  if (shows.value === "thread" && turnOf)
    return { label: "Back to the Goal", to: { shows: "goal", id: turnOf } };
  return undefined;
}

function heading(): string {
  if (scopeShown.value) return "Scope";
  return {
    thread: thread.value?.title || "Agent",
    threads: "Threads",
    guest: `${guestTitle} in ${shownGuest.value?.space}`,
    goals: "Goals",
    goal: shownGoal.value?.state === "draft" ? "Confirm the Goal" : "Goal",
    "goal-form": "Edit Goal",
    "new-goal": "New Goal",
  }[shows.value];
}
