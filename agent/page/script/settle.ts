// Watching the page while an action takes effect.

import { census } from "../../../assets/sight/census";
import { sceneOf } from "../../../assets/sight/sight";
import { begin, type Changes, current, end } from "./changes";
import { cut } from "./cut";
import { textOf } from "./tree";

/** How long a document that has been changing must be still. */
const quietFor = 40;
const longestWait = 1000;
const mostGlimpsed = 4;

let earlier = new WeakSet<Animation>();
let calm = false;

/** Comes before an action. */
export function watch(): void {
  earlier = new WeakSet(animations());
  calm = false;
  begin();
}

export function unwatch(): Changes {
  return end(calm);
}

/** A hidden page, or a frame out of view, gets no frames. On a busy machine the others' come late. */
export function nextFrame(): Promise<void> {
  return new Promise((done) => {
    requestAnimationFrame(() => setTimeout(done));
    setTimeout(done, window === window.top && !document.hidden ? 600 : 100);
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

/**
 * Resolves once the document has stopped changing, or has kept on for too long. Reports what it
 * began that is no change.
 */
export async function quiet(loaded: boolean): Promise<{ download: boolean; print: boolean }> {
  const deadline = performance.now() + longestWait;
  const changes = current();
  const animated = () => animations().some((animation) => !earlier.has(animation) && matters(animation));
  // New text alone sets off nothing by being drawn, so the first look need not wait for a frame.
  calm = !loaded && !calm && changes.at > 0 && !changes.structural && !animated();
  while (!calm && performance.now() < deadline) {
    await nextFrame();
    const changing = changes.at > 0 && performance.now() - changes.at < quietFor;
    calm = !changing && !animated() && !(loaded && isPlaceholder());
  }
  for (const element of [...changes.added, ...changes.reworded].slice(0, mostGlimpsed)) {
    const scene = element.isConnected && element !== document.body ? sceneOf(element) : null;
    if (scene && changes.glimpsed.size < mostGlimpsed) changes.glimpsed.add(cut(textOf(scene, 200), 200));
  }
  return { download: changes.downloading, print: changes.printing };
}

/** An application that has loaded, and has yet to draw itself or to go elsewhere. */
function isPlaceholder(): boolean {
  const refresh = document.querySelector("meta[http-equiv=refresh i]")?.getAttribute("content");
  if (/^\s*[01]\s*[;,]/.test(refresh ?? "")) return true;
  if (document.scripts.length === 0 || census().elements.length > 100 || census().roots.length > 1)
    return false;
  const body = document.body && sceneOf(document.body);
  const empty = /^[\s\p{P}]*((loading|redirecting|please wait|one moment).{0,80})?$/iu.test(
    body ? textOf(body) : "",
  );
  return empty && !document.querySelector("input, iframe, canvas, img, video, button");
}
