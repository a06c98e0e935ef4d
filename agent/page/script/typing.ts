// The parts of typing that key events cannot do.

import { elementFor, Refusal, resolve } from "./handles";
import { contentsOf } from "./outline";
import { isDisabled } from "./roles";
import { isSensitive } from "./secrets";
import { contains } from "./sight";
import { look, tidy } from "./tree";

export interface Field {
  /** Whether it takes a value from a picker, and not from keys. */
  picker: boolean;
  sensitive: boolean;
}

const keyed = /^(text|search|email|url|tel|password|number)$/;
const picked = /^(date|time|datetime-local|month|week|color|range)$/;

export function inspectField(handle: string): Field {
  const { element } = resolve(handle);
  if (isDisabled(element)) throw new Refusal("it is disabled");
  if (element.matches("input[readonly], textarea[readonly]")) throw new Refusal("it is read-only");
  const type = element instanceof HTMLInputElement ? element.type : "";
  const picker = element instanceof HTMLSelectElement || picked.test(type);
  const editable = element instanceof HTMLTextAreaElement || (element as HTMLElement).isContentEditable;
  if (!picker && !editable && !keyed.test(type)) throw new Refusal("it does not take text");
  return { picker, sensitive: isSensitive(element) };
}

/** Selects what the next key will replace, in a field that has just been clicked. */
export function prepare(handle: string, append: boolean): void {
  const element = elementFor(handle);
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (!contains(element, focused)) throw new Refusal("the page moved the keyboard's focus away from it");
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) {
    element.select();
    if (append) getSelection()?.modify("move", "forward", "documentboundary");
  } else {
    getSelection()?.selectAllChildren(element);
    if (append) getSelection()?.collapseToEnd();
  }
}

/** Sets a list or a date, whose picker is a window of its own that input events do not reach. */
export function pick(handle: string, text: string): void {
  const { element } = resolve(handle);
  if (element instanceof HTMLSelectElement) {
    const options = [...element.options].filter((option) => !option.disabled);
    const chosen = options.find((option) => tidy(option.label).toLowerCase() === tidy(text).toLowerCase());
    if (!chosen) throw new Refusal("it has no option with that label");
    element.focus();
    element.selectedIndex = chosen.index;
  } else if (element instanceof HTMLInputElement) {
    const trial = document.createElement("input");
    trial.type = element.type;
    trial.value = text;
    if (text && !trial.value) throw new Refusal(`it takes a ${element.type} in ISO form`);
    element.focus();
    element.value = text;
  }
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** What a field shows, if that does not end with the text that was typed. */
export function differs(handle: string, text: string, append: boolean): string | null {
  const element = elementFor(handle);
  const branch = look(element);
  if (!branch) return null;
  const shown = contentsOf(branch);
  const held = tidy(isSensitive(element) ? element.value : shown);
  return held === tidy(text) || (append && held.endsWith(tidy(text))) ? null : shown;
}
