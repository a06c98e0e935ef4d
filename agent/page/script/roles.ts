// The role by which an element is listed.

import { scrolls } from "../../../assets/sight/reach";
import type { Scene } from "../../../assets/sight/sight";
import { takesDrop, takesHover, takesPress } from "./listeners";

const tagRoles = new Map(
  Object.entries({
    article: "article",
    aside: "complementary",
    audio: "audio",
    button: "button",
    canvas: "canvas",
    dialog: "dialog",
    embed: "embed",
    fieldset: "group",
    form: "form",
    h1: "heading",
    h2: "heading",
    h3: "heading",
    h4: "heading",
    h5: "heading",
    h6: "heading",
    img: "img",
    li: "listitem",
    main: "main",
    meter: "progressbar",
    nav: "navigation",
    object: "embed",
    ol: "list",
    progress: "progressbar",
    summary: "button",
    table: "table",
    td: "cell",
    textarea: "textbox",
    th: "columnheader",
    tr: "row",
    ul: "list",
    video: "video",
  }),
);

const inputRoles = new Map(
  Object.entries({
    button: "button",
    checkbox: "checkbox",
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

export const words = (list: string) => new Set(list.split(" "));

/** Roles that Alcove gives to plain elements, by how they behave. */
export const inferred = words("clickable draggable hoverable dropzone scrollable");
/** Controls that are named by what is written on them. */
export const pressable = words(
  "button link checkbox radio switch tab option menuitem menuitemcheckbox menuitemradio treeitem " +
    "clickable draggable hoverable",
);
export const fields = words("textbox searchbox combobox spinbutton slider");
const containers = words(
  "alert alertdialog article cell columnheader complementary dialog form grid gridcell group heading img list " +
    "listbox listitem main menu menubar navigation progressbar radiogroup region row rowheader status table " +
    "tablist tabpanel toolbar tooltip tree treegrid",
);

/** The role that the markup gives, or "". */
export function markedRole(element: Element): string {
  const tag = element.localName;
  if (tag === "iframe" || tag === "frame") return "iframe";
  const declared = element.getAttribute("role")?.trim().split(" ")[0] ?? "";
  if (
    !inferred.has(declared) &&
    (pressable.has(declared) || fields.has(declared) || containers.has(declared))
  ) {
    return declared;
  }
  if (element instanceof HTMLInputElement) return inputRoles.get(element.type) ?? "textbox";
  if (element instanceof HTMLSelectElement)
    return element.multiple || element.size > 1 ? "listbox" : "combobox";
  if ((tag === "a" || tag === "area") && element.hasAttribute("href")) return "link";
  if (isEditor(element)) return "textbox";
  if (tag === "section" && element.matches("[aria-label], [aria-labelledby]")) return "region";
  return tagRoles.get(tag) ?? "";
}

/** The role, or "" for an element that only holds others. */
export function roleOf(scene: Scene): string {
  return markedRole(scene.element) || behaviourOf(scene);
}

function isEditor(element: Element): boolean {
  if (!element.hasAttribute("contenteditable") && element !== document.body) return false;
  const { isContentEditable, parentElement } = element as HTMLElement;
  return isContentEditable && (element === document.body || !parentElement?.isContentEditable);
}

/** What a person can do with an element, whatever its markup says; or "". */
export function behaviourOf(scene: Scene): string {
  const { element, style, outer } = scene;
  if (!outer || element === document.body || (element instanceof HTMLLabelElement && element.control))
    return "";
  if (scene.clips && isScroller(element, style)) return "scrollable";
  const { cursor } = style;
  const ownCursor = cursor !== "auto" && cursor !== outer.style.cursor ? cursor : "";
  if (element.getAttribute("draggable") === "true" || /^(grab|move|.*-resize)$/.test(ownCursor))
    return "draggable";
  if (takesDrop(element)) return "dropzone";
  if (ownCursor === "pointer" || element.getAttribute("tabindex") === "0" || takesPress(element))
    return "clickable";
  return takesHover(element) ? "hoverable" : "";
}

export function isScroller(element: Element, style: CSSStyleDeclaration): boolean {
  return (
    (scrolls(style.overflowY) && element.scrollHeight > element.clientHeight + 1) ||
    (scrolls(style.overflowX) && element.scrollWidth > element.clientWidth + 1)
  );
}

export function isDisabled(element: Element): boolean {
  return element.matches(":disabled") || element.closest("[aria-disabled=true]") !== null;
}
