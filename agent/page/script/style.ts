// How an element is drawn, for checking a site.

import { contrast, hex, over } from "../../../assets/sight/colour";
import { cut } from "./cut";
import { resolve } from "./handles";
import { inkOf } from "./legibility";

const properties =
  "display position z-index overflow opacity color background-color font-family font-size font-weight line-height " +
  "text-align margin padding border border-radius outline cursor";

export function styleOf(handle: string): string[] {
  const scene = resolve(handle);
  const { element, style, backdrop, opacity } = scene;
  const lines = properties.split(" ").map((name) => `${name}: ${cut(style.getPropertyValue(name), 120)}`);
  const [wide, tall] = [
    element.scrollWidth - element.clientWidth,
    element.scrollHeight - element.clientHeight,
  ];
  if (element.clientWidth > 0 && (wide > 1 || tall > 1))
    lines.push(`content overflows by: ${wide}px across, ${tall}px down`);
  const ink = inkOf(scene);
  if (!ink || !backdrop)
    return [...lines, "contrast: unknown, because the text is on a picture or a gradient"];

  const drawn = over(ink, backdrop, opacity);
  const ratio = contrast(drawn, backdrop);
  const size = Number.parseFloat(style.fontSize);
  const needed = size >= 24 || (size >= 18.66 && Number(style.fontWeight) >= 700) ? 3 : 4.5;
  const verdict = `${ratio >= needed ? "passes" : "fails"} WCAG AA, which needs ${needed}`;
  return [...lines, `contrast: ${ratio.toFixed(2)}:1, ${hex(drawn)} on ${hex(backdrop)} (${verdict})`];
}
