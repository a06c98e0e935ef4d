// The page's main text as Markdown.

import { queryAll } from "../../../assets/sight/census";
import { boxShows, type Scene, sceneOf } from "../../../assets/sight/sight";
import { pdfIn } from "./files";
import { handleFor } from "./handles";
import { eachPart, legible, type Part, partsOf, textOf, tidy } from "./tree";

/** Parts that surround a page's text. */
const furniture =
  "nav, aside, body > header, body > footer, dialog, [role=navigation], [role=banner], [role=contentinfo], " +
  "[role=complementary], [role=search], [role=dialog]";

/** A paragraph, or the frame or PDF whose text belongs here. */
export type Block = { text: string } | { frame: string } | { pdf: string };

/** At least `room` characters, if there are as many. */
export function mainText(room: number): Block[] {
  const articles = queryAll("article");
  const marked = [articles.length === 1 ? articles[0] : null, queryAll("main, [role=main]")[0]];
  const candidates = [...marked.filter((element) => element && holdsTheProse(element)), densest(), marked[1]];
  for (const element of [...candidates, document.documentElement]) {
    const scene = element && sceneOf(element);
    const found = scene ? blocks([scene], room) : [];
    if (found.length === 0) continue;
    const title = queryAll("h1").find((heading) => heading.checkVisibility());
    const above = title && !element?.contains(title) && sceneOf(title);
    return above ? [...blocks([above]), ...found] : found;
  }
  return [];
}

function proseIn(element: Element | null): number {
  const paragraphs = [...(element?.querySelectorAll("p") ?? [])].filter((p) => !p.closest(furniture));
  return paragraphs.reduce((sum, p) => sum + (p.textContent?.length ?? 0), 0);
}

/** A lone `article` may be a teaser beside the text. */
function holdsTheProse(element: Element): boolean {
  return element.localName !== "article" || proseIn(element) * 2 >= proseIn(document.body);
}

/** On a page that marks no main part, the innermost element with nearly all of its paragraphs. */
function densest(): Element | undefined {
  const total = proseIn(document.body);
  if (total < 500 || queryAll("main, [role=main]").length > 0) return undefined;
  let found: Element | undefined;
  for (let at: Element | undefined = document.body; at && at.localName !== "p"; ) {
    found = at;
    at = [...at.children].find((child) => proseIn(child) >= total * 0.8);
  }
  return found;
}

function blocks(parts: Part[], room = Number.POSITIVE_INFINITY): Block[] {
  const found: Block[] = [];
  let run = "";
  const add = (text: string) => {
    if (text) found.push({ text });
    room -= text.length;
  };
  const endRun = () => {
    add(tidy(run));
    run = "";
  };
  const visit = (part: Part): boolean => {
    if (typeof part !== "string" && isEmbedded(part.element)) {
      endRun();
      const pdf = part.element.localName === "iframe" ? "" : pdfIn(part.element);
      if (boxShows(part)) found.push(pdf ? { pdf } : { frame: handleFor(part) });
    } else if (typeof part === "string" || (!part.block && !holdsBlock(part))) {
      run += inline(part);
    } else if (!part.element.matches(furniture)) {
      endRun();
      const whole = block(part);
      if (whole === null) eachPart(part, visit);
      else add(whole);
      endRun();
    }
    return room > 0;
  };
  parts.every(visit);
  endRun();
  return found;
}

function isEmbedded(element: Element): boolean {
  return /^i?frame$/.test(element.localName) || pdfIn(element) !== "";
}

function textsOf(parts: Part[]): string[] {
  return blocks(parts).flatMap((block) => ("text" in block ? [block.text] : []));
}

function holdsBlock(scene: Scene): boolean {
  return !eachPart(
    scene,
    (part) => typeof part === "string" || !(part.block || isEmbedded(part.element) || holdsBlock(part)),
  );
}

/** The Markdown for a block that has a form of its own, or null. */
function block(scene: Scene): string | null {
  const tag = scene.element.localName;
  if (/^h[1-6]$/.test(tag)) return textOf(scene) && `${"#".repeat(Number(tag[1]))} ${textOf(scene)}`;
  switch (tag) {
    case "pre":
      return `\`\`\`\n${legible(verbatim(scene)).trimEnd()}\n\`\`\``;
    case "blockquote":
      return textsOf(partsOf(scene)).join("\n\n").replace(/^/gm, "> ");
    case "ul":
    case "ol":
      return list(scene, tag === "ol");
    case "table":
      return scene.element.querySelector("table") ? null : table(scene);
    case "a":
    case "img":
      return tidy(inline(scene));
    default:
      return null;
  }
}

function list(scene: Scene, numbered: boolean): string {
  return partsOf(scene)
    .map((item) => textsOf([item]).join("\n").replaceAll("\n", "\n  "))
    .filter(Boolean)
    .map((text, i) => `${numbered ? `${i + 1}.` : "-"} ${text}`)
    .join("\n");
}

function table(scene: Scene): string {
  const rows = within(scene, "tr").map((row) =>
    within(row, "td, th").map((cell) => tidy(inline(cell)).replaceAll("|", "\\|")),
  );
  if (rows[0]) rows.splice(1, 0, Array(rows[0].length).fill("---"));
  const caption = within(scene, "caption").map(textOf);
  return [...caption, ...rows.map((cells) => `| ${cells.join(" | ")} |`)].join("\n");
}

function within(scene: Scene, selector: string): Scene[] {
  return partsOf(scene).flatMap((child) => {
    if (typeof child === "string") return [];
    return child.element.matches(selector) ? [child] : within(child, selector);
  });
}

function verbatim(part: Part): string {
  if (typeof part === "string") return part;
  return part.element.localName === "br" ? "\n" : partsOf(part).map(verbatim).join("");
}

function inline(part: Part): string {
  if (typeof part === "string") return part;
  const { element } = part;
  if (element instanceof HTMLImageElement)
    return element.alt && element.width > 1 && boxShows(part) ? `![${element.alt}]` : "";
  const text = partsOf(part).map(inline).join("");
  if (!text.trim()) return part.block ? " " : text;
  if (/^(strong|b)$/.test(element.localName) && text === text.trim()) return `**${text}**`;
  if (element.localName === "code") return `\`${text}\``;
  if (element instanceof HTMLAnchorElement && /^https?:/.test(element.href)) {
    const local = element.origin === location.origin;
    if (!local || element.pathname + element.search !== location.pathname + location.search) {
      return `[${tidy(text)}](${local ? element.pathname + element.search : element.href})`;
    }
  }
  return part.block ? ` ${text} ` : text;
}
