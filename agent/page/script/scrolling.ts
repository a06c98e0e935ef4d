// Scrolling by a view at a time.

import { census, parentOf } from "../../../assets/sight/census";
import { scrolls } from "../../../assets/sight/reach";
import { elementAt } from "./aim";
import { elementFor } from "./handles";

/** Short of a whole view, so that no row is passed over, even under a sticky header. */
const share = 0.85;

export interface Scrolled {
  moved: boolean;
  /** Whether there is anything that scrolls this way, at either end. */
  found: boolean;
  position: number;
  end: number;
}

function travelOf(element: Element, across: boolean): number {
  return across ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
}

function canScroll(element: Element, across: boolean): boolean {
  if (travelOf(element, across) <= 1) return false;
  const overflow = (of: Element) => getComputedStyle(of)[across ? "overflowX" : "overflowY"];
  if (element !== document.scrollingElement)
    return scrolls(overflow(element)) && element !== document.documentElement;
  const root = overflow(document.documentElement);
  return !/hidden|clip/.test(root === "visible" && document.body ? overflow(document.body) : root);
}

export function holderOf(element: Element | null, across: boolean): Element | undefined {
  for (let at = element; at; at = parentOf(at)) if (canScroll(at, across)) return at;
  return undefined;
}

/** Of those in or around an element, the largest in view. */
function largestIn(elements: Element[], across: boolean): Element | undefined {
  const area = (element: Element) => element.clientWidth * element.clientHeight;
  return elements
    .filter((element) => area(element) > 0 && canScroll(element, across))
    .sort((a, b) => area(b) - area(a))[0];
}

function scrollerFor(handle: string, across: boolean): Element | undefined {
  if (handle) {
    const element = elementFor(handle);
    if (canScroll(element, across)) return element;
    // A grid or a dialog keeps its scroller inside.
    const wraps = element.matches(
      "dialog, [role$=grid], [role$=dialog], [role=listbox], [role=tree], [role=region]",
    );
    return (
      (wraps ? largestIn([...element.querySelectorAll("*")], across) : undefined) ?? holderOf(element, across)
    );
  }
  const page = document.scrollingElement;
  if (page && canScroll(page, across)) return page;
  return (
    holderOf(elementAt({ x: innerWidth / 2, y: innerHeight / 2 }), across) ??
    largestIn(census().elements, across)
  );
}

export function scroll(handle: string, across: boolean, views: number): Scrolled {
  const scroller = scrollerFor(handle, across);
  if (!scroller) return { moved: false, found: false, position: 0, end: 0 };
  const at = () => Math.round(Math.abs(across ? scroller.scrollLeft : scroller.scrollTop));
  const before = at();
  const view = across
    ? Math.min(scroller.clientWidth, innerWidth)
    : Math.min(scroller.clientHeight, innerHeight);
  scroller.scrollBy({ [across ? "left" : "top"]: view * share * views, behavior: "instant" });
  return { moved: at() !== before, found: true, position: at(), end: travelOf(scroller, across) };
}
