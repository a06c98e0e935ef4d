// Sites hide a native control and draw their own. What they draw is the control's face.

import { colourOf } from "./colour";
import { labelsOf } from "./labels";

const faced =
  "area[href], select, input:is([type=checkbox], [type=radio], [type=file], [type=range], [role=combobox])";

const typed = "input:read-write, textarea[aria-label], [role=textbox][aria-label]";

const isSeen = (element: Element) =>
  element.checkVisibility({ opacityProperty: true, visibilityProperty: true });

/** A control's labels, and the box that it lies over. For an area of a map, its picture. */
export function facesOf(element: Element): Element[] {
  if (!element.matches(faced)) return element.matches(typed) ? [displayOf(element) ?? []].flat() : [];
  if (element instanceof HTMLAreaElement) {
    const map = `#${element.closest("map")?.name}`;
    return [...document.images].filter((image) => image.useMap === map && isSeen(image));
  }
  const style = getComputedStyle(element);
  const gone = style.display === "none" || style.visibility !== "visible";
  if (gone && !element.matches("[type=checkbox], [type=radio], [type=file]")) return [];
  const faces: Element[] = labelsOf(element).filter(isSeen);
  const parent = element.parentElement;
  if (gone || element.ariaHidden === "true" || !parent || parent === document.body) return faces;
  const overlies = style.position !== "static" && parent.childElementCount > 1;
  const box = hidesOnlyAList(parent) ? parent.parentElement : overlies || isMark(parent) ? parent : null;
  return box && isSeen(box) ? [...faces, box] : faces;
}

/**
 * The box in which a page draws what is typed into a field that cannot be seen: the cells of a PIN,
 * or a code editor. A trap for robots is kept from the Tab key, or has no such box.
 */
export function displayOf(field: Element): Element | undefined {
  if (!field.matches(typed) || field.matches("[tabindex='-1'], [aria-hidden=true], [readonly]")) return;
  const { position, opacity } = getComputedStyle(field);
  if (position !== "absolute" || !field.checkVisibility({ visibilityProperty: true })) return;
  const own = field.getBoundingClientRect();
  if (opacity !== "0" && Math.min(own.width, own.height) > 1) return;
  const isEditor = field.localName !== "input";
  for (
    let at = field.parentElement, up = 0;
    at && at !== document.body && up < 3;
    at = at.parentElement, up++
  ) {
    const { width, height } = at.getBoundingClientRect();
    if (Math.min(width, height) < 10) continue;
    const fills = own.width * own.height > width * height * 0.8 && at.childElementCount > 1;
    return (fills || (isEditor && at.localName !== "form")) && isSeen(at) ? at : undefined;
  }
  return;
}

/** A list that cannot be searched keeps its field for the keyboard, in a see-through box. */
export function hidesOnlyAList(element: Element): boolean {
  return (
    element.childElementCount <= 2 &&
    element.firstElementChild?.matches("input[role=combobox]") === true &&
    element.checkVisibility() &&
    getComputedStyle(element).opacity === "0"
  );
}

/** A small box that is drawn as a tick or a thumb. */
function isMark(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const drawn = () =>
    colourOf(style.backgroundColor)[3] > 0 ||
    style.backgroundImage !== "none" ||
    style.borderTopWidth !== "0px" ||
    ["::before", "::after"].some((pseudo) => getComputedStyle(element, pseudo).content !== "none");
  return Math.min(width, height) > 1 && Math.max(width, height) <= 64 && drawn();
}

/** The box that draws a field, whose placeholder or chosen value may lie over the field itself. */
export function frameOf(field: Element): Element | undefined {
  if (!field.matches("input:not([type=submit], [type=button], [type=image], [type=reset]), textarea")) return;
  const { height } = field.getBoundingClientRect();
  let frame: Element | undefined;
  for (
    let at = field.parentElement, up = 0;
    at && at !== document.body && up < 3;
    at = at.parentElement, up++
  ) {
    if (at.getBoundingClientRect().height > height + 40 || at.querySelectorAll("input, textarea").length > 1)
      break;
    frame = at;
  }
  return frame;
}
