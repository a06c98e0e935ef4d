// A PDF's text as Markdown. This bundle is large, so Go installs it only in a frame that shows one.

import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
// It registers itself, and then runs in this thread.
import "pdfjs-dist/legacy/build/pdf.worker.mjs";

interface Line {
  text: string;
  size: number;
  y: number;
  right: number;
}

const smallestType = 2;

/** Paragraphs of at least `room` characters, if there are as many. */
async function pdfText(file: Blob, room: number): Promise<string[]> {
  const loading = getDocument({ data: await file.arrayBuffer(), verbosity: 0, disableFontFace: true });
  try {
    const pdf = await loading.promise;
    const found: string[] = [];
    for (let number = 1; number <= pdf.numPages && room > 0; number++) {
      const page = await pdf.getPage(number);
      const lines: Line[] = [];
      for (const item of (await page.getTextContent()).items) {
        if (!("str" in item) || !item.str.trim() || item.height < smallestType) continue;
        const [x = 0, y = 0] = item.transform.slice(4) as number[];
        append(lines, { text: item.str, size: item.height, y, right: x + item.width }, x);
      }
      const text = lines.length > 0 ? paragraphs(lines) : ["(This page has no text; it may be a scan.)"];
      found.push(...(pdf.numPages > 1 ? [`*Page ${number} of ${pdf.numPages}*`] : []), ...text);
      room -= text.join("").length;
    }
    return found;
  } finally {
    await loading.destroy();
  }
}

function append(lines: Line[], piece: Line, left: number): void {
  const line = lines.at(-1);
  if (!line || Math.abs(line.y - piece.y) > line.size / 2) {
    lines.push(piece);
    return;
  }
  const gap = (left - line.right) / line.size;
  line.text += (gap > 1.5 ? " | " : gap > 0.15 ? " " : "") + piece.text;
  line.right = piece.right;
}

function paragraphs(lines: Line[]): string[] {
  const sizes = lines
    .flatMap((line) => Array<number>(line.text.length).fill(line.size))
    .sort((a, b) => a - b);
  const body = sizes[sizes.length >> 1] ?? 0;
  const found: string[] = [];
  for (const [i, line] of lines.entries()) {
    const above = lines[i - 1];
    const follows =
      above && Math.abs(above.size - line.size) < 0.5 && Math.abs(above.y - line.y) < line.size * 1.7;
    const mark = line.size >= body * 1.6 ? "# " : line.size >= body * 1.15 ? "## " : "";
    if (follows) found.push(`${found.pop()}${mark ? " " : "\n"}${line.text}`);
    else found.push(mark + line.text);
  }
  return found;
}

Object.assign(globalThis, { pdfText });
