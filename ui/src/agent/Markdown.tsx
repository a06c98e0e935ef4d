import "./Markdown.css";
import DOMPurify from "dompurify";
import MarkdownIt from "markdown-it";
import { useLayoutEffect, useRef } from "preact/hooks";
import { lazily } from "../controls/lazily";
import { run } from "../link/run";

const webAddress = /^https?:\/\//i;

// A page can put words in the model's mouth. An image would be fetched unasked, and its address
// could carry away what the model has read, so an image is only ever a link.
const parser = lazily(() => {
  const parser = new MarkdownIt({ html: false, linkify: true }).disable("image");
  parser.validateLink = (address) => webAddress.test(address);
  parser.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
  // Table cells are aligned with a style attribute, which the content security policy refuses.
  parser.core.ruler.push("align", ({ tokens }) => {
    for (const token of tokens) {
      const style = token.attrGet("style");
      if (style) token.attrs = [["align", String(style).replace("text-align:", "")]];
    }
  });
  return parser;
});

function toFragment(text: string): DocumentFragment {
  const fragment =
    DOMPurify.sanitize(parser().render(text), {
      ALLOWED_TAGS:
        "a blockquote br code em h1 h2 h3 h4 h5 h6 hr li ol p pre s strong table tbody td th thead tr ul".split(
          " ",
        ),
      ALLOWED_ATTR: ["href", "start", "align"],
      RETURN_DOM_FRAGMENT: true,
    }) ?? new DocumentFragment();
  // The chrome has no status bar to say where a link really leads.
  for (const link of fragment.querySelectorAll("a")) link.title = link.href;
  return fragment;
}

function openLink(event: MouseEvent) {
  const link = (event.target as Element).closest("a");
  if (!link) return;
  event.preventDefault();
  if (event.button > 1 || !webAddress.test(link.href)) return;
  void run("tab.open", { url: link.href, background: event.button === 1 || event.ctrlKey });
}

export function Markdown({ text }: { text: string }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => ref.current?.replaceChildren(toFragment(text)), [text]);
  // biome-ignore lint/a11y: the links inside are the controls, and Enter on one is a click
  return <div ref={ref} class="markdown" dir="auto" onClick={openLink} onAuxClick={openLink} />;
}
