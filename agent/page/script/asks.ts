// What an element wants from a person who signs in. Go decides whether that blocks the page.

import { isCodeField, isPasswordField } from "./secrets";

export type Asks = "username" | "password" | "code" | "captcha" | "qr";

const challenges =
  /recaptcha\/.*\/(anchor|bframe)|hcaptcha\.|challenges\.cloudflare\.|arkoselabs|funcaptcha|captcha-delivery|geetest/i;

export function asksFor(element: Element): Asks | undefined {
  if (!/^(input|iframe|img|canvas|svg)$/.test(element.localName)) return undefined;
  // These are on every page of a site, beside its content.
  const margin = element.closest("header, footer, nav, [role=banner], [role=contentinfo]");
  if (margin && !element.closest("main, dialog, [role=dialog]")) return undefined;
  if (isPasswordField(element)) return "password";
  const words = ["title", "alt", "aria-label", "placeholder", "name", "id", "class"]
    .map((name) => element.getAttribute(name))
    .join(" ");
  const source = element.localName === "iframe" ? (element.getAttribute("src") ?? "") : "";
  // The badge of a CAPTCHA that only watches asks nothing.
  if (challenges.test(source) || /captcha/i.test(words))
    return source.includes("size=invisible") ? undefined : "captcha";
  if (element.getAttribute("autocomplete")?.includes("username")) return "username";
  if (isCodeField(element)) return "code";
  return element.localName !== "input" && /\bqr|qr-?code/i.test(words) ? "qr" : undefined;
}
