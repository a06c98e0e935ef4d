// The part of the plane that scrolling can bring into view, in the viewport's coordinates.

import { census } from "./census";
import { forThisCall } from "./moment";

export interface Reach {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

const far = Number.POSITIVE_INFINITY;

export function viewport(): Reach {
  return { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
}

export function pageReach(): Reach {
  const root = getComputedStyle(document.documentElement);
  const body = document.body ? getComputedStyle(document.body) : root;
  const forward = body.direction === "ltr" && body.writingMode === "horizontal-tb";
  const overflow = root.overflowX === "visible" ? body.overflowX : root.overflowX;
  // A dialog locks the page by hiding both overflows, and that hides nothing for good.
  const narrow =
    overflow === "clip" ||
    (overflow === "hidden" && root.overflowY !== "hidden" && body.overflowY !== "hidden");
  const locked = body.position === "fixed";
  const across = narrow ? 0 : breadth();
  return {
    left: forward ? -scrollX : -across,
    right: innerWidth + (forward ? across : -scrollX),
    top: locked ? -far : -scrollY,
    bottom: far,
  };
}

/** Nobody scrolls across several empty screens, which is where `left: 9999px` puts things. */
const breadth = forThisCall(() => {
  const least = innerWidth * 3;
  if (document.documentElement.scrollWidth <= least) return least;
  const leading = census()
    .elements.slice(0, 2000)
    .filter((element) => element.matches("table, pre, div, ul, svg"));
  const boxes = leading.map((element) => element.getBoundingClientRect());
  return Math.max(least, ...boxes.filter((box) => box.left + scrollX < innerWidth).map((box) => box.width));
});

/** What is within reach inside an element that clips or scrolls its content. */
export function reachInside(element: Element, style: CSSStyleDeclaration, box: DOMRect, outer: Reach): Reach {
  // With neither, it clips by `contain`.
  const [overflowX, overflowY] =
    style.overflow === "visible" ? ["clip", "clip"] : [style.overflowX, style.overflowY];
  const reach = { ...outer };
  const reversed = style.direction !== "ltr" || style.flexDirection.endsWith("reverse");
  if (scrolls(overflowX)) {
    reach.left = reversed ? -far : box.left - element.scrollLeft;
    reach.right = far;
  } else if (overflowX !== "visible") {
    reach.left = Math.max(reach.left, box.left);
    reach.right = Math.min(reach.right, box.right);
  }
  if (scrolls(overflowY)) {
    reach.top = reversed ? -far : box.top - element.scrollTop;
    reach.bottom = far;
  } else if (overflowY !== "visible") {
    reach.top = Math.max(reach.top, box.top);
    reach.bottom = Math.min(reach.bottom, box.bottom);
  }
  return reach;
}

export function scrolls(overflow: string): boolean {
  return overflow === "auto" || overflow === "scroll";
}

/** Whether more than a sliver of a box is within reach. */
export function meets(box: Reach, reach: Reach): boolean {
  return (
    Math.min(box.right, reach.right) - Math.max(box.left, reach.left) > 1 &&
    Math.min(box.bottom, reach.bottom) - Math.max(box.top, reach.top) > 1
  );
}
