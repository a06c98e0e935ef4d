// Where real input must land to reach an element, and nothing else.

import { contains, parentOf, rootOf } from "./census";
import { isStill } from "./changes";
import { elementFor, NotYet, resolve } from "./handles";
import { labelsOf } from "./labels";
import { controls } from "./listeners";
import { nameOf } from "./names";
import { meets, viewport } from "./reach";
import { isDisabled, roleOf } from "./roles";
import { matters } from "./settle";
import { facesOf, lookAgain, sceneOf } from "./sight";
import { textOf } from "./tree";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Aim extends Point {
  /** Whether the pointer is known to be there. */
  hovered: boolean;
  /** Whether it is known, without watching a frame, not to be moving. */
  still: boolean;
}

/** Scrolls to an element if need be, and gives a point in this frame's viewport at which it is on top. */
export function aim(handle: string, enabled: boolean, scroll: boolean): Aim {
  const { element } = resolve(handle);
  if (enabled && isDisabled(element)) throw new NotYet("it is disabled");
  const surfaces = surfacesOf(element);
  const tryAll = () => surfaces.map(pointOn).find(Boolean);
  const shown = surfaces.find((surface) => surface.getBoundingClientRect().width > 1) ?? element;
  let point = scroll ? undefined : tryAll();
  const scrolled = !point;
  // A sticky bar may lie over the middle.
  for (const block of ["center", "end", "start"] as const) {
    if (point) break;
    shown.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    point = tryAll();
  }
  if (!point) {
    lookAgain();
    shown.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    throw covered(element, elementAt(spotsIn(shown.getBoundingClientRect())[0] ?? { x: -1, y: -1 }));
  }
  for (let at: Element | null = shown; at; at = parentOf(at)) {
    if (at.getAnimations().some(matters)) throw new NotYet("it is still moving");
  }
  const hovered = surfaces.some((surface) => surface.matches(":hover"));
  return { ...point, hovered, still: !scrolled && isStill() && document.getAnimations().length === 0 };
}

/** What a press on a control may land on. */
export function surfacesOf(element: Element): Element[] {
  return [element, ...labelsOf(element).filter((label) => overlaps(label, element)), ...facesOf(element)];
}

/** Scrolls to an element that is out of view. */
export function approach(handle: string): void {
  const element = elementFor(handle);
  if (!meets(element.getBoundingClientRect(), viewport())) {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  }
}

/** The middle of an element, whatever is over it: during a drag that is the thing being dragged. */
export function middle(handle: string): Point {
  approach(handle);
  return spotsIn(elementFor(handle).getBoundingClientRect())[0] ?? { x: 0, y: 0 };
}

function overlaps(a: Element, b: Element): boolean {
  return meets(a.getBoundingClientRect(), b.getBoundingClientRect());
}

/** Moves a point inside a frame to this viewport, provided that the frame is on top there. */
export function through(frame: string, inner: Point, strict: boolean): Point {
  const { element } = resolve(frame);
  const { x, y, scale } = contentBox(element);
  const point = { x: x + inner.x * scale, y: y + inner.y * scale };
  const hit = elementAt(point);
  if (strict && hit !== element) throw covered(element, hit);
  return point;
}

export function contentBox(element: Element): Box & { scale: number } {
  const { x, y, width } = element.getBoundingClientRect();
  const scale = width / ((element as HTMLElement).offsetWidth || width || 1);
  const style = getComputedStyle(element);
  const left = Number.parseFloat(style.paddingLeft);
  const top = Number.parseFloat(style.paddingTop);
  return {
    x: x + (element.clientLeft + left) * scale,
    y: y + (element.clientTop + top) * scale,
    width: (element.clientWidth - left) * scale,
    height: (element.clientHeight - top) * scale,
    scale,
  };
}

export function boxOf(thing: Element | Range): Box {
  const { x, y, width, height } = thing.getBoundingClientRect();
  return { x, y, width, height };
}

/** A point on the element, and if there is one, not on another control inside it. */
function pointOn(element: Element): Point | undefined {
  const boxes = [
    ...element.getClientRects(),
    ...[...element.children].slice(0, 3).map((c) => c.getBoundingClientRect()),
  ];
  let onInner: Point | undefined;
  for (const point of boxes.slice(0, 8).flatMap(spotsIn)) {
    const hit = elementAt(point);
    if (!contains(element, hit)) continue;
    const control = hit?.closest(controls);
    if (!control || control === element || !contains(element, control)) return point;
    onInner ??= point;
  }
  return onInner;
}

/** Points in the part of a box that is in view, its middle first. */
function spotsIn(box: DOMRect): Point[] {
  if (!meets(box, viewport())) return [];
  const left = Math.max(box.left, 0);
  const top = Math.max(box.top, 0);
  const width = Math.min(box.right, innerWidth) - left;
  const height = Math.min(box.bottom, innerHeight) - top;
  const shares = [0.5, 0.15, 0.85];
  return shares.flatMap((down) =>
    shares.map((across) => ({ x: left + width * across, y: top + height * down })),
  );
}

export function elementAt({ x, y }: Point): Element | null {
  let hit = document.elementFromPoint(x, y);
  for (let root = hit && rootOf(hit); root; root = hit && rootOf(hit)) {
    // Over slotted text, elementFromPoint names the host; the stack has what is drawn around it.
    const inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

function covered(element: Element, hit: Element | null): NotYet {
  if (!hit) return new NotYet("it cannot be scrolled into view");
  const modal = document.querySelector(":modal");
  let cover = modal && !contains(modal, element) ? modal : hit;
  if (contains(cover, element)) return new NotYet("it does not take the pointer: the page has made it inert");
  const dialogs = "dialog, [role=dialog], [role=alertdialog]";
  for (let at: Element | null = cover; at && !contains(at, element); at = parentOf(at)) {
    if (at.matches(dialogs) || getComputedStyle(at).position === "fixed") cover = at;
  }
  // A backdrop is often a sibling of the dialog that it belongs to.
  const open = [...document.querySelectorAll(dialogs)].find(
    (d) => d.checkVisibility() && !contains(d, element),
  );
  if (open && !cover.matches(dialogs) && (!cover.textContent?.trim() || cover.contains(open))) cover = open;
  const scene = sceneOf(cover);
  const role = scene ? roleOf(scene) : "";
  const name = scene ? nameOf(scene, role) || textOf(scene, 80).slice(0, 80) : "";
  const kind = role || (scene ? "an element" : "an invisible element");
  return new NotYet(
    `it is covered by ${kind} ${JSON.stringify(name || (cover.id || cover.classList[0] || cover.localName).slice(0, 40))}`,
  );
}
