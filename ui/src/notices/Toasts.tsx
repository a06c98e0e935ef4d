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
  const toasts = [
    ...notices.value.map((notice) => ({ notice, dismiss: () => run("notice.dismiss", { id: notice.id }) })),
    ...failures.value.map((notice) => ({ notice, dismiss: () => dismissFailure(notice.id) })),
  ];
  return (
    <div class="toasts">
      {toasts.slice(-mostShown).map((toast) => (
        <Toast key={toast.notice.id} {...toast} />
      ))}
    </div>
  );
}

function Toast({ notice, dismiss }: { notice: Notice; dismiss: () => void }) {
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
