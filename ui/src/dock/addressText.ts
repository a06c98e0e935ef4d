import type { Tab } from "../api.gen";

/** An address as it may be shown: without a user name or password. */
export function withoutCredentials(address: string): string {
  return address.replace(/^((?:view-source:)?[a-z][a-z\d+.-]*:\/\/)[^/?#]*@/i, "$1");
}

/** Parts a web address into its host, kept in punycode, and the rest. Any other is all rest. */
export function splitAddress(address: string): { host: string; rest: string } {
  const shown = withoutCredentials(address);
  const [, host, rest] = /^https?:\/\/([^/?#]+)(.*)$/s.exec(shown) ?? [];
  return host ? { host, rest: rest === "/" ? "" : (rest ?? "") } : { host: "", rest: shown };
}

function shortAddress(address: string): string {
  const { host, rest } = splitAddress(address);
  return host + rest;
}

const siteAndRest = /^((?:view-source:)?(?:https?|file):\/\/[^/?#]*)(.*)$/is;
/** The escapes of one character beyond ASCII. Those of ASCII stay, since they differ from what they stand for. */
const escapedCharacter =
  /%[CD][\dA-F]%[89AB][\dA-F]|%E[\dA-F](%[89AB][\dA-F]){2}|%F[0-4](%[89AB][\dA-F]){3}/gi;
/** What cannot be seen, turns the text round, or imitates the padlock. */
const deceptive = /[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\u{1F50F}-\u{1F513}]/u;

function unescaped(escapes: string): string {
  try {
    const character = decodeURI(escapes);
    return deceptive.test(character) ? escapes : character;
  } catch {
    return escapes;
  }
}

/** An address with its path in its own script, which still leads to the same page. The host stays in punycode. */
export function inOwnScript(address: string): string {
  return address.replace(
    siteAndRest,
    (_, site, rest: string) => site + rest.replace(escapedCharacter, unescaped),
  );
}

/** Undoes inOwnScript, for programs that take only ASCII. */
export function inEscapes(address: string): string {
  const escaped = (rest: string) => rest.replace(/[^\p{ASCII}\p{Surrogate}]+/gu, encodeURI);
  return address.replace(siteAndRest, (_, site, rest: string) => site + escaped(rest));
}

/** An address as people read it, with its path in their own script. */
export function readableAddress(address: string): string {
  return shortAddress(inOwnScript(address));
}

export function tabTitle(tab: Pick<Tab, "title" | "url">): string {
  return (tab.title !== tab.url && tab.title.trim()) || readableAddress(tab.url) || "Untitled";
}

const thisMachine = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?$/;

/** Whether the page crosses a network unencrypted. */
export function isInsecure(address: string): boolean {
  return address.startsWith("http:") && !thisMachine.test(splitAddress(address).host);
}
