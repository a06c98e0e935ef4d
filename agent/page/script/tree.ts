// The visible part of the page as it is composed, through open shadow roots and slots.

import { enter, type Scene, sceneOf, textShows } from "./sight";

export interface Branch {
  element: Element;
  style: CSSStyleDeclaration;
  /** Whether it starts a new line. */
  block: boolean;
  children: (Branch | string)[];
}

/** Their children are a value or a fallback, not content. */
const leaves = new Set(["select", "textarea", "iframe", "noscript", "canvas", "video", "audio", "object"]);

export function look(element: Element): Branch | null {
  const scene = sceneOf(element);
  return scene && grow(element, scene);
}

function grow(element: Element, scene: Scene): Branch {
  const { style } = scene;
  const block = element.localName === "br" || !/^(inline|contents|ruby)/.test(style.display);
  const branch: Branch = { element, style, block, children: [] };
  if (leaves.has(element.localName)) return branch;
  let readable: boolean | undefined;
  for (const node of childrenOf(element)) {
    if (node instanceof Element) {
      const inner = enter(node, scene);
      if (inner) branch.children.push(grow(node, inner));
    } else if (node instanceof Text) {
      if (node.data.trim()) readable ??= textShows(element, scene);
      branch.children.push(readable === false ? " " : node.data);
    }
  }
  return branch;
}

function childrenOf(element: Element): Iterable<Node> {
  const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  return assigned.length > 0 ? assigned : (element.shadowRoot ?? element).childNodes;
}

/** Every element of the document, seen or not. */
export function* everyElement(root: Document | ShadowRoot = document): Generator<Element> {
  for (const element of root.querySelectorAll("*")) {
    yield element;
    if (element.shadowRoot) yield* everyElement(element.shadowRoot);
  }
}

export function tidy(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

export function textOf(branch: Branch): string {
  return tidy(rawText(branch));
}

function rawText(part: Branch | string): string {
  if (typeof part === "string") return part;
  if (part.element instanceof HTMLImageElement) return ` ${part.element.alt} `;
  const text = part.children.map(rawText).join("");
  return part.block ? ` ${text} ` : text;
}
