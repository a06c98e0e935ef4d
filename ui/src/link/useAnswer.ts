import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Outcome } from "./socket";
import { connected } from "./socket";
import { activeSpace, libraryEdits } from "./state";

/** Puts a question about a Space to Go. */
export type Question<Result> = (space: string) => Promise<Outcome<Result>>;

/**
 * Keeps the answer to a question about the active Space's bookmarks or history. It asks again when they are
 * edited, or when a signal changes that `pose` reads. One question is out at a time and only the latest
 * waits, so answers never overtake each other, and fast typing builds no queue.
 */
export function useAnswer<Result>(pose: () => Question<Result>): ReadonlySignal<Outcome<Result> | undefined> {
  const answer = useSignal<Outcome<Result>>();
  const line = useRef<{ busy: boolean; space?: string; next?: Question<Result> }>({ busy: false }).current;

  async function work() {
    line.busy = true;
    while (line.next && line.space) {
      const { next, space } = line;
      line.next = undefined;
      const outcome = await next(space);
      if (space === line.space) answer.value = outcome;
    }
    line.busy = false;
  }

  useSignalEffect(() => {
    void libraryEdits.value;
    const space = activeSpace.value?.id;
    if (space !== line.space) answer.value = undefined;
    line.space = space;
    line.next = connected.value ? pose() : undefined;
    if (!line.busy) queueMicrotask(() => line.busy || work());
  });
  return answer;
}

/** Gives an outcome's result together with what was asked. */
export async function answering<Asked, Result>(
  asked: Asked,
  pending: Promise<Outcome<Result>>,
): Promise<Outcome<{ asked: Asked; found: Result }>> {
  const outcome = await pending;
  return outcome.problem ? outcome : { result: { asked, found: outcome.result } };
}

export function resultOf<Result>(outcome: Outcome<Result> | undefined): Result | undefined {
  return outcome?.problem ? undefined : outcome?.result;
}
