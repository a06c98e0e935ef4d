import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Copied } from "../api.gen";
import { showFailure } from "../link/run";
import type { Outcome } from "../link/socket";

/** Go puts a secret on the clipboard, so the chrome need not have it. `news` says so while it is there. */
export function useCopy() {
  const copied = useSignal<{ news: string; seconds: number }>();
  const latest = copied.value;
  useEffect(() => {
    const timer = latest && setTimeout(forget, latest.seconds * 1000);
    return () => clearTimeout(timer);
  }, [latest]);

  function forget() {
    copied.value = undefined;
  }

  function tell(news: string, seconds: number) {
    copied.value = { news, seconds };
  }

  async function copy(what: string, pending: Promise<Outcome<Copied>>) {
    const outcome = await pending;
    if (outcome.problem) showFailure(outcome.problem);
    else tell(`${what} copied, for ${outcome.result.seconds} seconds.`, outcome.result.seconds);
  }
  return { copy, tell, forget, news: latest?.news };
}
