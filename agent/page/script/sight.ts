// What a person could see by scrolling. Text that they could not is where pages hide orders for agents.

import { labelsOf } from "./labels";

/** What an element inherits from those around it. */
export interface Scene {
  style: CSSStyleDeclaration;
  /** The colour behind it; null where that is a picture or a blend. */
  backdrop: number[] | null;
  /** How far everything around it is scrolled. */
  scrollX: number;
  scrollY: number;
}

const faint = 0.05;

export function parentOf(node: Node): Element | null {
  const slot = node instanceof Element || node instanceof Text ? node.assignedSlot : null;
  return slot ?? node.parentElement ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : null);
}

export function contains(outer: Element, inner: Element | null): boolean {
  for (let at = inner; at; at = parentOf(at)) if (at === outer) return true;
  return false;
}

/** The scene inside an element, or null if nothing in it can be seen. */
export function enter(element: Element, outer: Scene | undefined): Scene | null {
  const style = getComputedStyle(element);
  if (style.display === "none") return null;
  if (style.display !== "contents" && !element.checkVisibility()) return null;
  if (isHidden(element, style, outer) && !isRestyledControl(element)) return null;
  const scrolls = style.overflow !== "visible" || element === document.scrollingElement;
  return {
    style,
    backdrop: backdropOf(style, outer ? outer.backdrop : canvasColour(style)),
    scrollX: (outer?.scrollX ?? 0) + (scrolls ? element.scrollLeft : 0),
    scrollY: (outer?.scrollY ?? 0) + (scrolls ? element.scrollTop : 0),
  };
}

export function sceneOf(element: Element): Scene | null {
  const parent = parentOf(element);
  const outer = parent ? sceneOf(parent) : undefined;
  return outer === null ? null : enter(element, outer);
}

/** Sites hide the native box and draw their own on its label. */
export function isRestyledControl(element: Element): element is HTMLInputElement {
  return (
    element instanceof HTMLInputElement &&
    (element.type === "checkbox" || element.type === "radio") &&
    labelsOf(element).some((label) => label.checkVisibility({ opacityProperty: true }))
  );
}

function isHidden(element: Element, style: CSSStyleDeclaration, outer: Scene | undefined): boolean {
  if (Number(style.opacity) < faint) return true;
  if (/^inset\((50|100)%|^circle\(0/.test(style.clipPath)) return true;
  if (/^rect\([01]px, [01]px, [01]px, [01]px\)/.test(style.getPropertyValue("clip"))) return true;
  if (element === document.body || !outer || style.display === "contents") return false;
  if (style.overflow === "visible" && style.position === "static" && style.transform === "none") return false;

  const box = element.getBoundingClientRect();
  const cropped = (overflow: string, size: number) => overflow !== "visible" && size <= 1;
  if (
    style.display !== "inline" &&
    (cropped(style.overflowX, box.width) || cropped(style.overflowY, box.height))
  ) {
    return true;
  }
  if (style.transform !== "none" && box.width === 0 && box.height === 0) return true;
  const beforeStart = style.direction === "ltr" && box.right + outer.scrollX < 0;
  return beforeStart || box.bottom + outer.scrollY < 0;
}

/** Whether the text directly inside an element can be read. */
export function textShows(element: Element, { style, backdrop }: Scene): boolean {
  if (style.visibility !== "visible" || Number.parseFloat(style.fontSize) < 3) return false;
  if (Number.parseFloat(style.textIndent) < -500 || style.contentVisibility === "hidden") return false;
  if (element instanceof HTMLDetailsElement && !element.open) return false;
  const ink = channels(style.color);
  if (!ink || !backdrop || element instanceof SVGElement || style.textShadow !== "none") return true;
  if ((ink[3] ?? 1) < faint) return false;
  return backdrop.some((value, i) => Math.abs(value - (ink[i] ?? 0)) > 10) || hasPaintBehind(element);
}

function channels(colour: string): number[] | null {
  return colour.startsWith("rgb") ? (colour.match(/[\d.]+/g) ?? []).map(Number) : null;
}

function canvasColour(root: CSSStyleDeclaration): number[] | null {
  const scheme =
    document.querySelector("meta[name=color-scheme]")?.getAttribute("content") ?? root.colorScheme;
  return scheme.includes("dark") || window !== window.top ? null : [255, 255, 255];
}

function backdropOf(style: CSSStyleDeclaration, behind: number[] | null): number[] | null {
  const colour = channels(style.backgroundColor);
  if (!colour || style.backgroundImage !== "none") return null;
  const alpha = colour[3] ?? 1;
  if (alpha === 1) return colour.slice(0, 3);
  return alpha === 0 ? behind : null;
}

let painted: { element: Element; box: DOMRect }[] | undefined;

/** Whether something other than its ancestors' colour may lie under an element, as a banner's photo does. */
function hasPaintBehind(element: Element): boolean {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    if (paints(getComputedStyle(at, "::before"))) return true;
  }
  if (!painted) {
    painted = [...document.querySelectorAll("body *")]
      .filter((other) => other.matches("img, video, canvas, svg") || paints(getComputedStyle(other)))
      .map((other) => ({ element: other, box: other.getBoundingClientRect() }));
    queueMicrotask(() => {
      painted = undefined;
    });
  }
  const own = element.getBoundingClientRect();
  const x = own.left + own.width / 2;
  const y = own.top + own.height / 2;
  return painted.some(
    ({ element: other, box }) =>
      box.left < x && x < box.right && box.top < y && y < box.bottom && !contains(other, element),
  );
}

function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== "none" || channels(style.backgroundColor)?.[3] !== 0;
}
