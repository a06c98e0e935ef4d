// Colours as they are drawn.

/** Red, green and blue to 255, and alpha to 1. */
export type Colour = [number, number, number, number];

const parsed = new Map<string, Colour>();
let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

export function colourOf(css: string): Colour {
  let colour = parsed.get(css);
  if (!colour) {
    const [r = 0, g = 0, b = 0, a = 1] = css.startsWith("rgb")
      ? (css.match(/[\d.]+/g) ?? []).map(Number)
      : draw(css);
    colour = [r, g, b, a];
    parsed.set(css, colour);
  }
  return colour;
}

/** A colour as a CSS filter leaves it, but for the filters that move or thin it. */
export function filtered(css: string, filter: string): Colour {
  const recolouring = filter.match(
    /(invert|brightness|contrast|saturate|grayscale|sepia|hue-rotate)\([^)]*\)/g,
  );
  if (!recolouring) return colourOf(css);
  const [r = 0, g = 0, b = 0, a = 1] = draw(css, recolouring.join(" "));
  return [r, g, b, a];
}

/** Computed style keeps oklch() and its kin as they were written. */
function draw(css: string, filter = "none"): number[] {
  pixel ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  pixel.filter = filter;
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data].map((value, i) => (i === 3 ? value / 255 : value));
}

export function over(top: Colour, under: Colour, opacity = 1): Colour {
  const alpha = top[3] * opacity;
  const mix = (i: 0 | 1 | 2) => top[i] * alpha + under[i] * (1 - alpha);
  return [mix(0), mix(1), mix(2), 1];
}

/** The ratio that WCAG defines, from 1 to 21. */
export function contrast(a: Colour, b: Colour): number {
  const [x, y] = [luminance(a) + 0.05, luminance(b) + 0.05];
  return x > y ? x / y : y / x;
}

function luminance([r, g, b]: Colour): number {
  const linear = (value: number) =>
    value <= 10.31 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4;
  return 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b);
}

/** Whether the eye cannot tell two colours apart. */
export function alike(a: Colour, b: Colour): boolean {
  return Math.abs(a[0] - b[0]) <= 12 && Math.abs(a[1] - b[1]) <= 12 && Math.abs(a[2] - b[2]) <= 12;
}

export function hex(colour: Colour): string {
  return `#${colour
    .slice(0, 3)
    .map((value) => Math.round(value).toString(16).padStart(2, "0"))
    .join("")}`;
}
