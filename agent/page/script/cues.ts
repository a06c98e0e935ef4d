// Signs that something hidden would show for a person who pointed or scrolled. Its words stay out.

import { controls } from "./listeners";
import { rows } from "./rows";

/** Whether a hidden element looks like what CSS shows when the pointer is on the text before it. */
export function isMenu(element: Element, alone: boolean, adjacent: boolean): boolean {
  if (!(element instanceof HTMLElement) || element.hidden || element.style.length > 0) return false;
  if (element.matches("dialog, details > *, [role$=dialog], [role=tabpanel]")) return false;
  const holdsControls = element.matches(controls) || element.querySelector(controls) !== null;
  const text = element.textContent?.trim() ?? "";
  if ((text.length === 1 && element.localName !== "button") || (!holdsControls && !text)) return false;
  return getComputedStyle(element).position === "absolute"
    ? alone || holdsControls
    : (alone || adjacent) && holdsControls;
}

/** Whether a hidden element looks like the buttons that a row shows under the pointer. */
export function awaitsPointer(element: Element): boolean {
  const buttons = "button, [role=button]";
  if (!element.matches(buttons) && !element.querySelector(buttons)) return false;
  return element.checkVisibility() && element.closest(rows) !== null;
}

export function loadsOnScrolling(element: Element): boolean {
  return (
    element instanceof HTMLIFrameElement &&
    element.loading === "lazy" &&
    element.contentDocument?.URL === "about:blank"
  );
}
