import "./goals.css";
import { Plus, Target } from "lucide-preact";
import { show, showGoal } from "../agent/showing";
import { arrowThrough } from "../controls/arrows";
import { Button } from "../controls/Button";
import { goals } from "../link/state";
import { schedule, standing } from "./words";

export function GoalList() {
  const create = (
    <Button aria-label="New Goal" data-first onClick={() => show({ shows: "new-goal" })}>
      <Plus /> New Goal
    </Button>
  );
  if (goals.value.length === 0) {
    return (
      <div class="agent-body agent-welcome">
        <Target />
        <h3>No Goals in this Space</h3>
        <p>A Goal works by itself for days: it repeats a job, or watches a page until it changes.</p>
        {create}
      </div>
    );
  }
  const waitingFirst = [...goals.value].sort((a, b) => +(b.state === "waiting") - +(a.state === "waiting"));
  return (
    <div class="agent-body goal-list">
      <ul class="threads" aria-label="Goals in this Space" onKeyDown={arrowThrough("[data-goal]")}>
        {waitingFirst.map((goal) => (
          <li key={goal.id}>
            <button type="button" data-goal={goal.id} data-first onClick={() => showGoal(goal.id)}>
              <span class="clipped">{goal.objective}</span>
              <small class="clipped">
                <span data-goal-state={goal.state}>{standing(goal)}</span>
                {goal.every && ` · ${schedule(goal.every)}`}
                {goal.state === "sleeping" && goal.reason && ` · ${goal.reason}`}
              </small>
            </button>
          </li>
        ))}
      </ul>
      {create}
    </div>
  );
}
