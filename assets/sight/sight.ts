// What a person could see by scrolling. Text that they could not is where pages hide orders for agents.

import { childrenOf, parentOf } from "./census";
import { type Colour, colourOf, over } from "./colour";
import { facesOf, hidesOnlyAList } from "./faces";
import { forThisCall } from "./moment";
import { meets, pageReach, type Reach, reachInside, viewport } from "./reach";

/** An element that is drawn, with what it inherits from those around it. */
export interface Scene {
  element: Element;
  style: CSSStyleDeclaration;
  outer: Scene | undefined;
  /** Whether it starts a new line. */
  block: boolean;
  /** False for `visibility: hidden`, under which a descendant can show again. */
  visible: boolean;
  clips: boolean;
  /** The colour behind its text; null where that is a picture. */
  backdrop: Colour | null;
  opacity: number;
  /** The filters that change its text's colour, and not the backdrop. */
  filter: string;
  /** Whether a negative z-index is in force. */
  sunk: boolean;
  /** Where its own box, its content, and its absolutely placed descendants can be seen. */
  around: Reach;
  inside: Reach;
  placed: Reach;
}

export const faint = 0.06;

/** A control is walked for its name, and again for what is in it. */
const entered = forThisCall(() => new Map<Element, Scene | null>());

/** The scene of a child, or null if nothing in it can be seen. */
export function enter(element: Element, outer: Scene | undefined): Scene | null {
  let scene = entered().get(element);
  if (scene === undefined) {
    scene = sceneFor(element, outer);
    entered().set(element, scene);
  }
  return scene;
}

/** Must follow a scroll, which moves every box. */
export function lookAgain(): void {
  entered().clear();
}

function sceneFor(element: Element, outer: Scene | undefined): Scene | null {
  const style = getComputedStyle(element);
  const { display, position } = style;
  const isPage = !outer || element === document.body;
  const base = outer?.inside ?? pageReach();
  const around = isPage || !outer ? base : reachAround(element, position, outer);
  const backdrop = backdropOf(style, outer ? outer.backdrop : canvasColour(style));
  const { filter } = style;
  const boxed = !isPage && display !== "inline" && display !== "contents";
  const scene: Scene = {
    element,
    style,
    outer,
    block: element.localName === "br" || !/^(inline|contents|ruby)/.test(display),
    visible: style.visibility === "visible",
    clips: boxed && (style.overflow !== "visible" || /paint|strict|content/.test(style.contain)),
    backdrop,
    opacity: (outer?.opacity ?? 1) * opacityOf(style, filter),
    filter: backdrop !== outer?.backdrop ? "" : `${filter === "none" ? "" : filter} ${outer.filter}`.trim(),
    sunk: outer?.sunk || (position !== "static" && Number(style.zIndex) < 0),
    around,
    inside: around,
    placed: outer?.placed ?? around,
  };
  const drawn = display === "contents" || (display !== "none" && element.checkVisibility());
  if (!drawn || scene.opacity < faint || isMasked(element, style, position)) return standIn(scene);
  if (boxed && style.backfaceVisibility === "hidden" && transformOf(element).m33 < 0) return null;
  if (scene.clips) {
    const box = element.getBoundingClientRect();
    scene.inside = reachInside(element, style, box, around);
    // What is placed against an outer box can still show, so the walk goes on.
    if (!meets(box, around)) scene.inside = { left: 0, right: 0, top: 0, bottom: 0 };
  }
  if (position !== "static" || (scene.clips && style.transform !== "none")) scene.placed = scene.inside;
  return scene;
}

/** How an element is turned and scaled, by itself and by those around it. */
export function transformOf(element: Element): DOMMatrix {
  const matrix = new DOMMatrix();
  for (let at: Element | null = element; at; at = parentOf(at)) {
    const { transform, rotate, scale, zoom } = getComputedStyle(at);
    const turned = /^-?[\d.]+deg$/.test(rotate) ? Number.parseFloat(rotate) : 0;
    const [x = 1, y = x] = scale === "none" ? [] : scale.split(" ").map(Number);
    matrix.preMultiplySelf(
      new DOMMatrix()
        .scale(Number(zoom) || 1)
        .rotate(turned)
        .scale(x, y)
        .multiply(new DOMMatrix(transform)),
    );
  }
  return matrix;
}

