// What the dock shows in place of its thread.
import { batch, computed, signal } from "@preact/signals";
import { activities, goals } from "../link/state";

export type View =
  | { shows: "thread" | "threads" | "goals" | "new-goal" }
  | { shows: "guest" | "goal" | "goal-form"; id: string };

const wanted = signal<View>({ shows: "thread" });
const wantedId = computed(() => ("id" in wanted.value ? wanted.value.id : ""));

export const scopeShown = signal(false);
export const shownGuest = computed(() => activities.value.find(({ id }) => id === wantedId.value));
export const shownGoal = computed(() => goals.value.find(({ id }) => id === wantedId.value));

/** A guest that has left gives way to the thread, and a Goal that is not in this Space to the list. */
export const shows = computed<View["shows"]>(() => {
  const { shows } = wanted.value;
  if (!wantedId.value || shownGuest.value || shownGoal.value) return shows;
  return shows === "guest" ? "thread" : "goals";
});

export function show(view: View) {
  batch(() => {
    scopeShown.value = false;
    wanted.value = view;
  });
}

export const showThread = () => show({ shows: "thread" });
export const showGoal = (id: string) => show({ shows: "goal", id });
