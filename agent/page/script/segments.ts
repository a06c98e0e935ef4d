// A date field that a page draws as three spin buttons, as Material UI and React Aria do.

import { elementFor, Refusal } from "./handles";

const units = ["year", "month", "day"] as const;

function unitOf(segment: Element): (typeof units)[number] | undefined {
  const most = Number(segment.ariaValueMax);
  if (most >= 1000) return "year";
  if (most === 12) return "month";
  return most >= 28 && most <= 31 ? "day" : undefined;
}

/** In the order in which they are typed; none unless the element is such a field. */
export function segmentsOf(element: Element): HTMLElement[] {
  if (element.getAttribute("role") !== "group") return [];
  const segments = [...element.querySelectorAll<HTMLElement>("[role=spinbutton]")];
  return segments.length === 3 && units.every((unit) => segments.map(unitOf).includes(unit)) ? segments : [];
}

/** Focuses the first segment, and gives the digits that fill them all. */
export function beginDate(handle: string, date: string): string {
  const parts = /^(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)$/.exec(date.trim())?.groups;
  if (!parts) throw new Refusal("it takes ISO form, such as 2031-03-14");
  const segments = segmentsOf(elementFor(handle));
  segments[0]?.focus();
  return segments.map((segment) => parts[unitOf(segment) ?? ""]).join("");
}

export function dateIn(segments: Element[]): string {
  const numberOf = (unit: string) => segments.find((segment) => unitOf(segment) === unit)?.ariaValueNow;
  return units.every(numberOf) ? units.map((unit) => numberOf(unit)?.padStart(2, "0")).join("-") : "";
}
