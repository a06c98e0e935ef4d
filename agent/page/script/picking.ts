// Native lists, dates and sliders. Their pickers are windows that input events do not reach, so the
// value is quietly set one step from the goal, and a real arrow key takes that step.

import { cut } from "./cut";
import { elementFor, Refusal, resolve } from "./handles";
import { tidy } from "./tree";

export interface Staged {
  /** A key whose events the page must not hear, and the one that completes the choice. */
  quietKey?: string;
  key?: string;
}

let wanted: { reached(): boolean; force(): void } | undefined;
let announced = false;
let listening: AbortController | undefined;

export function sameLabel(a: string, b: string): boolean {
  return tidy(a).toLowerCase() === tidy(b).toLowerCase();
}

export function noSuchOption(label: string, labels: string[]): Refusal {
  const near = labels.filter((other) => other.toLowerCase().includes(label.toLowerCase()));
  const offered = (near.length > 0 ? near : labels)
    .slice(0, 15)
    .map((other) => JSON.stringify(cut(other, 50)));
  return new Refusal(
    `it has no option ${JSON.stringify(label)}${offered.length > 0 ? `; it offers ${offered.join(", ")}` : ""}`,
  );
}

function optionsFor(list: HTMLSelectElement, labels: string[]): HTMLOptionElement[] {
  if (labels.length !== 1 && !list.multiple) throw new Refusal("it takes one option");
  const options = [...list.options].filter((option) => !option.hidden);
  return labels.map((label) => {
    const option =
      options.find((o) => tidy(o.label) === tidy(label)) ??
      options.find((o) => sameLabel(o.label, label)) ??
      options.find((o) => o.value === label);
    if (!option)
      throw noSuchOption(
        label,
        options.map((o) => o.label),
      );
    if (option.matches(":disabled")) throw new Refusal(`its option ${JSON.stringify(label)} is disabled`);
    return option;
  });
}

export function stage(handle: string, values: string[]): Staged {
  const { element } = resolve(handle);
  const staged =
    element instanceof HTMLSelectElement
      ? stageList(element, values)
      : stageInput(element as HTMLInputElement, values[0] ?? "");
  listen(element, staged.quietKey !== undefined);
  return staged;
}

function stageList(list: HTMLSelectElement, labels: string[]): Staged {
  const chosen = optionsFor(list, labels);
  const all = [...list.options];
  wanted = {
    reached: () => all.every((option) => option.selected === chosen.includes(option)),
    force: () => {
      for (const option of all) option.selected = chosen.includes(option);
    },
  };
  list.focus();
  const usable = all.filter((option) => !option.hidden && !option.matches(":disabled"));
  const at = usable.indexOf(chosen[0] as HTMLOptionElement);
  const neighbour = usable[at - 1] ?? usable[at + 1];
  if (list.multiple || !neighbour) return {};
  list.selectedIndex = neighbour.index;
  return { key: at > 0 ? "ArrowDown" : "ArrowUp" };
}

function stageInput(input: HTMLInputElement, text: string): Staged {
  const trial = input.cloneNode() as HTMLInputElement;
  trial.value = text;
  const forms: Record<string, string> = {
    date: "2031-03-14",
    time: "09:30",
    month: "2031-03",
    week: "2031-W11",
  };
  if (input.type === "color" && !sameLabel(trial.value, text))
    throw new Refusal("it takes a colour such as #1a73e8");
  if (input.type === "range" && Number.isNaN(Number.parseFloat(text))) throw new Refusal("it takes a number");
  if (text && !trial.value)
    throw new Refusal(`it takes ISO form, such as ${forms[input.type] ?? "2031-03-14T09:30"}`);
  if (trial.validity.rangeUnderflow || trial.validity.rangeOverflow)
    throw new Refusal(trial.validationMessage.replace(/\.$/, ""));
  const goal = trial.value;
  wanted = {
    reached: () => input.value === goal,
    force: () => {
      input.value = goal;
    },
  };
  input.blur();
  input.focus();
  input.value = goal;
  if (input.type === "color" || !goal) return {};
  const atTop = input.type === "range" && goal === (input.max || "100");
  return atTop ? { quietKey: "ArrowDown", key: "ArrowUp" } : { quietKey: "ArrowUp", key: "ArrowDown" };
}

function listen(element: Element, muted: boolean): void {
  listening?.abort();
  listening = new AbortController();
  announced = false;
  const hear = (event: Event) => {
    if (muted) event.stopImmediatePropagation();
    else announced ||= event.type === "change";
    if (event.type === "keyup") muted = false;
  };
  for (const target of new Set([window, element.getRootNode()])) {
    for (const type of ["keydown", "keyup", "input", "change"]) {
      target.addEventListener(type, hear, { capture: true, signal: listening.signal });
    }
  }
}

/** Completes by script what the keys did not. */
export function finish(handle: string): void {
  listening?.abort();
  const element = elementFor(handle);
  if (announced && wanted?.reached()) return;
  wanted?.force();
  element.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  element.dispatchEvent(new Event("change", { bubbles: true }));
}

/** Whether the page has kept the choice. */
export function kept(handle: string): boolean {
  elementFor(handle);
  return wanted?.reached() ?? true;
}
