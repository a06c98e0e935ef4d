// The chrome is itself a page in Chromium, which must never zoom, print, reload or navigate it.
import { run } from "../link/run";
import { isTextField } from "./focus";

const caretKeys = /^(Arrow\w+|Home|End|Backspace|Delete|Insert)$/;
const mouseBack = 3;
const mouseForward = 4;

export function suppressBrowserActions() {
  addEventListener("keydown", (event) => {
    if (belongsToChromium(event)) event.preventDefault();
  });
  addEventListener("wheel", (event) => event.ctrlKey && event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => {
    if (!wantsEditMenu(event.target as Element)) event.preventDefault();
  });
  addEventListener("mouseup", (event) => {
    if (event.button !== mouseBack && event.button !== mouseForward) return;
    event.preventDefault();
    void run(event.button === mouseBack ? "tab.back" : "tab.forward", {});
  });
  for (const type of ["dragstart", "dragover", "drop", "submit"]) {
    addEventListener(type, (event) => event.preventDefault());
  }
}

function belongsToChromium(event: KeyboardEvent): boolean {
  if (event.isComposing) return false;
  if (event.key === "F10" && event.shiftKey) return false; // the Menu key's twin
  if (/^(F\d+|Browser\w+)$/.test(event.key) || event.altKey) return true;
  return (event.ctrlKey || event.metaKey) && !editsText(event); // a Mac edits with Command
}

function editsText({ key, code, shiftKey }: KeyboardEvent): boolean {
  if (caretKeys.test(key)) return true;
  // A layout without Latin letters has its shortcuts where a US keyboard does.
  const letter = /^[ -~]$/.test(key) ? key : code.replace("Key", "");
  return (shiftKey ? /^[vz]$/i : /^[acvxyz]$/i).test(letter);
}

function wantsEditMenu(target: Element): boolean {
  if (isTextField(target)) return true;
  const selection = getSelection();
  return !target.closest("a") && !!selection?.toString() && selection.containsNode(target, true);
}
