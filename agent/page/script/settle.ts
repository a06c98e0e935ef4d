// Watching the page while an action takes effect.

import { census, isLarge } from "./census";
import type { Scope } from "./outline";
import { keeping, pathsTo } from "./search";
import { sceneOf } from "./sight";
import { textOf } from "./tree";

/** How long a document that has been changing must be still. */
const quietFor = 40;
const longestWait = 1000;
const mostNoted = 500;

let wasLarge = false;
let downloading = false;
let lastChange = 0;
let added = new Set<Element>();
let altered = new Set<Element>();
let glanced = new WeakSet<Element>();
let earlier = new WeakSet<Animation>();

const observer = new MutationObserver((records) => {
  lastChange = performance.now();
  for (const { type, target, addedNodes } of records) {
    if (added.size + altered.size > mostNoted) return;
    for (const node of type === "characterData" ? [target] : addedNodes) {
      const element = node instanceof Element ? node : node.parentElement;
      if (element) added.add(element);
    }
    if (type === "attributes" && target instanceof Element) altered.add(target);
  }
});

/** A link with `download` makes no request that DevTools reports. */
function noteDownload(event: Event): void {
  downloading ||= typeof (event as Event & { downloadRequest: string | null }).downloadRequest === "string";
}
const { navigation } = globalThis as { navigation?: EventTarget };

function observe(): void {
  for (const root of census().roots) {
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  }
}

/** Comes before an action. Reports whether the document is large. */
export function watch(): boolean {
  wasLarge = isLarge();
  downloading = false;
  navigation?.addEventListener("navigate", noteDownload);
  lastChange = 0;
  added = new Set();
  altered = new Set();
  earlier = new WeakSet(animations());
  observe();
  return wasLarge;
}

/** Reports whether the document changed at all. */
export function unwatch(): boolean {
  observer.disconnect();
  navigation?.removeEventListener("navigate", noteDownload);
  return lastChange > 0;
}

/** A page that is not being drawn gets no frames. */
export function nextFrame(): Promise<void> {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, 100);
  });
}

function animations(): Animation[] {
  return census().roots.flatMap((root) => root.getAnimations());
}

/** Whether an animation will end, and moves or reveals something on the way. */
export function matters(animation: Animation): boolean {
  const { effect } = animation;
  if (animation.playState !== "running" || !(effect instanceof KeyframeEffect) || effect.pseudoElement)
    return false;
  if (!(Number(effect.getComputedTiming().endTime) <= 3 * longestWait)) return false;
  const moves =
    /^(transform|translate|scale|opacity|visibility|clipPath|top|left|right|bottom|margin|grid)|height|width/i;
  return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => moves.test(property)));
}

/** Resolves once the document has stopped changing, or has kept on for too long. Reports whether it began a download. */
export async function quiet(loaded: boolean): Promise<boolean> {
  const deadline = performance.now() + longestWait;
  observe();
  const busy = () =>
    (lastChange > 0 && performance.now() - lastChange < quietFor) ||
    animations().some((animation) => !earlier.has(animation) && matters(animation)) ||
    (loaded && isPlaceholder());
  do await nextFrame();
  while (busy() && performance.now() < deadline);
  return downloading;
}

/** An application that has loaded, and has yet to draw itself. */
function isPlaceholder(): boolean {
  if (document.scripts.length === 0 || census().elements.length > 100 || census().roots.length > 1)
    return false;
  const body = document.body && sceneOf(document.body);
  const empty = /^[\s\p{P}]*(loading[\s\p{P}]*)?$/iu.test(body ? textOf(body) : "");
  return empty && !document.querySelector("input, iframe, canvas, img, video, button");
}

/**
 * The part of the page in which changes are told: all of a small one. Of a large one it is what is
 * near the view, what was near it before the action, and what the action added.
 */
export function glanceScope(first: boolean): Scope {
  const room = 400_000;
  if (!wasLarge) return { room };
  if (first) glanced = new WeakSet();
  const isNew = keeping(first ? [] : added);
  const paths = pathsTo(first ? [] : altered);
  const keep = (element: Element) => {
    if (!first && (isNew(element) || glanced.has(element) || paths.has(element))) return true;
    const { top, bottom, height } = element.getBoundingClientRect();
    const near = height === 0 || (bottom > -innerHeight / 4 && top < innerHeight * 1.25);
    if (near && first) glanced.add(element);
    return near;
  };
  return { room, keep };
}
