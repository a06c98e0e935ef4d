// Where real input must land to reach an element, and nothing else.

import { childrenOf, contains, parentOf, rootOf } from "../../../assets/sight/census";
import { facesOf, frameOf } from "../../../assets/sight/faces";
import { labelsOf } from "../../../assets/sight/labels";
import { meets, viewport } from "../../../assets/sight/reach";
import { lookAgain, sceneOf, transformOf } from "../../../assets/sight/sight";
import { isStill } from "./changes";
import { cut } from "./cut";
import { Covered, elementFor, NotYet, resolve } from "./handles";
import { controls } from "./listeners";
import { nameOf } from "./names";
import { isDisabled, roleOf } from "./roles";
import { holderOf } from "./scrolling";
import { matters } from "./settle";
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

const placings = [
  ["center", 0],
  ["end", 0],
  ["start", 0],
  ["center", -0.2],
  ["center", 0.2],
] as const;

/** Scrolls to an element if need be, and gives a point in this frame's viewport at which it is on top. */
export function aim(handle: string, enabled: boolean, scroll: boolean): Aim {
  const { element } = resolve(handle);
  if (enabled && isDisabled(element)) throw new NotYet("it is disabled");
  const surfaces = surfacesOf(element);
  const tryAll = () =>
    pointOn(element) ?? pointInShape(element, shown) ?? pointOver(element) ?? pointOnFace();
  const pointOnFace = () =>
    element instanceof HTMLAreaElement ? undefined : surfaces.slice(1).map(pointOn).find(Boolean);
  const shown = surfaces.find((surface) => surface.getBoundingClientRect().width > 1) ?? element;
  let point = scroll ? undefined : tryAll();
  const scrolled = !point;
  // Sticky bars may lie over the middle, and over both ends.
  for (const [block, shift] of placings) {
    if (point) break;
    shown.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    if (shift) holderOf(shown, false)?.scrollBy({ top: shift * innerHeight, behavior: "instant" });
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
  const hovered = elementAt(point)?.matches(":hover") === true;
  return { ...point, hovered, still: !scrolled && isStill() && document.getAnimations().length === 0 };
}

/** Whether a press at a point would be on a control. */
export function isOn(element: Element, point: Point): boolean {
  const hit = elementAt(point);
  return surfacesOf(element).some((surface) => contains(surface, hit)) || isInFrame(element, hit);
}

function surfacesOf(element: Element): Element[] {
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
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = element as HTMLElement;
  const { paddingLeft, paddingTop } = getComputedStyle(element);
  // However it is turned, its middle is that of the box around it.
  const across = inner.x + clientLeft + Number.parseFloat(paddingLeft) - offsetWidth / 2;
  const down = inner.y + clientTop + Number.parseFloat(paddingTop) - offsetHeight / 2;
  const [{ a, b, c, d }, box] = [transformOf(element), element.getBoundingClientRect()];
  const point = {
    x: box.x + box.width / 2 + a * across + c * down,
    y: box.y + box.height / 2 + b * across + d * down,
  };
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
    ...childrenOf(element)
      .slice(0, 3)
      .map((c) => c.getBoundingClientRect()),
  ];
  let onInner: Point | undefined;
  for (const point of boxes.slice(0, 8).flatMap((box) => spotsIn(box))) {
    const hit = elementAt(point);
    if (!contains(element, hit)) continue;
    const control = hit?.closest(controls);
    if (!control || control === element || !contains(element, control)) return point;
    onInner ??= point;
  }
  return onInner;
}

/** A point at which only a field's own placeholder or value lies over it. */
function pointOver(field: Element): Point | undefined {
  return spotsIn(field.getBoundingClientRect()).find((point) => isInFrame(field, elementAt(point)));
}

function isInFrame(field: Element, hit: Element | null): boolean {
  const frame = frameOf(field);
  return !!frame && contains(frame, hit) && !contains(frame, hit?.closest(controls) ?? null);
}

const fineShares = Array.from({ length: 21 }, (_, i) => 0.015 + i * 0.0485);

/** For what fills little of its box: a ring, a line on a chart, an area of a picture. */
function pointInShape(element: Element, box: Element): Point | undefined {
  if (!(element instanceof SVGElement || element instanceof HTMLAreaElement)) return;
  const hits = spotsIn(box.getBoundingClientRect(), fineShares).filter((point) =>
    contains(element, elementAt(point)),
  );
  return hits[hits.length >> 1];
}

/** Points in the part of a box that is in view, its middle first. */
function spotsIn(box: DOMRect, shares = [0.5, 0.15, 0.85]): Point[] {
  if (!meets(box, viewport())) return [];
  const left = Math.max(box.left, 0);
  const top = Math.max(box.top, 0);
  const width = Math.min(box.right, innerWidth) - left;
  const height = Math.min(box.bottom, innerHeight) - top;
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
  const name = scene ? nameOf(scene, role) || cut(textOf(scene, 80), 80) : "";
  const kind = role || (scene ? "an element" : "an invisible element");
  return new Covered(
    `it is covered by ${kind} ${JSON.stringify(name || (cover.getAttribute("id") || cover.classList[0] || cover.localName).slice(0, 40))}`,
  );
}
