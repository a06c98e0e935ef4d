import { computed, effect, signal } from "@preact/signals";
import { run } from "../link/run";
import { activeTabId, activities, thread } from "../link/state";
import { focusComposer } from "./Composer";
import { showThread } from "./showing";

export const dockActivity = computed(() => activities.value.find(({ id }) => id === thread.value?.id));

export function backToThread() {
  showThread();
  setTimeout(focusComposer); // the box may not be drawn yet
}

export async function openThread(thread: string) {
  if (await run("agent.open", { thread })) backToThread();
}

/** The task whose tab the window follows, until the person turns to another tab. */
export const watched = signal("");
let followedTab = "";
let askedFor = "";

export async function watch(task: string) {
  if (await run("agent.watch", { task })) watched.value = task;
}

effect(() => {
  const activity = activities.value.find(({ id }) => id === watched.value);
  const shown = activeTabId.value;
  if (!activity) watched.value = followedTab = "";
  else if (shown === activity.tab) followedTab = shown;
  else if (followedTab && shown !== followedTab) watched.value = followedTab = "";
  else if (activity.tab && activity.tab !== askedFor) void run("agent.watch", { task: activity.id });
  askedFor = activity?.tab ?? "";
});
