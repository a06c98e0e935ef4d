// What Go must know of a field to type in it.

import { contains, focused, queryAll, rootOf } from "../../../assets/sight/census";
import { displayOf } from "../../../assets/sight/faces";
import { sceneOf } from "../../../assets/sight/sight";
import { elementFor, Refusal, resolve } from "./handles";
import { isPasswordField, isSensitive } from "./secrets";
import { dateIn, segmentsOf } from "./segments";
import { contentsOf } from "./states";

export interface Field {
  /** How it takes a value: a line by keys, prose and editors by insertion, a slider by steps, the rest by choosing. */
  kind: "line" | "prose" | "editor" | "code" | "date" | "slider" | "picker" | "list";
  sensitive: boolean;
  empty: boolean;
}

const keyed = /^(text|search|email|url|tel|password|number)$/;
const picked = /^(date|time|datetime-local|month|week|color|range)$/;

const writable = "input:read-write, textarea:read-write, [contenteditable=true]";

/** The fields that showed before one was clicked. */
let earlier = new WeakSet<Element>();
/** A search box often gives way to another as it gets the focus. */
let successor: Element | undefined;

/** The field itself, where the ref is that of a widget around it. */
function fieldIn(element: Element): Element {
  if (segmentsOf(element).length > 0) return element;
  if (element.matches("input, textarea, select") || (element as HTMLElement).isContentEditable)
    return element;
  const inner = (rootOf(element) ?? element).querySelectorAll(
    "input:not([type=hidden]), textarea, [contenteditable=true]",
  );
  return inner.length === 1 && inner[0] ? inner[0] : element;
}

/** Comes before the click that gives a field the focus. */
export function noteFields(): void {
  earlier = new WeakSet(queryAll(writable).filter((field) => field.checkVisibility()));
  successor = undefined;
}

export function inspectField(handle: string): Field {
  const element = fieldIn(resolve(handle).element);
  // Sign-in forms lock a field until it has the focus, to keep the browser from filling it.
  const unlocks = /readonly/i.test(`${element.getAttribute("onfocus")} ${element.getAttribute("onclick")}`);
  if (!unlocks && element.matches("input[readonly], textarea[readonly], [aria-readonly=true]")) {
    throw new Refusal("it is read-only; if it has a picker, click it");
  }
  noteFields();
  return { kind: kindOf(element), sensitive: isSensitive(element), empty: heldBy(element) === "" };
}

function kindOf(element: Element): Field["kind"] {
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (element instanceof HTMLSelectElement) return "list";
  if (segmentsOf(element).length > 0) return "date";
  if (picked.test(type)) return "picker";
  if (keyed.test(type)) return "line";
  if (displayOf(element) && element.localName !== "input") return "code";
  if (element instanceof HTMLTextAreaElement) return "prose";
  if ((element as HTMLElement).isContentEditable && element.role !== "spinbutton") return "editor";
  if (element.matches("[role=slider][aria-valuenow]")) return "slider";
  if (element.matches("[role=textbox], [role=searchbox], [role=spinbutton]")) return "line";
  if (type === "file") throw new Refusal("it takes files: use upload");
  throw new Refusal(element.role === "combobox" ? "it takes no text: use select" : "it does not take text");
}

/** Keys go wherever the focus is, so it must be in the field. */
export function checkFocus(handle: string): void {
  const field = focused();
  successor = field?.matches(writable) && !earlier.has(field) && !isSensitive(field) ? field : undefined;
  if (successor) return;
  const element = elementFor(handle);
  if (!contains(element, focused())) (fieldIn(element) as HTMLElement).focus();
  if (!contains(element, focused())) throw new Refusal("the page moved the keyboard's focus away from it");
}

/** Offers text as if pasted, since Monaco and its kind take even inserted text for keys. Reports whether it was taken. */
export function paste(_handle: string, text: string): boolean {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", {
    clipboardData,
    bubbles: true,
    cancelable: true,
    composed: true,
  });
  return focused()?.dispatchEvent(event) === false;
}

function heldBy(field: Element): string {
  const element = (field.localName !== "input" && displayOf(field)) || field;
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  const segments = segmentsOf(element);
  if (segments.length > 0) return dateIn(segments);
  if (element.role === "slider") return element.ariaValueNow ?? "";
  const scene = sceneOf(element);
  return scene ? contentsOf(scene, Number.POSITIVE_INFINITY) : "";
}

/** What a field holds, unmasked. For a row of one-letter boxes, what they hold together. */
export function held(handle: string): string {
  const field = successor ?? fieldIn(elementFor(handle));
  if (!field.matches("input[maxlength='1']")) return heldBy(field);
  const boxes = [
    ...(field.parentElement?.parentElement?.querySelectorAll("input[maxlength='1']") ?? [field]),
  ];
  return boxes.slice(boxes.indexOf(field)).map(heldBy).join("");
}

/** What the fields in an element hold, unmasked. With no handle, the field that has the focus. */
export function valuesIn(handle: string): string[] {
  const element = handle ? elementFor(handle) : focused();
  const fields = queryAll<HTMLInputElement>("input, textarea");
  return fields
    .filter((field) => (handle ? element && contains(element, field) : field === element))
    .map((field) => field.value);
}

/** Whether text for an element would go into a password field. With no handle, text for the focus. */
export function holdsPassword(handle: string): boolean {
  const element = handle ? fieldIn(elementFor(handle)) : focused();
  return !!element && isPasswordField(element);
}

export function hasPasswordField(): boolean {
  return queryAll("input").some(isPasswordField);
}

/** Why the browser will not submit a form, if it has just refused to. */
export function complaint(): string {
  const field = focused();
  const refused = field?.matches(":user-invalid") && "validationMessage" in field && !isSensitive(field);
  return refused ? String(field.validationMessage) : "";
}
