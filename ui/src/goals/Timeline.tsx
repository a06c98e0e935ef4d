import { useSignal } from "@preact/signals";
import { openThread } from "../agent/activity";
import type { GoalEvent } from "../api.gen";
import { Button } from "../controls/Button";
import { sentence } from "../controls/sentence";
import { moment } from "./words";

const atFirst = 30;

const leads: Record<string, string> = {
  checkpoint: "Checkpoint",
  sent: "Sent",
  file: "Saved",
  result: "Result",
};

export function Timeline({ events }: { events: GoalEvent[] }) {
  const most = useSignal(atFirst);
  return (
    <>
      <ul class="goal-timeline">
        {events.slice(0, most.value).map(({ at, kind, text, thread }, index) => (
          <li key={events.length - index} data-event={kind}>
            <time dateTime={at}>{moment(at)}</time>
            <p class={leads[kind] ? "" : sentence(text)} title={text}>
              {leads[kind] && <b>{leads[kind]} </b>}
              <bdi>{kind === "file" ? text.split(/[/\\]/).at(-1) : text}</bdi>
            </p>
            {kind === "turn" && thread && (
              <button type="button" class="goal-steps" onClick={() => openThread(thread)}>
                Show its steps
              </button>
            )}
          </li>
        ))}
      </ul>
      {events.length > most.value && (
        <Button
          onClick={() => {
            most.value *= 4;
          }}
        >
          Earlier
        </Button>
      )}
    </>
  );
}
