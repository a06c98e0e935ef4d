import type { Path } from "../api.gen";
import { call, type Outcome } from "./socket";

/** A page is never told where a chosen file lies, so Go asks Chromium about this global. */
export function pathOf(pickedFile: File): Promise<Outcome<Path>> {
  Object.assign(globalThis, { pickedFile });
  return call("chrome.picked-file", {});
}
