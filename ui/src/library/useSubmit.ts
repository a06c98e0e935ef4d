import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Problem } from "../api.gen";
import { showFailure } from "../link/run";
import type { Outcome } from "../link/socket";

/** Sends a form's command, one at a time, and keeps its failure for the form to show. */
export function useSubmit(done: () => void) {
  const form = useRef<HTMLFormElement>(null);
  const problem = useSignal<Problem>();
  const busy = useSignal(false);

  async function submit(send: () => Promise<Outcome<unknown>>) {
    if (busy.value) return;
    busy.value = true;
    problem.value = (await send()).problem;
    busy.value = false;
    // While Go worked, the person may have moved on to another popover.
    const isOpen = form.current?.isConnected;
    if (problem.value && !isOpen) showFailure(problem.value);
    if (!problem.value && isOpen) done();
  }

  /** The attributes of a form that sends this. */
  const sending = (send: () => Promise<Outcome<unknown>>) => ({
    ref: form,
    onSubmit(event: Event) {
      event.preventDefault();
      void submit(send);
    },
  });
  return { form, problem, busy, submit, sending };
}
