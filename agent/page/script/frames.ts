// Every element that can hold another document, whether a person can see it or not: input reaches those too.

import { focused, queryAll } from "../../../assets/sight/census";
import { contentBox, elementAt, type Point } from "./aim";
import { bareHandleFor } from "./handles";

const owners = "iframe, frame, object, embed";

/** Those that show in a screenshot. */
export function frames(): string[] {
  const drawn = queryAll(owners).filter((owner) =>
    owner.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  return drawn.filter((owner) => owner.clientWidth > 0 && owner.clientHeight > 0).map(bareHandleFor);
}

export function focusedFrame(): string {
  const element = focused();
  return element?.matches(owners) ? bareHandleFor(element) : "";
}

/** On its way to another process's frame, the focus is for a moment nowhere, and a key sent then would follow it. */
export async function focusLanded(): Promise<void> {
  const deadline = performance.now() + (queryAll(owners).length > 0 ? 500 : 0);
  while (document.activeElement === document.body && performance.now() < deadline) {
    await new Promise((later) => setTimeout(later, 10));
  }
}

export function frameAt(point: Point): { frame?: string; point?: Point } {
  const hit = elementAt(point);
  if (!hit?.matches(owners)) return {};
  const { x, y, scale } = contentBox(hit);
  return { frame: bareHandleFor(hit), point: { x: (point.x - x) / scale, y: (point.y - y) / scale } };
}
