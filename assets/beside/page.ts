// The companion's content script for windows that stand side by side. It tells of shortcuts, and
// that a page is being used, but not of what is typed.
import type { PageNews } from "../companion/windows";
import { catchShortcuts } from "./shortcuts";

const TYPING_GAP_MS = 250;
let lastTyped = -TYPING_GAP_MS;

/** The time is the event's own, so a page cannot pass off an agent's click by stalling it. */
function tell(what: PageNews["what"], { timeStamp }: Event, chord?: string): void {
  const at = Math.round(Date.now() - (performance.now() - timeStamp));
  chrome.runtime.sendMessage({ what, chord, at } satisfies PageNews).catch(() => {});
}

catchShortcuts((chord, event) => tell("shortcut", event, chord));
// The worker hears nothing when the keyboard comes back from another program.
addEventListener("focus", (event) => event.isTrusted && tell("focused", event));
addEventListener("pointerdown", (event) => event.isTrusted && tell("pressed", event), { capture: true });
addEventListener(
  "keydown",
  (event) => {
    const modifier = /^(Control|Alt|Shift|Meta)$/.test(event.key);
    if (!event.isTrusted || modifier || event.timeStamp - lastTyped < TYPING_GAP_MS) return;
    lastTyped = event.timeStamp;
    tell("pressed", event);
  },
  { capture: true },
);
