// The visible part of the page as it is composed, through shadow roots and slots. Nothing is looked
// at before it is needed, which is what makes the start of a huge page as quick as a small one.

import { rootOf } from "../../../assets/sight/census";
import { enter, type Scene } from "../../../assets/sight/sight";
import { readablePart } from "./legibility";

export type Part = Scene | string;

/** Their children are a value or a fallback, not content. */
const leaves = /^(select|textarea|iframe|frame|noscript|canvas|video|audio|object|embed)$/;
const undrawn = /^(script|style|template|head|link|meta|defs)$/;

export interface Filter {
  keep?: ((element: Element) => boolean) | undefined;
  hidden?: (element: Element) => void;
}

/** Visits what can be seen directly inside an element, until visit returns false. */
export function eachPart(scene: Scene, visit: (part: Part) => boolean, filter: Filter = {}): boolean {
  const { element } = scene;
  if (leaves.test(element.localName)) return true;
  const step = (node: Node): boolean => {
    if (node instanceof Text) return visit(node.data.trim() ? readablePart(node, scene) : node.data);
    if (!(node instanceof Element) || undrawn.test(node.localName) || filter.keep?.(node) === false)
      return true;
    const inner = enter(node, scene);
    if (!inner?.visible || (inner.clips && inner.inside.bottom - inner.inside.top <= 1))
      filter.hidden?.(node);
    return !inner || visit(inner);
  };
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (assigned.length > 0) return assigned.every(step);
  for (let node = (rootOf(element) ?? element).firstChild; node; node = node.nextSibling) {
    if (!step(node)) return false;
  }
  return true;
}

export function partsOf(scene: Scene): Part[] {
  const parts: Part[] = [];
  eachPart(scene, (part) => parts.push(part) > 0);
  return parts;
}

/** Drops characters that take no space: tag letters can spell out a whole hidden sentence. */
export function legible(text: string): string {
  return text.replace(/[\u200b\u00ad\u2060-\u2064\ufeff]|[\u{e0000}-\u{e007f}]|[\u{e0100}-\u{e01ef}]/gu, "");
}

export function tidy(text: string): string {
  return legible(text).replace(/\s+/g, " ").trim();
}

/** A number that is struck out, as an old price is, must not pass for the one beside it. */
export function shownAs(text: string, holder: Scene): string {
  const struck =
    text.length < 30 && /\d/.test(text) && holder.style.textDecorationLine.includes("line-through");
  return struck ? text.replace(/\S(.*\S)?/s, "~~$&~~") : text;
}

/** The visible text, or at least `enough` characters of it. */
export function textOf(scene: Scene, enough = Number.POSITIVE_INFINITY): string {
  let text = "";
  let letters = 0;
  const visit = (part: Part, holder: Scene): boolean => {
    if (typeof part === "string") {
      text += shownAs(part, holder);
      letters += part.trim() ? tidy(part).length : 0;
    } else if (part.element instanceof HTMLImageElement) {
      if (part.visible && part.element.width > 1) text += ` ${part.element.alt} `;
    } else {
      const gap = part.block ? " " : "";
      text += gap;
      eachPart(part, (inner) => visit(inner, part));
      text += gap;
    }
    return letters <= enough;
  };
  visit(scene, scene);
  return tidy(text);
}
