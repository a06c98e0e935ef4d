import "./ThreadList.css";
import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Summary } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { IconButton } from "../controls/Button";
import { confirmFirst } from "../controls/Confirm";
import { lazily } from "../controls/lazily";
import { run } from "../link/run";
import { thread, threads } from "../link/state";
import { openThread } from "./activity";
import { MemoryHits } from "./MemoryHits";

const when = lazily(() => new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" }));
const stateLabels: Record<string, string> = { running: "Running", failed: "Failed", stopped: "Stopped" };

export function ThreadList() {
  const query = useSignal("");
  const box = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => box.current?.focus(), []);
  const arrows = arrowThrough("input, [data-thread]");
  return (
    <section
      class="agent-body thread-list"
      aria-label="Threads and search"
      onKeyDown={(event) => (event.target !== box.current || event.key.startsWith("Arrow")) && arrows(event)}
    >
      <input
        ref={box}
        type="text"
        class="entry"
        aria-label="Search threads and Goals"
        placeholder="Search threads and Goals"
        autocomplete="off"
        spellcheck={false}
        dir="auto"
        value={query.value}
        onInput={(event) => {
          query.value = event.currentTarget.value;
        }}
      />
      {query.value.trim() ? <MemoryHits query={query} /> : <Threads />}
    </section>
  );
}

function Threads() {
  if (threads.value.length === 0) return <p class="threads-none">No threads in this Space yet.</p>;
  return (
    <ul class="threads" aria-label="Threads in this Space">
      {threads.value.map((summary) => (
        <li key={summary.id}>
          <button
            type="button"
            aria-label={summary.title}
            aria-current={summary.id === thread.value?.id}
            data-thread={summary.id}
            onClick={() => openThread(summary.id)}
          >
            <span class="clipped">{summary.title}</span>
            <small data-state={summary.state}>
              {[stateLabels[summary.state], when().format(new Date(summary.updated))]
                .filter(Boolean)
                .join(" · ")}
            </small>
          </button>
          <IconButton icon={Trash2} label="Delete thread" onClick={() => confirmDeletion(summary)} />
        </li>
      ))}
    </ul>
  );
}

function confirmDeletion({ id, title }: Summary) {
  confirmFirst({
    action: "Delete thread",
    title: `Delete “${title}”?`,
    consequence: "Alcove holds the only record of this thread. This cannot be undone.",
    confirmed: () => run("thread.delete", { thread: id }),
  });
}
