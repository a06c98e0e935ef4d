import { signal } from "@preact/signals";
import type { Notice, Problem } from "../api.gen";
import { type Args, type CommandName, call } from "./socket";

const failureShownMs = 8000;

/** What went wrong with the commands that this window sent lately. */
export const failures = signal<Notice[]>([]);

let latest: Promise<unknown> = Promise.resolve();
let failureCount = 0;

/** Runs a command for the person, and shows its failure as a toast. Resolves to whether it worked. */
export async function run<Name extends CommandName>(command: Name, args: Args<Name>): Promise<boolean> {
  const outcome = call(command, args);
  latest = outcome;
  const { problem } = await outcome;
  if (problem) showFailure(problem);
  return !problem;
}

export function showFailure(problem: Problem) {
  const failure = { ...problem, id: `failure-${++failureCount}` };
  failures.value = [...failures.value.filter(({ message }) => message !== failure.message), failure];
  setTimeout(() => dismissFailure(failure.id), failureShownMs);
}

export function dismissFailure(id: string) {
  failures.value = failures.value.filter((failure) => failure.id !== id);
}

/** Resolves when the person's latest command has been answered. */
export function latestAnswered(): Promise<unknown> {
  return latest;
}
