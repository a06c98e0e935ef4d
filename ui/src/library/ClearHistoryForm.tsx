import "./forms.css";
import { useSignal } from "@preact/signals";
import type { Forget, Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { openPopover } from "../controls/popover";
import { call } from "../link/socket";
import { activeSpace } from "../link/state";
import { finish } from "../window/focus";
import { midnight } from "./days";
import { useSubmit } from "./useSubmit";

const hourMs = 3_600_000;
const allTime = "All time";
const between = "Between dates";
const hours: Record<string, number> = {
  "Last hour": 1,
  "Last 24 hours": 24,
  "Last 7 days": 7 * 24,
  "Last 4 weeks": 28 * 24,
};
const noDates: Problem = { kind: "bad-argument", message: "give the first day, the last day, or both" };

export function openClearHistoryForm() {
  const space = activeSpace.value;
  openPopover(
    <Dialog label="Clear history" title={`Clear the history of ${space?.name}`}>
      <ClearHistoryForm space={space?.id ?? ""} done={() => finish()} />
    </Dialog>,
  );
}

export function ClearHistoryForm({ space, done }: { space: string; done: () => void }) {
  const range = useSignal("Last hour");
  const site = useSignal("");
  const firstDay = useSignal("");
  const lastDay = useSignal("");
  const { form, problem, busy, submit } = useSubmit(done);

  function visits(): Forget | undefined {
    const back = hours[range.value];
    if (back) return { since: new Date(Date.now() - back * hourMs).toISOString() };
    if (range.value === allTime) return { all: true };
    const start = (day: string, later: number) =>
      day ? midnight(new Date(`${day}T00:00`), later).toJSON() : undefined;
    const dates = { since: start(firstDay.value, 0), until: start(lastDay.value, 1) };
    return dates.since || dates.until ? dates : undefined;
  }

  async function clear() {
    const picked = visits();
    return picked
      ? call("history.delete", { ...picked, space, site: site.value.trim() })
      : { problem: noDates };
  }

  return (
    <form ref={form} class="library-form" onSubmit={() => submit(clear)}>
      <div class="library-pair" role="radiogroup" aria-label="Time range">
        {[...Object.keys(hours), allTime, between].map((label) => (
          <label key={label}>
            <input
              type="radio"
              name="range"
              checked={label === range.value}
              data-first={label === range.value || undefined}
              onChange={() => {
                range.value = label;
              }}
            />
            {label}
          </label>
        ))}
      </div>
      {range.value === between && (
        <div class="library-pair">
          <Field label="First day" type="date" text={firstDay} />
          <Field label="Last day" type="date" text={lastDay} />
        </div>
      )}
      <Field label="Site" text={site} placeholder="Every site" />
      <p class="dialog-text">Sign-ins, bookmarks and other Spaces are kept.</p>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button onClick={done}>Cancel</Button>
        <Button type="submit" tone="danger">
          {busy.value ? "Clearing…" : "Clear history"}
        </Button>
      </div>
    </form>
  );
}
