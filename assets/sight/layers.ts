// What is painted over and under a piece of text by elements that are not its ancestors.

import { census, contains, parentOf } from "./census";
import { alike, type Colour, colourOf } from "./colour";
import { forThisCall } from "./moment";

interface Layer {
  element: Element;
  box: DOMRect;
}

/** Past this size, looking for covers would cost more than the rest of a snapshot. */
const mostSearched = 12_000;
const placedOf = new WeakMap<object, Element[]>();

/** A fixed or sticky box is no cover: scrolling or closing it shows what is under it. */
const covers = forThisCall((): Layer[] => {
  const now = census();
  let placed = placedOf.get(now);
  if (!placed) {
    const searched = now.elements.length > mostSearched ? [] : now.elements;
    placed = searched.filter((element) => /^(absolute|relative)/.test(getComputedStyle(element).position));
    placedOf.set(now, placed);
  }
  return placed.filter((element) => isOpaque(element) && !isPassing(element)).map(layerOf);
});

const painted = forThisCall((): Layer[] =>
  census()
    .elements.filter((element) => isPicture(element) || paints(getComputedStyle(element)))
    .map(layerOf),
);

function layerOf(element: Element): Layer {
  return { element, box: element.getBoundingClientRect() };
}

function isPicture(element: Element): boolean {
  return /^(img|video|canvas|svg|iframe|rect|circle|ellipse|path|polygon|image)$/.test(element.localName);
}

function paints(style: CSSStyleDeclaration): boolean {
  return style.backgroundImage !== "none" || colourOf(style.backgroundColor)[3] > 0;
}

function isOpaque(element: Element): boolean {
  const style = getComputedStyle(element);
  return (
    colourOf(style.backgroundColor)[3] === 1 &&
    style.opacity === "1" &&
    style.clipPath === "none" &&
    style.mixBlendMode === "normal" &&
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
  );
}

/** A menu or dialog hides text for a moment, and a reply would list it as gone. */
function isPassing(element: Element): boolean {
  for (let at: Element | null = element; at; at = parentOf(at)) {
    if (at.matches("dialog, [popover], [role$=dialog], [role=menu], [role=listbox], [role=tooltip]"))
      return true;
    if (getComputedStyle(at).position === "fixed") return true;
  }
  return false;
}

function encloses(outer: DOMRect, inner: DOMRect): boolean {
  return (
    outer.left <= inner.left + 1 &&
    outer.right >= inner.right - 1 &&
    outer.top <= inner.top + 2 &&
    outer.bottom >= inner.bottom - 2
  );
}

/** Whether an opaque box lies over all of a text. One that is sunk lies under boxes in the flow too. */
export function isBuried(holder: Element, text: DOMRect, sunk: boolean): boolean {
  return (sunk ? painted() : covers()).some(
    ({ element, box }) => encloses(box, text) && (!sunk || isOpaque(element)) && isAbove(element, holder),
  );
}

/** The one opaque box that lies under all of a text, if no other is near it. */
export function layerUnder(holder: Element, text: DOMRect): Element | undefined {
  const [only, other] = covers().filter(
    ({ element, box }) => encloses(box, text) && !contains(element, holder),
  );
  return only && !other && !only.element.firstElementChild ? only.element : undefined;
}

export function isAbove(cover: Element, holder: Element): boolean {
  let shared: Element | null = cover;
  while (shared && !contains(shared, holder)) shared = parentOf(shared);
  if (shared === cover) {
    const isCanvas = cover === document.body || cover === document.documentElement;
    return !isCanvas && stackLevel(cover) === undefined && levelOf(holder, cover) <= -1;
  }
  // Inside a box that clips it, the cover may not be drawn where its box is.
  for (let at = parentOf(cover); at && at !== shared; at = parentOf(at)) {
    if (getComputedStyle(at).overflow !== "visible") return false;
  }
  const lead = levelOf(cover, shared) - levelOf(holder, shared);
  return (
    lead > 0 || (lead === 0 && (holder.compareDocumentPosition(cover) & Node.DOCUMENT_POSITION_FOLLOWING) > 0)
  );
}

/** Where an element is painted among the other descendants of an ancestor. */
function levelOf(element: Element, ancestor: Element | null): number {
  const inFlow = -0.5;
  let level = inFlow;
  for (let at: Element | null = element; at && at !== ancestor; at = parentOf(at)) {
    if (at.matches(":modal, :popover-open")) return Number.POSITIVE_INFINITY;
    level = stackLevel(at) ?? (level === inFlow && getComputedStyle(at).position !== "static" ? 0 : level);
  }
  return level;
}

/** The level of an element that is a stacking context. */
function stackLevel(element: Element): number | undefined {
  const style = getComputedStyle(element);
  if (style.zIndex !== "auto") return Number(style.zIndex);
  const effects = [style.transform, style.filter, style.translate, style.scale, style.backdropFilter];
  const stacks =
    effects.some((effect) => effect !== "none") ||
    style.opacity !== "1" ||
    style.isolation === "isolate" ||
    /fixed|sticky/.test(style.position);
  return stacks ? 0 : undefined;
}

/** Whether something that shows the ink may lie under a text, as a banner's photo does. */
export function hasPaintBehind(holder: Element, text: DOMRect, ink: Colour): boolean {
  const shows = (style: CSSStyleDeclaration) =>
    style.backgroundImage !== "none" || (paints(style) && !alike(colourOf(style.backgroundColor), ink));
  for (let at: Element | null = holder; at; at = parentOf(at)) {
    for (const pseudo of ["::before", "::after"]) {
      const style = getComputedStyle(at, pseudo);
      if (style.content !== "none" && shows(style)) return true;
    }
  }
  const x = text.left + text.width / 2;
  const y = text.top + text.height / 2;
  return painted().some(
    ({ element, box }) =>
      box.left < x &&
      x < box.right &&
      box.top < y &&
      y < box.bottom &&
      !contains(element, holder) &&
      (isPicture(element) || shows(getComputedStyle(element))) &&
      !isPassing(element) === !isPassing(holder),
  );
}
