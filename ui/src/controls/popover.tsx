import "./popover.css";
import { Fragment, render, type VNode } from "preact";

// One popover is open at a time: the command dock, a menu or a dialog. It has a render root of
// its own, so that it is in the document and focused by the time openPopover returns.
const layer = document.createElement("div");
let openings = 0;

export function openPopover(popover: VNode) {
  if (!layer.isConnected) document.body.append(layer);
  render(<Fragment key={++openings}>{popover}</Fragment>, layer);
}

export function closePopover() {
  render(null, layer);
}

export function currentPopover(): Element | null {
  return layer.firstElementChild;
}
