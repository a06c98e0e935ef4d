// The page as a list of roles, names and values. Go turns it into text.

import { handleFor } from "./handles";
import { fields, invitesClick, isDisabled, nameOf, pressable, roleOf } from "./roles";
import { isSensitive, mask } from "./secrets";
import { type Branch, textOf, tidy } from "./tree";

export interface Line {
  depth: number;
  role: string;
  name: string;
  handle?: string;
  states?: string[];
  value?: string;
}

const longestValue = 1000;
const mostOptions = 50;

/** Containers that are worth asking about by ref. */
const landmarks = new Set([
  "heading",
  "iframe",
  "dialog",
  "alertdialog",
  "form",
  "main",
  "navigation",
  "table",
  "row",
]);
/** Containers that are one line when they hold only text. */
const textual = new Set(["cell", "gridcell", "columnheader", "rowheader", "listitem", "alert", "status"]);

export function outline(root: Branch): Line[] {
  return linesOf([root], 0);
}

function linesOf(parts: (Branch | string)[], depth: number): Line[] {
  const lines: Line[] = [];
  let run = "";
  const endRun = () => {
    const name = tidy(run);
    if (name) lines.push({ depth, role: "text", name });
    run = "";
  };
  const visit = (part: Branch | string) => {
    if (typeof part === "string") {
      run += part;
      return;
    }
    const role = part.style.visibility === "visible" ? roleOf(part) : "";
    if (role || part.block) endRun();
    if (role) for (const line of describe(part, role, depth)) lines.push(line);
    else part.children.forEach(visit);
    if (part.block) endRun();
  };
  parts.forEach(visit);
  endRun();
  return lines.filter((line, i) => !repeatsLabel(line, lines[i - 1]) && !repeatsLabel(line, lines[i + 1]));
}

function repeatsLabel(line: Line, control: Line | undefined): boolean {
  if (line.role !== "text" || control?.name !== line.name) return false;
  return fields.has(control.role) || control.role === "checkbox" || control.role === "radio";
}

function describe(branch: Branch, role: string, depth: number): Line[] {
  const { element } = branch;
  const name = nameOf(branch, role);
  const line: Line = { depth, role, name, states: statesOf(element, role) };
  if (pressable.has(role) || fields.has(role) || landmarks.has(role) || invitesClick(element, branch.style)) {
    line.handle = handleFor(element, role, name);
  }
  if (fields.has(role)) line.value = contentsOf(branch).slice(0, longestValue);
  if (element instanceof HTMLSelectElement) return [line, ...optionsOf(element, depth + 1)];
  if (role === "img") return name || line.handle ? [line] : [];

  const inner = linesOf(branch.children, depth + 1);
  const namedByText = (pressable.has(role) || role === "heading") && name === textOf(branch);
  if (namedByText || fields.has(role)) {
    const controls = inner.filter((child) => child.handle && child.role !== "heading");
    return [line, ...controls.map((child) => ({ ...child, depth: depth + 1 }))];
  }
  const only = inner.length === 1 ? inner[0] : undefined;
  if (textual.has(role) && !name && only?.role === "text") return [{ ...line, name: only.name }];
  if (role === "listitem" && only && !line.handle) return [{ ...only, depth }];
  return inner.length > 0 || line.handle || role === "cell" ? [line, ...inner] : [];
}

export function contentsOf(branch: Branch): string {
  const { element } = branch;
  if (isSensitive(element)) return element.value && mask;
  if (element instanceof HTMLSelectElement)
    return [...element.selectedOptions].map((o) => o.label).join(", ");
  if (element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement) return element.value;
  return element.getAttribute("aria-valuenow") ?? textOf(branch);
}

function optionsOf(list: HTMLSelectElement, depth: number): Line[] {
  const options = [...list.options].filter((option) => !option.hidden);
  const lines = options
    .slice(0, mostOptions)
    .map((option) => ({ depth, role: "option", name: option.label }));
  const more = options.length - mostOptions;
  return more > 0 ? [...lines, { depth, role: "note", name: `${more} more options` }] : lines;
}

function statesOf(element: Element, role: string): string[] {
  const states = ["checked", "selected", "expanded", "pressed", "invalid"].filter(
    (state) => element.getAttribute(`aria-${state}`) === "true",
  );
  if (role === "heading") states.push(`level=${/^h(\d)$/.exec(element.localName)?.[1] ?? 2}`);
  if (element.matches("input:checked")) states.push("checked");
  if (element.matches("details[open] > summary")) states.push("expanded");
  if (element.matches(":user-invalid")) states.push("invalid");
  if (element.matches(":required")) states.push("required");
  if (element.matches("input[readonly], textarea[readonly]")) states.push("readonly");
  if ((pressable.has(role) || fields.has(role)) && isDisabled(element)) states.push("disabled");
  return [...new Set(states)];
}
