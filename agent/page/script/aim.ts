// Where real input must land to reach an element, and nothing else.

import { elementFor, Refusal, resolve } from "./handles";
import { labelsOf } from "./labels";
import { isDisabled, nameOf, roleOf } from "./roles";
import { nextFrame } from "./settle";
import { contains, isRestyledControl, parentOf } from "./sight";
import { everyElement, look, textOf } from "./tree";

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

/** Scrolls to an element, and gives a point in this frame's viewport at which it is on top. */
export async function aim(handle: string): Promise<Point> {
  const element = elementFor(handle);
  const surfaces = [element, ...(isRestyledControl(element) ? labelsOf(element) : [])];
  const surface = surfaces.find((candidate) => pointOn(candidate)) ?? surfaces.at(-1) ?? element;
  if (window !== window.top || !pointOn(surface)) {
    surface.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  }
  const before = surface.getBoundingClientRect();
  await nextFrame();
  await nextFrame();

  resolve(handle);
  if (isDisabled(element)) throw new Refusal("it is disabled");
  const after = surface.getBoundingClientRect();
  if (Math.abs(after.x - before.x) + Math.abs(after.y - before.y) > 2)
    throw new Refusal("it is still moving");
  const point = pointOn(surface);
  if (!point) throw covered(elementAt(middleOf(after)));
  return point;
}

/** Moves a point inside a frame to this viewport, provided that the frame is on top there. */
export function through(frame: string, inner: Point): Point {
  const { element } = resolve(frame);
  const box = contentBox(element);
  const point = { x: box.x + inner.x, y: box.y + inner.y };
  const hit = elementAt(point);
  if (hit !== element) throw covered(hit);
  return point;
}

export function contentBox(element: Element): Box {
  const { x, y } = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const left = Number.parseFloat(style.paddingLeft);
  const top = Number.parseFloat(style.paddingTop);
  return {
    x: x + element.clientLeft + left,
    y: y + element.clientTop + top,
    width: element.clientWidth - left,
    height: element.clientHeight - top,
  };
}

export function boxOf(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height };
}

export function frames(): Element[] {
  return [...everyElement()].filter((element) => element.localName === "iframe" && element.checkVisibility());
}

function pointOn(element: Element): Point | undefined {
  return [...element.getClientRects()].map(middleOf).find((point) => contains(element, elementAt(point)));
}

/** The middle of the part that is in view. */
function middleOf(box: DOMRect): Point {
  return {
    x: (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2,
    y: (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2,
  };
}

function elementAt({ x, y }: Point): Element | null {
  let hit = document.elementFromPoint(x, y);
  while (hit?.shadowRoot) {
    // Over slotted text, elementFromPoint names the host; the stack has what is drawn around it.
    const root = hit.shadowRoot;
    const inner = root.elementsFromPoint(x, y).find((element) => element.getRootNode() === root);
    if (!inner) break;
    hit = inner;
  }
  return hit;
}

function covered(hit: Element | null): Refusal {
  if (!hit) return new Refusal("it cannot be scrolled into view");
  let cover = hit;
  for (let at: Element | null = hit; at; at = parentOf(at)) {
    if (at.matches("dialog, [role=dialog], [role=alertdialog]")) cover = at;
  }
  const branch = look(cover);
  if (!branch) return new Refusal("something invisible covers it");
  const role = roleOf(branch);
  const name = nameOf(branch, role) || textOf(branch).slice(0, 80);
  return new Refusal(`it is covered by ${role || "an element"} ${JSON.stringify(name)}`);
}
