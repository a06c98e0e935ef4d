// Text with where it is drawn, so that Go can paint out of a screenshot whatever it would mask in a reply.

import { census, queryAll, recount } from "../../../assets/sight/census";
import { type Box, boxOf } from "./aim";
import { isSensitive } from "./secrets";

export interface Writing {
  text: string;
  box: Box;
  secret?: boolean;
}

/** Those that lie between two heights of the viewport. With all, also single letters, and what CSS writes. */
export function writings(top: number, bottom: number, all: boolean): Writing[] {
  recount();
  const found: Writing[] = [];
  const add = (text: string, box: Box, secret = false) => {
    const inView = box.y < bottom && box.y + box.height > top;
    // A secret that the edge cuts through is known only by all of it.
    if (box.width > 0 && (inView || all)) found.push({ text, box, secret });
  };
  for (const field of queryAll<HTMLInputElement>("input, textarea")) {
    if (field.value) add(field.value, boxOf(field), isSensitive(field));
  }
  for (const list of queryAll<HTMLSelectElement>("select")) {
    add(
      [...(list.size > 1 ? list.options : list.selectedOptions)].map((option) => option.label).join(", "),
      boxOf(list),
    );
  }
  for (const row of new Set(
    queryAll("input[maxlength='4']").map((field) => field.parentElement?.parentElement),
  )) {
    const boxes = [...(row?.querySelectorAll<HTMLInputElement>("input[maxlength='4']") ?? [])];
    for (const box of boxes) add(boxes.map((each) => each.value).join(" "), boxOf(box));
  }
  const range = new Range();
  for (const root of census().roots) {
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      const text = node.nodeValue?.trim() ?? "";
      // A card number is often drawn as groups of digits, each in an element.
      const group = /^\d{4,6}$/.test(text) ? node.parentElement?.parentElement : null;
      if (group && group.childElementCount <= 8)
        add(group.textContent?.replace(/\s+/g, " ") ?? "", boxOf(group));
      if (text.length < (all ? 1 : 6)) continue;
      range.selectNodeContents(node);
      add(text, boxOf(range));
    }
  }
  for (const element of all ? census().elements : []) {
    const written = ["::before", "::after"].map((part) => getComputedStyle(element, part).content);
    const shown = element.matches("input, textarea, img") ? ["placeholder", "alt"] : [];
    for (const text of [...written, ...shown.map((name) => element.getAttribute(name) ?? "")]) {
      if (text && text !== "none" && text !== "normal") add(text, paintedBox(element));
    }
  }
  return found;
}

/** An element's box, with what overflows it. */
function paintedBox(element: Element): Box {
  const box = boxOf(element);
  const width = Math.max(box.width, element.scrollWidth);
  return { ...box, width, height: Math.max(box.height, element.scrollHeight) };
}
