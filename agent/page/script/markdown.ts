// The page's main text as Markdown.

import { type Branch, look, textOf, tidy } from "./tree";

/** Parts that surround a page's text. */
const furniture =
  "nav, aside, body > header, body > footer, [role=navigation], [role=banner], [role=contentinfo]";

export function mainText(): string {
  const articles = document.querySelectorAll("article");
  const candidates = [
    document.querySelector("main, [role=main]"),
    articles.length === 1 ? articles[0] : null,
  ];
  for (const element of [...candidates, document.documentElement]) {
    const branch = element && look(element);
    const text = branch ? blocks([branch]).join("\n\n") : "";
    if (text) return text;
  }
  return "";
}

function blocks(parts: (Branch | string)[]): string[] {
  const found: string[] = [];
  let run = "";
  const endRun = () => {
    if (tidy(run)) found.push(tidy(run));
    run = "";
  };
  const visit = (part: Branch | string) => {
    if (typeof part === "string" || (!part.block && !holdsBlock(part))) {
      run += inline(part);
    } else if (!part.element.matches(furniture)) {
      endRun();
      const whole = block(part);
      if (whole === null) part.children.forEach(visit);
      else if (whole) found.push(whole);
      endRun();
    }
  };
  parts.forEach(visit);
  endRun();
  return found;
}

function holdsBlock(branch: Branch): boolean {
  return branch.children.some((child) => typeof child !== "string" && (child.block || holdsBlock(child)));
}

/** The Markdown for a block that has a form of its own, or null. */
function block(branch: Branch): string | null {
  const tag = branch.element.localName;
  if (/^h[1-6]$/.test(tag)) return textOf(branch) && `${"#".repeat(Number(tag[1]))} ${textOf(branch)}`;
  switch (tag) {
    case "pre":
      return `\`\`\`\n${verbatim(branch).trimEnd()}\n\`\`\``;
    case "blockquote":
      return blocks(branch.children).join("\n\n").replace(/^/gm, "> ");
    case "ul":
    case "ol":
      return list(branch, tag === "ol");
    case "table":
      return branch.element.querySelector("table") ? null : table(branch);
    case "a":
    case "img":
      return tidy(inline(branch));
    default:
      return null;
  }
}

function list(branch: Branch, numbered: boolean): string {
  return branch.children
    .map((item) => blocks([item]).join("\n").replaceAll("\n", "\n  "))
    .filter(Boolean)
    .map((text, i) => `${numbered ? `${i + 1}.` : "-"} ${text}`)
    .join("\n");
}

function table(branch: Branch): string {
  const rows = within(branch, "tr").map((row) =>
    within(row, "td, th").map((cell) => tidy(inline(cell)).replaceAll("|", "\\|")),
  );
  if (rows[0]) rows.splice(1, 0, Array(rows[0].length).fill("---"));
  const caption = within(branch, "caption").map(textOf);
  return [...caption, ...rows.map((cells) => `| ${cells.join(" | ")} |`)].join("\n");
}

function within(branch: Branch, selector: string): Branch[] {
  return branch.children.flatMap((child) => {
    if (typeof child === "string") return [];
    return child.element.matches(selector) ? [child] : within(child, selector);
  });
}

function verbatim(part: Branch | string): string {
  if (typeof part === "string") return part;
  return part.element.localName === "br" ? "\n" : part.children.map(verbatim).join("");
}

function inline(part: Branch | string): string {
  if (typeof part === "string") return part;
  const { element } = part;
  if (element instanceof HTMLImageElement) return element.alt && `![${element.alt}]`;
  const text = part.children.map(inline).join("");
  if (!text.trim()) return part.block ? " " : text;
  if (element.localName === "code") return `\`${text}\``;
  if (element instanceof HTMLAnchorElement && /^https?:/.test(element.href)) {
    const local = element.origin === location.origin;
    if (!local || element.pathname + element.search !== location.pathname + location.search) {
      return `[${tidy(text)}](${local ? element.pathname + element.search : element.href})`;
    }
  }
  return part.block ? ` ${text} ` : text;
}
