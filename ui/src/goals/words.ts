import type { Goal } from "../api.gen";
import { lazily } from "../controls/lazily";
import { clock, midnight } from "../library/days";

export const stateNames: Record<string, string> = {
  draft: "Draft",
  running: "Running",
  sleeping: "Sleeping",
  waiting: "Needs you",
  paused: "Paused",
  completed: "Met",
  exhausted: "Out of budget",
  failed: "Failed",
  cancelled: "Cancelled",
};

/** It can be neither changed nor resumed. */
export const isClosed = ({ state }: Goal) => state === "completed" || state === "cancelled";

export const count = lazily(() => new Intl.NumberFormat(undefined, { notation: "compact" }));

const thisYear = lazily(
  () => new Intl.DateTimeFormat(undefined, { weekday: "short", day: "numeric", month: "short" }),
);
const otherYear = lazily(() => new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }));

/** A time, with its day unless that is today. */
export function moment(time: string): string {
  const [at, now] = [new Date(time), new Date()];
  if (+midnight(at) === +midnight(now)) return clock().format(at);
  return `${(at.getFullYear() === now.getFullYear() ? thisYear : otherYear)().format(at)}, ${clock().format(at)}`;
}

/** The state, and what will end it. */
export function standing({ state, wakes, watch }: Goal): string {
  if (state === "sleeping" && watch)
    return `${watch.fault ? "Cannot load" : "Watching"} ${new URL(watch.url).host}`;
  return wakes ? `Sleeping until ${moment(wakes)}` : (stateNames[state] ?? state);
}

export const usualSchedules: [string, string][] = [
  ["", "Once"],
  ["1h", "Hourly"],
  ["1d", "Daily"],
  ["1w", "Weekly"],
];

export function schedule(every: string): string {
  const usual = usualSchedules.find(([value]) => value === every);
  return usual?.[1] ?? (/^\d+[a-z]/i.test(every) ? `Every ${every}` : every);
}