function reachAround(element: Element, position: string, outer: Scene): Reach {
  if (position === "static" || position === "relative" || position === "sticky") return outer.inside;
  if (element.matches(":modal, :popover-open")) return position === "fixed" ? viewport() : pageReach();
  if (position === "absolute") return outer.placed;
  // Under a transform, a fixed box scrolls with the page.
  return element instanceof HTMLElement && element.offsetParent ? pageReach() : viewport();
}

export function sceneOf(element: Element): Scene | null {
  const parent = parentOf(element);
  const outer = parent ? sceneOf(parent) : undefined;
  return outer === null ? null : enter(element, outer);
}

function standIn(scene: Scene): Scene | null {
  if (facesOf(scene.element).length > 0) return { ...scene, visible: true };
  return hidesOnlyAList(scene.element) ? { ...scene, visible: false } : null;
}

/** Whether an element's own box can be seen, which a control's must. */
export function boxShows(scene: Scene): boolean {
  if (!scene.visible) return facesOf(scene.element).length > 0;
  const box = scene.element.getBoundingClientRect();
  if (meets(box, scene.around) || facesOf(scene.element).length > 0) return true;
  // A link around a floated picture has no height of its own.
  const empty = box.width <= 1 || box.height <= 1;
  return (
    empty && childrenOf(scene.element).some((child) => meets(child.getBoundingClientRect(), scene.inside))
  );
}

function opacityOf(style: CSSStyleDeclaration, filter: string): number {
  if (filter === "none") return Number(style.opacity);
  if (Number(/blur\(([\d.]+)px/.exec(filter)?.[1]) >= 6) return 0;
  return Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(filter)?.[1] ?? 1);
}

function isMasked(element: Element, style: CSSStyleDeclaration, position: string): boolean {
  if (position === "absolute" || position === "fixed") {
    const [top, right, bottom, left] = lengthsIn(style.getPropertyValue("clip"));
    if (Number(right) - Number(left) <= 1 || Number(bottom) - Number(top) <= 1) return true;
  }
  const { clipPath } = style;
  if (clipPath !== "none" && clipsAway(clipPath, element.getBoundingClientRect())) return true;
  const mask = style.maskImage;
  return mask !== "none" && flatColourOf(mask)?.[3] === 0;
}

function lengthsIn(css: string): number[] {
  return css === "auto" ? [] : (css.match(/-?[\d.]+|auto/g) ?? []).map(Number);
}

function clipsAway(shape: string, { width, height }: DOMRect): boolean {
  const lengths = shape.split(/round| at /)[0]?.match(/-?[\d.]+(px|%)?/g) ?? [];
  const pixels = (length = "0", whole = 0) =>
    Number.parseFloat(length) * (length.endsWith("%") ? whole / 100 : 1);
  if (shape.includes("calc") || lengths.length === 0) return false;
  if (/^(circle|ellipse)/.test(shape)) return lengths.some((radius) => pixels(radius, width) < 1);
  if (shape.startsWith("inset")) {
    const [top, right = top, bottom = top, left = right] = lengths;
    return (
      pixels(top, height) + pixels(bottom, height) >= height - 1 ||
      pixels(left, width) + pixels(right, width) >= width - 1
    );
  }
  const spread = (axis: number, whole: number) => {
    const along = lengths.filter((_, i) => i % 2 === axis).map((length) => pixels(length, whole));
    return Math.max(...along) - Math.min(...along);
  };
  return /^(polygon|path)/.test(shape) && (spread(0, width) <= 1 || spread(1, height) <= 1);
}

function canvasColour(root: CSSStyleDeclaration): Colour {
  const meta = document.querySelector("meta[name=color-scheme]")?.getAttribute("content");
  const scheme = root.colorScheme === "normal" ? (meta ?? "") : root.colorScheme;
  const dark =
    scheme.includes("dark") &&
    (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
  return dark ? [18, 18, 18, 1] : [255, 255, 255, 1];
}

function backdropOf(style: CSSStyleDeclaration, behind: Colour | null): Colour | null {
  const under = blend(colourOf(style.backgroundColor), behind);
  const image = style.backgroundImage;
  if (image === "none") return under;
  const flat = flatColourOf(image);
  return flat && blend(flat, under);
}

function blend(colour: Colour, behind: Colour | null): Colour | null {
  if (colour[3] === 0) return behind;
  return colour[3] === 1 ? colour : behind && over(colour, behind);
}

/** The colour of a gradient that has only one. */
function flatColourOf(image: string): Colour | null {
  const [only, other] = new Set(image.match(/rgba?\([^)]*\)/g));
  return only && !other && !image.includes("url(") ? colourOf(only) : null;
}
