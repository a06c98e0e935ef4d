// The name by which an element is listed.

import { labelsOf } from "../../../assets/sight/labels";
import { type Scene, sceneOf } from "../../../assets/sight/sight";
import { cut } from "./cut";
import { controls } from "./listeners";
import { inferred, pressable } from "./roles";
import { eachPart, textOf, tidy } from "./tree";

export const longestName = 200;
/** A name that nobody sees is needed for an icon, but must not have room for orders. */
const longestUnseen = 40;

export function nameOf(scene: Scene, role: string): string {
  const { element } = scene;
  const name =
    labelOf(element) ||
    writingOn(scene, role) ||
    element.getAttribute("alt") ||
    element.getAttribute("title") ||
    element.getAttribute("placeholder") ||
    element.getAttribute("aria-placeholder") ||
    cut(unseenName(element, role), longestUnseen);
  return cut(tidy(name), longestName);
}

function labelOf(element: Element): string {
  return (
    textOfAll(labellers(element)) ||
    element.getAttribute("aria-label")?.trim() ||
    textOfAll(labelsOf(element)) ||
    textOfAll(element.localName === "fieldset" ? [element.querySelector("legend")] : []) ||
    textOfAll(element instanceof HTMLTableElement ? [element.caption] : [])
  );
}

export function labellers(element: Element): Element[] {
  return element.hasAttribute("aria-labelledby") ? [...(element.ariaLabelledByElements ?? [])] : [];
}

function textOfAll(elements: (Element | null)[]): string {
  if (elements.length === 0) return "";
  const seen = elements.map((element) => element && sceneOf(element));
  return tidy(seen.map((scene) => (scene ? textOf(scene, longestName) : "")).join(" "));
}

function writingOn(scene: Scene, role: string): string {
  const { element } = scene;
  if (element instanceof HTMLInputElement) {
    if (element.type === "file") return element.title || "Choose file";
    if (element.type === "submit") return element.value || "Submit";
    if (element.type === "reset") return element.value || "Reset";
    return element.type === "button" ? element.value : "";
  }
  if (role === "dropzone") return firstText(scene);
  if (!pressable.has(role) && role !== "heading") return "";
  const text = textOf(scene, longestName);
  // A large panel that listens for clicks is a container, and its content follows.
  return inferred.has(role) && text.length > longestName ? "" : text;
}

function firstText(scene: Scene): string {
  let text = "";
  eachPart(scene, (part) => {
    text = typeof part === "string" ? tidy(part) : firstText(part);
    return !text;
  });
  return text;
}

function unseenName(element: Element, role: string): string {
  const labels = [...labellers(element), ...labelsOf(element)];
  if (labels.length > 0) return tidy(labels.map((label) => label.textContent).join(" "));
  if (!pressable.has(role) || (element.textContent ?? "").trim().length > longestName) return "";
  // A control inside a box that merely listens has a line of its own.
  const inner = element.querySelector(
    `:is([aria-label], [title]):not(${inferred.has(role) ? controls : "input"})`,
  );
  const drawn = ["::before", "::after"].map(
    (pseudo) => /^"(.*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1],
  );
  const forReaders = inferred.has(role) ? element.querySelector("title")?.textContent : element.textContent;
  return (
    tidy(inner?.getAttribute("aria-label") ?? inner?.getAttribute("title") ?? forReaders ?? "") ||
    drawn.join("").replace(/\p{Co}/gu, "") ||
    iconClass(element)
  );
}

/** Icon sets say what they draw in a class: `fa-trash`, `lucide-x`. Widgets say what a part is for. */
function iconClass(element: Element): string {
  const classes = [element, element.querySelector("i, svg, span")].map(
    (icon) => icon?.getAttribute("class") ?? "",
  );
  const drawn = /\b(?:fa|bi|mdi|lucide|icon)-(?!solid|regular|fw|lg|sm)([a-z-]+)/.exec(
    classes.join(" "),
  )?.[1];
  const purpose = /(?:\b|_)(prev|previous|next|close|clear|remove|delete|search|expand|collapse)(?:\b|_)/;
  const sprite = element.querySelector("use")?.href.baseVal.replace(/^.*#(icon-)?/, "");
  const tagged = ["data-icon", "data-testid"].map((name) =>
    (element.querySelector(`[${name}]`) ?? element).getAttribute(name),
  );
  const name = drawn ?? sprite ?? tagged.find(Boolean) ?? purpose.exec(classes.join(" "))?.[1];
  return name ? `${name} icon` : "";
}
