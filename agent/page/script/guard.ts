// Checks, as a press arrives, that it is on the element that it was aimed at. If the page has moved
// something else there since, the page never gets the press.

import { elementAt, surfacesOf } from "./aim";
import { contains } from "./census";
import { resolve } from "./handles";

const events =
  "pointerdown mousedown pointerup mouseup touchstart touchend click auxclick dblclick contextmenu";

let listening: AbortController | undefined;
let missed = false;

export function guard(handle: string): void {
  standDown();
  const own = new AbortController();
  listening = own;
  const check = (event: Event) => {
    if (!event.isTrusted) return;
    if (!missed && event instanceof PointerEvent && event.type === "pointerdown")
      missed = !lands(handle, event);
    if (missed) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      own.abort();
    }
  };
  for (const type of events.split(" ")) {
    addEventListener(type, check, { capture: true, passive: false, signal: own.signal });
  }
}

function lands(handle: string, { x, y }: PointerEvent): boolean {
  try {
    const hit = elementAt({ x, y });
    return surfacesOf(resolve(handle).element).some((surface) => contains(surface, hit));
  } catch {
    return false;
  }
}

/** Reports whether a press was kept from the page. */
export function standDown(): boolean {
  const was = missed;
  listening?.abort();
  missed = false;
  return was;
}
