import "./goals.css";
import { useComputed } from "@preact/signals";
import { Ban, FileText, Pause, Pencil, Play, Trash2 } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { Markdown } from "../agent/Markdown";
import { Rule } from "../agent/ScopePanel";
import { show, shownGoal } from "../agent/showing";
import type { Goal } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { confirmFirst } from "../controls/Confirm";
import { sentence } from "../controls/sentence";
import { run } from "../link/run";
import { call } from "../link/socket";
import { approvals } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { Timeline } from "./Timeline";
import { count, isClosed, moment, schedule, standing } from "./words";

export function GoalView({ goal }: { goal: Goal }) {
  const { id, objective, state, reason, result, evidence, checkpoint } = goal;
  const updated = useComputed(() => shownGoal.value?.updated);
  const shown = useAnswer(() => {
    void updated.value;
    return () => call("goal.show", { goal: id });
  });
  const timeline = resultOf(shown.value)?.timeline ?? [];
  const files = [...new Set(timeline.filter(({ kind }) => kind === "file").map(({ text }) => text))];
  return (
    <section class="agent-body goal" aria-label="Goal">
      <p class="goal-objective" dir="auto">
        {objective}
      </p>
      <div role="status">
        <strong data-goal-state={state}>{standing(goal)}</strong>
        {reason && <p class={`goal-reason ${sentence(reason)}`}>{reason}</p>}
      </div>
      <Controls goal={goal} />
      <Facts goal={goal} />
      {result && (
        <Part name={state === "completed" ? "Result" : "Latest result"}>
          <Markdown text={result} />
        </Part>
      )}
      {evidence && (
        <Part name="The agent’s evidence">
          <Markdown text={evidence} />
        </Part>
      )}
      {files.length > 0 && (
        <Part name="Files">
          <ul class="goal-files">
            {files.map((path) => (
              <li key={path}>
                <button
                  type="button"
                  title={`Show ${path}`}
                  onClick={() => run("goal.file", { goal: id, path })}
                >
                  <FileText />
                  <span class="clipped">{path.split(/[/\\]/).at(-1)}</span>
                </button>
              </li>
            ))}
          </ul>
        </Part>
      )}
      {goal.standing && !isClosed(goal) && (
        <Part name="Without asking">
          {goal.standing.map((text) => (
            <Rule key={text} text={text} remove={() => run("goal.edit", { goal: id, revoke: [text] })} />
          ))}
        </Part>
      )}
      {checkpoint && !isClosed(goal) && (
        <Part name="The agent’s checkpoint">
          <p class="goal-checkpoint" dir="auto">
            {checkpoint}
          </p>
        </Part>
      )}
      {timeline.length > 0 && (
        <Part name="Timeline">
          <Timeline events={timeline} />
        </Part>
      )}
    </section>
  );
}

function Part({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <section aria-label={name}>
      <h3>{name}</h3>
      {children}
    </section>
  );
}

function Facts({ goal: { every, watch, wakes, spent, budget } }: { goal: Goal }) {
  const facts = [
    ["Repeats", every && schedule(every)],
    ["Watches", watch && (watch.text ? `“${watch.text}” at ${watch.url}` : watch.url)],
    ["Last look", watch?.fault && `Failed: ${watch.fault}`],
    ["Next look", watch && moment(watch.next)],
    ["Wakes by", watch && wakes && moment(wakes)],
    ["Turns", `${spent.turns} of ${budget.turns}`],
    ["Tokens", `${count().format(spent.tokens)} of ${count().format(budget.tokens)}`],
    ["Ends", budget.until && moment(budget.until)],
  ];
  return (
    <dl class="goal-facts" aria-label="Schedule and spending">
      {facts.flatMap(([name, value]) =>
        value ? [<dt key={name}>{name}</dt>, <dd key={`${name}:`}>{value}</dd>] : [],
      )}
    </dl>
  );
}

const resumeNames: Record<string, string> = { sleeping: "Run now", failed: "Try again" };

function Controls({ goal }: { goal: Goal }) {
  const { id, state } = goal;
  const ref = { goal: id };
  const resume = resumeNames[state] ?? "Resume";
  const underWay = ["running", "sleeping", "waiting"].includes(state);
  const asking = approvals.value.some((card) => card.goal === id);
  const cancel = () =>
    confirmFirst({
      action: "End Goal",
      keep: "Keep it",
      title: "Cancel this Goal?",
      consequence: "It stops now and cannot be resumed. Its timeline, results and files stay.",
      confirmed: () => run("goal.cancel", ref),
    });
  const erase = () =>
    confirmFirst({
      action: "Delete Goal",
      title: "Delete this Goal?",
      consequence:
        "Its timeline and turns are erased, also from memory. Its files stay. This cannot be undone.",
      confirmed: () => run("goal.delete", ref),
    });
  return (
    <div class="goal-controls">
      {!isClosed(goal) && state !== "running" && !asking && (
        <Button
          aria-label={resume}
          tone={state === "sleeping" ? "plain" : "primary"}
          onClick={() => run("goal.resume", ref)}
        >
          <Play /> {resume}
        </Button>
      )}
      {underWay && (
        <Button aria-label="Pause Goal" onClick={() => run("goal.pause", ref)}>
          <Pause /> Pause
        </Button>
      )}
      {isClosed(goal) && (
        <Button aria-label="Delete Goal" onClick={erase}>
          <Trash2 /> Delete
        </Button>
      )}
      <span />
      {!isClosed(goal) && (
        <>
          {!underWay && <IconButton icon={Trash2} label="Delete Goal" onClick={erase} />}
          <IconButton icon={Pencil} label="Edit Goal" onClick={() => show({ shows: "goal-form", id })} />
          <IconButton icon={Ban} label="Cancel Goal" onClick={cancel} />
        </>
      )}
    </div>
  );
}
