// What the document has done: during an action, and by itself between two.

import { census } from "../../../assets/sight/census";

const mostNoted = 500;
const { navigation } = globalThis as { navigation?: EventTarget };

/** What has happened since the action began. */
export class Changes {
  /** When the latest was, of those that are not the page's usual ticking; 0 if none. */
  at = 0;
  /** Whether any could lead to more once the page is drawn, as a new box or a scroll can. */
  structural = false;
  downloading = false;
  printing = false;
  added = new Set<Element>();
  /** What those showed while the page was settling, which may be gone by its end. */
  glimpsed = new Set<string>();
  reworded = new Set<Element>();
  altered = new Set<Element>();
}

let changes = new Changes();
let acting = false;
/** Nodes that change with no action, as a clock or a spinner does. */
let restless = new WeakSet<Node>();
let idleRecords = 0;
let lastIdleChange = Number.POSITIVE_INFINITY;

/** Changes of style after which no frame has been drawn. On a busy machine, an animation pauses with its frames. */
let undrawn = 0;

const observer = new MutationObserver((records) => {
  if (records.some(({ attributeName }) => attributeName === "style")) {
    undrawn++;
    requestAnimationFrame(() => setTimeout(() => undrawn--));
  }
  if (acting) {
    for (const record of records) note(record);
    return;
  }
  lastIdleChange = performance.now();
  for (const { target } of records) {
    if (stirredOnce.has(target) && target !== document.body) restless.add(target);
  }
  for (const { target } of records) stirredOnce.add(target);
  idleRecords += records.length;
  if (idleRecords > mostNoted) leave();
});
let stirredOnce = new WeakSet<Node>();

function note({ type, target, addedNodes, removedNodes }: MutationRecord): void {
  const elements = [...addedNodes, ...removedNodes].some((node) => node instanceof Element);
  if (restless.has(target) && !elements) return;
  changes.at = performance.now();
  changes.structural ||= type === "attributes" || elements;
  if (changes.added.size + changes.reworded.size + changes.altered.size > mostNoted) return;
  for (const node of type === "characterData" ? [target] : addedNodes) {
    if (node instanceof Element) changes.added.add(node);
    else if (node.parentElement) changes.reworded.add(node.parentElement);
  }
  if (type === "attributes" && target instanceof Element) changes.altered.add(target);
}

/** A link with `download` makes no request that DevTools reports. */
function noteNavigation(event: Event): void {
  changes.downloading ||=
    typeof (event as Event & { downloadRequest: string | null }).downloadRequest === "string";
  changes.structural = true;
}

function notePrint(): void {
  changes.printing = true;
}

function noteStructure(): void {
  changes.structural = true;
}

/** Their effects come in a later task. */
const deferred = ["submit", "beforetoggle", "wheel", "keydown"];

/** Goes on with the action's record, and takes in any new shadow root. */
export function current(): Changes {
  acting = true;
  for (const root of census().roots) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }
  return changes;
}

export function begin(): void {
  changes = new Changes();
  navigation?.addEventListener("navigate", noteNavigation);
  for (const type of deferred) addEventListener(type, noteStructure, { capture: true, passive: true });
  addEventListener("contextmenu", deferMenu, true);
  addEventListener("alcove-print", notePrint);
  current();
}

/** The browser's own menu would open over the person's screen. The page's handlers come first. */
function deferMenu(): void {
  addEventListener("contextmenu", (event) => acting && event.preventDefault(), { once: true });
}

/** Ends an action's record. calm says that the page had come to rest. */
export function end(calm: boolean): Changes {
  if (acting) {
    acting = false;
    [restless, stirredOnce, idleRecords] = [new WeakSet(), new WeakSet(), 0];
    lastIdleChange = calm ? 0 : performance.now();
  }
  return changes;
}

/** Stops observing altogether. */
export function leave(): void {
  observer.disconnect();
  navigation?.removeEventListener("navigate", noteNavigation);
  for (const type of deferred) removeEventListener(type, noteStructure, true);
  removeEventListener("contextmenu", deferMenu, true);
  removeEventListener("alcove-print", notePrint);
  acting = false;
  lastIdleChange = Number.POSITIVE_INFINITY;
}

/** Whether no script can be moving anything, because none has touched the document lately. */
export function isStill(): boolean {
  return changes.at === 0 && undrawn === 0 && performance.now() - lastIdleChange > 250;
}
