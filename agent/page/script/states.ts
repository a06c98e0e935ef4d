// What a line says after its name: states, and a field's value.

import { displayOf } from "../../../assets/sight/faces";
import type { Scene } from "../../../assets/sight/sight";
import { fields, isDisabled, pressable } from "./roles";
import { isSensitive, mask } from "./secrets";
import { segmentsOf } from "./segments";
import { eachPart, legible, type Part } from "./tree";

export const longestValue = 1000;

export function contentsOf(scene: Scene, enough = longestValue): string {
  const { element } = scene;
  if (isSensitive(element)) return element.value && mask;
  if (element.localName !== "input" && displayOf(element)) return ""; // its lines follow
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((o) => o.label).join(", ");
  if (element instanceof HTMLInputElement && element.files)
    return [...element.files].map((f) => f.name).join(", ");
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) {
    return `${element.value} of ${element.max}`;
  }
  return element.ariaValueText ?? element.ariaValueNow ?? linesIn(scene, enough);
}

/** An editor's text, with its paragraphs and its indents. */
function linesIn(scene: Scene, enough: number): string {
  let text = "";
  const visit = (part: Part, parent: Scene): boolean => {
    if (typeof part === "string") {
      text += parent.style.whiteSpaceCollapse === "collapse" ? part.replace(/\s+/g, " ") : part;
    } else {
      if (part.block) text += "\n";
      eachPart(part, (inner) => visit(inner, part));
      if (part.block) text += "\n";
    }
    return text.length <= 2 * enough;
  };
  visit(scene, scene);
  return legible(text).replace(/\s*\n/g, "\n").trim();
}

export function hasValue(element: Element, role: string): boolean {
  return (
    fields.has(role) ||
    role === "progressbar" ||
    ("labels" in element && element.matches("select, [type=file]"))
  );
}

const ariaStates = ["checked", "selected", "expanded", "pressed", "invalid", "busy", "required", "readonly"];

export function statesOf(element: Element, role: string, behaviour: string): string[] {
  const states = new Set<string>();
  if (role === "heading")
    states.add(`level=${/^[1-6]$/.exec(element.ariaLevel ?? element.localName.slice(1))?.[0] ?? 2}`);
  if (element.getAttributeNames().some((name) => name.startsWith("aria-"))) {
    for (const state of ariaStates) if (element.getAttribute(`aria-${state}`) === "true") states.add(state);
    if (element.ariaChecked === "mixed") states.add("mixed");
    if (element.ariaExpanded === "false") states.add("collapsed");
    if (element.ariaCurrent && element.ariaCurrent !== "false") states.add("current");
    if (/^(a|de)scending$/.test(element.ariaSort ?? "")) states.add(`${element.ariaSort}`);
  }
  if (role === "group" && segmentsOf(element).length > 0) states.add("type=date");
  if (element.localName === "summary") states.add(element.matches("[open] > *") ? "expanded" : "collapsed");
  if (element instanceof HTMLInputElement) {
    if (element.checked) states.add("checked");
    if (element.indeterminate) states.add("mixed");
    if (/^(date|time|month|week|color|file)/.test(element.type)) states.add(`type=${element.type}`);
  }
  if ("validity" in element) {
    if (element.matches(":user-invalid")) states.add("invalid");
    if (element.matches(":required")) states.add("required");
    if (element.hasAttribute("readonly")) states.add("readonly");
  }
  if (element instanceof HTMLMediaElement && !element.paused) states.add("playing");
  if (behaviour !== role && !fields.has(role) && /^(scrollable|draggable|dropzone)$/.test(behaviour))
    states.add(behaviour);
  if ((pressable.has(role) || fields.has(role)) && isDisabled(element)) states.add("disabled");
  return [...states];
}
