// Checks, as a press arrives, that it is on the element that it was aimed at. If the page has moved
// something else there since, the page never gets the press.

import { isOn } from "./aim";
import { cut } from "./cut";
import { Refusal, resolve } from "./handles";
import { leavesTheBrowser } from "./schemes";

const events =
  "pointerdown mousedown pointerup mouseup touchstart touchend click auxclick dblclick contextmenu";

let listening: AbortController | undefined;
let missed = false;
let awaited = false;

export function guard(handle: string): void {
  standDown();
  const address = resolve(handle).element.closest("a[href]")?.getAttribute("href") ?? "";
  if (leavesTheBrowser(address)) {
    throw new Refusal(`it leads out of the browser, to ${JSON.stringify(cut(address, 200))}`);
  }
  const own = new AbortController();
  listening = own;
  // A press on one of these goes to the document inside it.
  awaited = !resolve(handle).element.matches("iframe, frame, embed, object, :has(iframe, embed, object)");
  const check = (event: Event) => {
    if (!event.isTrusted) return;
    awaited = false;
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
    return isOn(resolve(handle).element, { x, y });
  } catch {
    return false;
  }
}

/** Reports whether a press was kept from the page, and whether it never came. */
export function standDown(): { missed: boolean; lost: boolean } {
  const fate = { missed, lost: awaited };
  listening?.abort();
  missed = awaited = false;
  return fate;
}
