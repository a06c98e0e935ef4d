import { lazily } from "../controls/lazily";
/** The local midnight that begins a day, or one some days later. */
export function midnight(at: Date, daysLater = 0): Date {
  return new Date(at.getFullYear(), at.getMonth(), at.getDate() + daysLater);
}

const thisYear = lazily(
  () => new Intl.DateTimeFormat(undefined, { weekday: "long", day: "numeric", month: "long" }),
);
const otherYear = lazily(() => new Intl.DateTimeFormat(undefined, { dateStyle: "full" }));

export const clock = lazily(() => new Intl.DateTimeFormat(undefined, { timeStyle: "short" }));

export function dayName(day: Date): string {
  const now = new Date();
  if (+day === +midnight(now)) return "Today";
  if (+day === +midnight(now, -1)) return "Yesterday";
  return (day.getFullYear() === now.getFullYear() ? thisYear : otherYear)().format(day);
}
