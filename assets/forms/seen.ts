// Whether a person can see a field. A page that hides one hopes to be given a password unnoticed.

import { contains, queryAll } from "../sight/census";
import { colourOf } from "../sight/colour";
import { isAbove, isBuried } from "../sight/layers";
import { boxShows, lookAgain, sceneOf } from "../sight/sight";

export interface Point {
  x: number;
  y: number;
}

const leastSide = 8;
const leastOpacity = 0.3;
const hidingOpacity = 0.8;

/** Whether it is drawn, in view or within reach of scrolling. */
export function isDrawn(element: Element): boolean {
  const scene = sceneOf(element);
  const box = element.getBoundingClientRect();
  if (!scene?.visible || scene.opacity < leastOpacity || !boxShows(scene)) return false;
  // An input is opaque or not as its own style says, whatever stands in for it.
  if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
  const { left, right, top, bottom } = scene.around;
  const across = Math.min(box.right, right) - Math.max(box.left, left);
  const down = Math.min(box.bottom, bottom) - Math.max(box.top, top);
  return across >= leastSide && down >= leastSide && !isBuried(element, box, scene.sunk);
}

function inView({ x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
}

function spotsOn(element: Element): Point[] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [0.5, 0.85, 0.15].map((along) => ({ x: x + width * along, y: y + height / 2 }));
}

/** A point at which it shows. With scroll, it is brought into view if need be. */
export function pointOn(element: Element, scroll: boolean): Point | undefined {
  const look = () => (isDrawn(element) ? spotsOn(element).find((at) => showsAt(element, at)) : undefined);
  const point = look();
  if (point || !scroll || !isDrawn(element)) return point;
  element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  lookAgain();
  return look();
}

/** Whether it is in view and under something, other than a bar from under which it can be scrolled. */
export function isCovered(element: Element): boolean {
  return spotsOn(element).every((at) =>
    coversAt(element, at)?.some((cover) => !cover.closest("header, footer, nav")),
  );
}

export function showsAt(element: Element, point: Point): boolean {
  return coversAt(element, point)?.length === 0;
}

/** What is opaque over an element at a point, even if it takes no pointer; undefined if the element is not there. */
function coversAt(element: Element, point: Point): Element[] | undefined {
  if (!inView(point)) return undefined;
  const sheets = [...document.adoptedStyleSheets];
  const solid = new CSSStyleSheet();
  solid.replaceSync(
    "*, ::before, ::after { pointer-events: auto !important; interactivity: auto !important }",
  );
  document.adoptedStyleSheets = [...sheets, solid];
  const stack = (element.getRootNode() as Document | ShadowRoot).elementsFromPoint(point.x, point.y);
  document.adoptedStyleSheets = sheets;
  const depth = stack.indexOf(element);
  return depth < 0 ? undefined : [...stack.slice(0, depth), ...inertOver(element, point)].filter(hides);
}

/** No hit test finds these. */
function inertOver(element: Element, { x, y }: Point): Element[] {
  return queryAll("[inert], [inert] *").filter((cover) => {
    const { left, right, top, bottom } = cover.getBoundingClientRect();
    const there = left <= x && x <= right && top <= y && y <= bottom;
    return there && !contains(cover, element) && sceneOf(cover)?.visible && isAbove(cover, element);
  });
}

function hides(cover: Element): boolean {
  if ((sceneOf(cover)?.opacity ?? 0) < hidingOpacity) return false;
  if (cover.matches("img, video, canvas, svg, svg *, iframe, embed, object") || cover.shadowRoot) return true;
  return [null, "::before", "::after"].some((part) => {
    const style = getComputedStyle(cover, part);
    const alters = style.backdropFilter !== "none" && !/^blur\([0-5](\.\d+)?px\)$/.test(style.backdropFilter);
    const paints =
      alters || style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] >= hidingOpacity;
    return paints && (!part || style.content !== "none");
  });
}
