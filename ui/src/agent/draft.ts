// The unsent message lives outside the composer, so that closing the dock does not lose it.
import { computed, signal } from "@preact/signals";
import type { Problem } from "../api.gen";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, disclosure } from "../link/state";
import { showThread } from "./showing";

interface Draft {
  text: string;
  problem?: Problem;
}

// One for each Space, so that words meant for a Private Space are never sent from a lasting one.
const drafts = signal<Record<string, Draft>>({});
const here = () => activeSpace.value?.id ?? "";

export const draft = computed<Draft>(() => drafts.value[here()] ?? { text: "" });

export function setDraft(value: Draft, space = here()) {
  drafts.value = { ...drafts.value, [space]: value };
}

export async function sendDraft() {
  const prompt = draft.value.text.trim();
  if (!prompt) return;
  setDraft({ text: "" });
  await send(prompt);
}

export async function askInNewThread(prompt: string) {
  const space = here();
  if (!(await run("agent.new", {}))) return;
  showThread();
  // The first task waits in the box, under the words on what the model gets.
  if (disclosure.value) setDraft({ text: prompt }, space);
  else await send(prompt, space);
}

/** A message that Go did not record comes back to the box, ahead of anything typed since. */
async function send(prompt: string, space = here()) {
  const { problem } = await call("agent.send", { space, prompt });
  if (!problem) return;
  setDraft({ text: [prompt, drafts.value[space]?.text].filter(Boolean).join("\n"), problem }, space);
}
