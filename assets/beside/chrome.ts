// Runs in the chrome when it has a window of its own, and tells shell/beside what happens there.
import { catchShortcuts } from "./shortcuts";

declare function tellAlcove(news: string): void;

let hushed = false;

function tell(what: string, chord?: string): void {
  if (!hushed) tellAlcove(JSON.stringify({ what, chord }));
}

catchShortcuts((chord) => tell("shortcut", chord));
addEventListener("pointerdown", () => tell("pressed"), { capture: true });
addEventListener("focus", () => tell("focused"));
addEventListener("resize", () => tell("moved"));
addEventListener("visibilitychange", () => tell("moved"));
addEventListener("DOMContentLoaded", () => {
  tell("loaded");
  if (document.hasFocus()) tell("focused");
});

const beside = {
  /** The clipboard needs the focus, and the focus that Go feigns for it is no news. */
  hush(on: boolean): void {
    hushed = on;
  },

  copy: (text: string): Promise<void> => navigator.clipboard.writeText(text),

  async uncopy(text: string): Promise<void> {
    if ((await navigator.clipboard.readText()) === text) await navigator.clipboard.writeText("");
  },

  /** The part of its monitor that windows may use. */
  workArea() {
    const { availLeft, availTop, availWidth, availHeight } = screen as Screen &
      Record<"availLeft" | "availTop", number>;
    return { left: availLeft, top: availTop, width: availWidth, height: availHeight };
  },
};

Object.assign(globalThis, { beside });
