import "./Toasts.css";
import { CircleAlert, X } from "lucide-preact";
import type { Notice } from "../api.gen";
import { IconButton } from "../controls/Button";
import { sentence } from "../controls/sentence";
import { dismissFailure, failures, run } from "../link/run";
import { notices } from "../link/state";

/** Older ones wait behind these, and show as they are dismissed. */
const mostShown = 3;

export function Toasts() {
  // A fault can be both a notice and a command's failure, and is shown once.
  const all = new Map([...notices.value, ...failures.value].map((notice) => [notice.message, notice]));
  return (
    <div class="toasts">
      {[...all.values()].slice(-mostShown).map((notice) => (
        <Toast key={notice.id} notice={notice} />
      ))}
    </div>
  );
}

function Toast({ notice }: { notice: Notice }) {
  function dismiss() {
    for (const { id, message } of failures.value) if (message === notice.message) dismissFailure(id);
    for (const { id, message } of notices.value)
      if (message === notice.message) void run("notice.dismiss", { id });
  }

  return (
    <div class="toast" role="alert" aria-label="Notice" data-overlay>
      <CircleAlert />
      <div class="toast-text">
        <p class={sentence(notice.message)}>{notice.message}</p>
        {notice.hint && <p class={`toast-hint ${sentence(notice.hint)}`}>{notice.hint}</p>}
      </div>
      <IconButton icon={X} label="Dismiss" onClick={dismiss} />
    </div>
  );
}
