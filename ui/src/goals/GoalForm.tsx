import "./goals.css";
import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { modes } from "../agent/ModePicker";
import { show, showGoal } from "../agent/showing";
import type { Goal, NewGoal } from "../api.gen";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { lazily } from "../controls/lazily";
import { Choices } from "../controls/Setting";
import { useSubmit } from "../library/useSubmit";
import { call, type Outcome } from "../link/socket";
import { activeSpace } from "../link/state";
import { usualSchedules } from "./words";

// Swedish is the locale that writes 2031-03-14 09:00, which Go reads back.
const asTyped = lazily(() => new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "short" }));

function fieldsOf(goal?: Goal) {
  return {
    objective: goal?.objective ?? "",
    mode: goal?.mode ?? "guided",
    every: goal?.every ?? "",
    turns: String(goal?.budget.turns ?? ""),
    tokens: String(goal?.budget.tokens ?? "").replace(/000000$/, "M"),
    until: goal?.budget.until ? asTyped().format(new Date(goal.budget.until)) : "",
  };
}

/** Makes a Goal, changes one, or has the person confirm a draft. */
export function GoalForm({ goal }: { goal?: Goal }) {
  const before = useSignal(fieldsOf(goal)).value;
  const objective = useSignal(before.objective);
  const mode = useSignal(before.mode);
  const every = useSignal(before.every);
  const turns = useSignal(before.turns);
  const tokens = useSignal(before.tokens);
  const until = useSignal(before.until);
  const revoked = useSignal<string[]>([]);
  const id = useSignal(goal?.id);
  const leave = () => (id.value ? showGoal(id.value) : show({ shows: "goals" }));
  const { form, problem, sending } = useSubmit(leave);
  const isDraft = goal?.state === "draft";
  const isUnused = isDraft && goal.spent.turns === 0; // an imported draft has a past to lose
  useLayoutEffect(() => form.current?.querySelector("textarea")?.focus(), []);

  async function save(): Promise<Outcome<unknown>> {
    // Only what was changed is sent, so that a budget nobody chose can follow the schedule.
    const changed = (text: string, was: string) => (text === was ? undefined : text);
    const budgets = [changed(turns.value, before.turns), changed(tokens.value, before.tokens)].map(amount);
    if (budgets.some((budget) => budget !== undefined && !Number.isSafeInteger(budget))) {
      return {
        problem: {
          kind: "bad-argument",
          message: "a budget is a whole number",
          hint: "write 50, 200k or 10M",
        },
      };
    }
    const plan: NewGoal = {
      objective: changed(objective.value, before.objective),
      mode: changed(mode.value, before.mode),
      every: changed(every.value, before.every),
      until: changed(until.value, before.until),
      turns: budgets[0],
      tokens: budgets[1],
    };
    if (!goal) {
      const made = await call("goal.new", { ...plan, space: activeSpace.value?.id });
      if (!made.problem) id.value = made.result.id;
      return made;
    }
    const revoke = revoked.value.filter((text) => goal.standing?.includes(text));
    const edited = await call("goal.edit", { ...plan, goal: goal.id, revoke });
    return isDraft && !edited.problem ? call("goal.resume", { goal: goal.id }) : edited;
  }

  function discard() {
    if (isUnused) void call("goal.delete", { goal: goal.id });
    if (isDraft) show({ shows: "goals" });
    else leave();
  }

  return (
    <form class="agent-body goal goal-form" aria-label="Goal form" {...sending(save)}>
      <label class="field">
        Objective
        <textarea
          class="entry"
          aria-label="Objective"
          placeholder="Fetch my new invoices from billing.example"
          spellcheck={false}
          dir="auto"
          value={objective.value}
          onInput={(event) => {
            objective.value = event.currentTarget.value;
          }}
        />
      </label>
      <div class="field">
        Repeat
        <Choices
          label="Repeat"
          options={usualSchedules}
          value={every.value.trim()}
          choose={(choice) => {
            every.value = choice;
          }}
        />
      </div>
      <Field label="Or every" text={every} placeholder="30m, 3d, or a cron line: 0 9 * * mon" />
      {(!goal || isDraft) && every.value.trim() && (
        <p class="goal-reason">It also runs once now, as soon as you start it.</p>
      )}
      <div class="field">
        Mode
        <Choices
          label="Mode"
          options={modes.map(({ mode, label }) => [mode, label])}
          value={mode.value}
          choose={(choice) => {
            mode.value = choice;
          }}
        />
      </div>
      {goal?.standing && (
        <fieldset>
          <legend>It may do these without asking, every time</legend>
          {goal.standing.map((text) => (
            <label key={text} class="goal-standing">
              <input
                type="checkbox"
                aria-label={text}
                checked={!revoked.value.includes(text)}
                onChange={({ currentTarget: { checked } }) => {
                  revoked.value = checked
                    ? revoked.value.filter((t) => t !== text)
                    : [...revoked.value, text];
                }}
              />
              {text}
            </label>
          ))}
        </fieldset>
      )}
      <div class="goal-budgets">
        <Field label="Most turns" text={turns} placeholder="Usual" />
        <Field label="Most tokens" text={tokens} placeholder="Usual" />
        <Field label="Ends" text={until} placeholder="Never, 30d, or 2031-03-14 09:00" />
      </div>
      <div class="goal-form-foot">
        <Failure problem={problem.value} />
        <Button aria-label={isUnused ? "Discard" : "Cancel"} onClick={discard}>
          {isUnused ? "Discard" : "Cancel"}
        </Button>
        <Button type="submit" tone="primary" aria-label={goal && !isDraft ? "Save" : "Start Goal"}>
          {goal && !isDraft ? "Save" : "Start Goal"}
        </Button>
      </div>
    </form>
  );
}

/** Reads 200000, 200,000 or 200k. Empty is undefined, and anything else not a number. */
function amount(text = ""): number | undefined {
  if (!text.trim()) return undefined;
  const plain = text.replace(/(?<=\d)[ ,](?=\d{3}\b)/g, "").trim();
  return Number(plain.replace(/\s*k$/i, "e3").replace(/\s*m$/i, "e6"));
}
