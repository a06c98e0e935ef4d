// Runs in an isolated world of the active page, to learn whether the page had a use for a key, or
// whether it took Chromium's focus off the page and into the toolbar that Alcove crops away.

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

/** The window that keys go to, unless that is another origin's frame or a plug-in. */
function focusedWindow(view: Window): Window | undefined {
  const active = view.document.activeElement;
  if (!active?.matches("iframe, frame, embed, object")) return view;
  const inner = (active as HTMLIFrameElement).contentDocument?.defaultView;
  return inner ? focusedWindow(inner) : undefined;
}

/** Whether the page leaves the next key alone. If so, Chromium is kept from acting on it too. */
function keyDeclined(view: Window, signal: AbortSignal): Promise<boolean> {
  return new Promise((resolve) => {
    setTimeout(resolve, KEY_WAIT_MS, false);
    const afterThePage = (event: Event) => {
      if (!event.cancelBubble && (event.currentTarget !== view || event.eventPhase !== Event.BUBBLING_PHASE))
        return;
      resolve(!event.defaultPrevented);
      event.preventDefault();
    };
    const onKey = (event: KeyboardEvent) => {
      if (MODIFIERS.has(event.key)) return;
      // Added now, these come last wherever the page may stop the event.
      for (const stop of event.composedPath()) {
        for (const capture of [true, false])
          stop.addEventListener("keydown", afterThePage, { capture, signal });
      }
      afterThePage(event);
    };
    view.addEventListener("keydown", onKey, { capture: true, signal });
  });
}

let declined = Promise.resolve(false);

const guard = {
  /** Call before a shortcut is sent. False means that its fate could not be seen, so it must not be. */
  offer(): boolean {
    const view = document.hasFocus() && focusedWindow(window);
    if (!view) return false;
    const listening = new AbortController();
    declined = keyDeclined(view, listening.signal).finally(() => listening.abort());
    return true;
  },

  declined: (): Promise<boolean> => declined,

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
