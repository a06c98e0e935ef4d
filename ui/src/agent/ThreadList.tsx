import "./ThreadList.css";
import { Trash2 } from "lucide-preact";
import type { Summary } from "../api.gen";
import { arrowThrough } from "../controls/arrows";
import { IconButton } from "../controls/Button";
import { confirmFirst } from "../controls/Confirm";
import { run } from "../link/run";
import { thread, threads } from "../link/state";

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const stateLabels: Record<string, string> = { running: "Running", failed: "Failed", stopped: "Stopped" };

export function ThreadList({ onOpen }: { onOpen: () => void }) {
  if (threads.value.length === 0) return <p class="agent-body threads-none">No threads in this Space yet.</p>;
  return (
    <ul
      class="agent-body threads"
      aria-label="Threads in this Space"
      onKeyDown={arrowThrough("[data-thread]")}
    >
      {threads.value.map((summary) => (
        <li key={summary.id}>
          <button
            type="button"
            aria-label={summary.title}
            aria-current={summary.id === thread.value?.id}
            data-thread={summary.id}
            onClick={() => {
              void run("agent.open", { thread: summary.id });
              onOpen();
            }}
          >
            <span class="clipped">{summary.title}</span>
            <small data-state={summary.state}>
              {[stateLabels[summary.state], when.format(new Date(summary.updated))]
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
