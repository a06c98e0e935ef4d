// Runs in an isolated world of the active page, to learn whether a key took Chromium's focus
// off the page and into the toolbar that Alcove crops away.

/** How long to wait for a key that this document may never see, because a frame has the focus. */
const FRAME_WAIT_MS = 60;
/** How long Chromium gets to act on a shortcut that the page left alone. */
const SHORTCUT_WAIT_MS = 150;
const KEY_WAIT_MS = 500;
const MODIFIERS = new Set(["Shift", "Control", "Alt", "Meta"]);

let settled: Promise<void> = Promise.resolve();

function keyHandled(signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const inFrame = document.activeElement?.matches("iframe, frame, embed, object");
    setTimeout(resolve, inFrame ? FRAME_WAIT_MS : KEY_WAIT_MS);
    const onKey = (event: KeyboardEvent) => {
      if (MODIFIERS.has(event.key)) return;
      // Tab moves the focus before the next task; a shortcut first goes back to the browser.
      setTimeout(() => {
        const inThisDocument = event.key === "Tab" && !document.activeElement?.matches("iframe, frame");
        if (event.defaultPrevented || inThisDocument) resolve();
        else setTimeout(resolve, event.key === "Tab" ? FRAME_WAIT_MS : SHORTCUT_WAIT_MS);
      });
    };
    addEventListener("keydown", onKey, { capture: true, signal });
    addEventListener("blur", () => setTimeout(() => document.hasFocus() || resolve()), { signal });
  });
}

const guard = {
  /** Call before the key is sent. False means the focus is elsewhere, such as in the find bar. */
  arm(): boolean {
    const listening = new AbortController();
    settled = keyHandled(listening.signal).finally(() => listening.abort());
    return document.hasFocus();
  },

  async escaped(): Promise<boolean> {
    await settled;
    return !document.hasFocus();
  },
};

Object.assign(globalThis, { guard });
