import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Copied } from "../api.gen";
import { showFailure } from "../link/run";
import type { Outcome } from "../link/socket";

/** Go puts a secret on the clipboard, so the chrome need not have it. `news` says so while it is there. */
export function useCopy() {
  const copied = useSignal<{ what: string; seconds: number }>();
  const latest = copied.value;
  useEffect(() => {
    const timer = latest && setTimeout(forget, latest.seconds * 1000);
    return () => clearTimeout(timer);
  }, [latest]);

  function forget() {
    copied.value = undefined;
  }

  async function copy(what: string, pending: Promise<Outcome<Copied>>) {
    const outcome = await pending;
    if (outcome.problem) showFailure(outcome.problem);
    else copied.value = { what, seconds: outcome.result.seconds };
  }
  return { copy, forget, news: latest && `${latest.what} copied, for ${latest.seconds} seconds.` };
}
