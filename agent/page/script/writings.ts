// Text with where it is drawn, so that Go can paint out of a screenshot whatever it would mask in a reply.

import { census, queryAll, recount } from "../../../assets/sight/census";
import { type Box, boxOf } from "./aim";
import { isSensitive } from "./secrets";

export interface Writing {
  text: string;
  box: Box;
  secret?: boolean;
}

/** Those that lie between two heights of the viewport. */
export function writings(top: number, bottom: number): Writing[] {
  recount();
  const found: Writing[] = [];
  const add = (text: string, box: Box, secret = false) => {
    if (box.width > 0 && box.y < bottom && box.y + box.height > top) found.push({ text, box, secret });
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
      if (text.length < 6) continue;
      range.selectNodeContents(node);
      add(text, boxOf(range));
    }
  }
  return found;
}
