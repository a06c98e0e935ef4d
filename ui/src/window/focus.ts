// Keys must never go to something invisible. Go gives the chrome the keyboard on a click or a
// cue; this file decides when to give it back.
import { closePopover, currentPopover } from "../controls/popover";
import { latestAnswered } from "../link/run";
import { call } from "../link/socket";

const commandWaitMs = 200;
const blurWaitMs = 120;

let focused: Element | undefined;
let claims = 0;
let handingBack: Promise<void> | undefined;

export function isTextField(target: EventTarget | null): boolean {
  return target instanceof HTMLElement && target.matches("textarea, input[type=text], input[type=password]");
}

/** Keeps a hand-back that is still waiting from undoing a cue. */
export function claimKeyboard() {
  claims++;
}

export function focusPage() {
  focused = undefined;
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  void call("page.focus", {});
}

/** Closes the popover, does what was chosen in it, and gives the keyboard back unless that took it. */
export function finish(chosen?: () => void) {
  focused = undefined;
  closePopover();
  if (!chosen) return focusPage();
  chosen();
  handBack();
}

function handBack() {
  handingBack = focusPageUnlessClaimed();
}

async function focusPageUnlessClaimed() {
  // The command that was just sent may answer with a cue, and then the chrome keeps the keyboard.
  const claimsBefore = claims;
  await Promise.race([latestAnswered(), new Promise((resolve) => setTimeout(resolve, commandWaitMs))]);
  if (claims === claimsBefore && !currentPopover() && !isTextField(document.activeElement)) focusPage();
}

export function tabStops(within: Element = document.body): HTMLElement[] {
  return [...within.querySelectorAll<HTMLElement>("a[href], button, input, textarea, [tabindex]")].filter(
    (stop) =>
      stop.tabIndex >= 0 && !stop.matches(":disabled, [type=radio]:not(:checked)") && stop.checkVisibility(),
  );
}

export function watchFocus() {
  addEventListener("keydown", acknowledge, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.isComposing || event.defaultPrevented) return;
    if (event.key === "Tab") walkOffTheEnd(event);
    if (event.key !== "Escape") return;
    event.preventDefault();
    finish();
  });
  addEventListener("pointerdown", (event) => {
    claimKeyboard();
    focused = undefined;
    if (!currentPopover()?.contains(event.target as Node)) closePopover();
  });
  // Not click: a disabled button, or a press that slides off, gives none.
  addEventListener("pointerup", () => setTimeout(afterPress));
  addEventListener("blur", () => setTimeout(afterBlur, blurWaitMs));
  addEventListener("focusin", (event) => {
    focused = event.target as Element;
  });
  new MutationObserver(afterRedraw).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled"],
  });
}

/** These keys can give the keyboard back, so Go holds the next ones until it hears what came of them. */
function acknowledge({ key, shiftKey }: KeyboardEvent) {
  if (key !== "Tab" && (shiftKey || (key !== "Enter" && key !== "Escape"))) return;
  setTimeout(async () => {
    await handingBack;
    void call("chrome.key-handled", {});
  });
}

function afterPress() {
  // Selected text stays for Ctrl+C.
  if (!getSelection()?.toString()) handBack();
}

// The wait is for a blur that a cue has overtaken. A half-filled form outlives a look elsewhere.
function afterBlur() {
  if (!document.hasFocus() && !currentPopover()?.querySelector("form")) closePopover();
}

function afterRedraw() {
  if (!focused || (focused.isConnected && !focused.matches(":disabled"))) return;
  focused = undefined;
  if (document.hasFocus()) handBack();
}

/** Tab wraps inside a popover. Elsewhere it leads from either end of the chrome to the page. */
function walkOffTheEnd(event: KeyboardEvent) {
  const popover = currentPopover();
  const stops = tabStops(popover ?? undefined);
  const from = document.activeElement;
  const ahead = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => from && from.compareDocumentPosition(stop) & ahead)) return;

  event.preventDefault();
  const pageShows = document.querySelector("[data-stage=page]");
  if (pageShows && !popover) focusPage();
  else stops.at(event.shiftKey ? -1 : 0)?.focus();
}
