// The role and name by which an element is listed.

import { labelsOf } from "./labels";
import { parentOf } from "./sight";
import { type Branch, look, textOf, tidy } from "./tree";

const tagRoles = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    button: "button",
    dialog: "dialog",
    fieldset: "group",
    form: "form",
    iframe: "iframe",
    img: "img",
    li: "listitem",
    main: "main",
    nav: "navigation",
    ol: "list",
    select: "combobox",
    summary: "button",
    table: "table",
    td: "cell",
    textarea: "textbox",
    th: "columnheader",
    tr: "row",
    ul: "list",
  }),
);

const inputRoles = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
    color: "button",
    file: "button",
    image: "button",
    number: "spinbutton",
    radio: "radio",
    range: "slider",
    reset: "button",
    search: "searchbox",
    submit: "button",
  }),
);

const words = (list: string) => new Set(list.split(" "));

/** Controls that are named by what is written on them. */
export const pressable = words(
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem clickable",
);
export const fields = words("textbox searchbox combobox spinbutton slider");
const containers = words(
  "alert alertdialog article cell columnheader complementary dialog form grid gridcell group heading img list " +
    "listbox listitem main menu menubar navigation radiogroup row rowheader status table tablist tabpanel tree",
);

/** The role, or "" for an element that only holds others. */
export function roleOf({ element, style }: Branch): string {
  if (element.localName === "iframe") return "iframe";
  const declared = element.getAttribute("role")?.trim().split(" ")[0] ?? "";
  if (pressable.has(declared) || fields.has(declared) || containers.has(declared)) return declared;
  if (element instanceof HTMLInputElement) return inputRoles.get(element.type) ?? "textbox";
  if (element.localName === "a" && element.hasAttribute("href")) return "link";
  if (/^h[1-6]$/.test(element.localName)) return "heading";
  if (isEditor(element)) return "textbox";
  return tagRoles.get(element.localName) ?? (invitesClick(element, style) ? "clickable" : "");
}

function isEditor(element: Element): boolean {
  return (
    element instanceof HTMLElement && element.isContentEditable && !element.parentElement?.isContentEditable
  );
}

export function invitesClick(element: Element, style: CSSStyleDeclaration): boolean {
  if (element instanceof HTMLLabelElement && element.control) return false;
  if (element.hasAttribute("onclick") || element.getAttribute("tabindex") === "0") return true;
  const parent = style.cursor === "pointer" && parentOf(element);
  return parent ? getComputedStyle(parent).cursor !== "pointer" : false;
}

const longestName = 200;

export function nameOf(branch: Branch, role: string): string {
  const { element } = branch;
  const name =
    labelOf(element) ||
    (pressable.has(role) || role === "heading" ? textOf(branch) : "") ||
    buttonText(element) ||
    element.getAttribute("alt") ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    // An icon's name is often there only for screen readers.
    (pressable.has(role) ? iconName(element) : "");
  return tidy(name).slice(0, longestName);
}

function labelOf(element: Element): string {
  const root = element.getRootNode() as Document | ShadowRoot;
  const labelledBy = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  return (
    textOfAll(labelledBy.map((id) => root.getElementById(id))) ||
    element.getAttribute("aria-label")?.trim() ||
    textOfAll(labelsOf(element)) ||
    textOfAll(element instanceof HTMLFieldSetElement ? [element.querySelector("legend")] : [])
  );
}

function textOfAll(nodes: (Node | null)[]): string {
  const seen = nodes.map((node) => (node instanceof Element ? look(node) : null));
  return tidy(seen.map((branch) => (branch ? textOf(branch) : "")).join(" "));
}

function buttonText(element: Element): string {
  if (!(element instanceof HTMLInputElement)) return "";
  if (element.type === "submit") return element.value || "Submit";
  if (element.type === "reset") return element.value || "Reset";
  return element.type === "button" ? element.value : "";
}

function iconName(element: Element): string {
  const label = element.querySelector("[aria-label]")?.getAttribute("aria-label");
  return tidy(label ?? element.textContent ?? "").slice(0, 40);
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || element.closest("[aria-disabled=true], [inert]") !== null;
}
