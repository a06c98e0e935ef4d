import { currentPopover } from "../controls/popover";

/** For a popover whose content has been replaced. Keys must never go to something that has gone. */
export function focusFirst() {
  const popover = currentPopover();
  if (!(popover instanceof HTMLElement)) return;
  const firsts = [...popover.querySelectorAll<HTMLElement>("[data-first]")];
  (firsts.find((first) => first.checkVisibility()) ?? popover).focus();
}
