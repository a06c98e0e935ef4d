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

export function shortAddress(address: string): string {
  const { host, rest } = splitAddress(address);
  return host + rest;
}

/** An address as people read it, with its path in their own script. */
export function readableAddress(address: string): string {
  const { host, rest } = splitAddress(address);
  try {
    return host + decodeURI(rest).replace(/[\p{C}\p{Z}]/gu, encodeURI);
  } catch {
    return host + rest;
  }
}

export function tabTitle(tab: Pick<Tab, "title" | "url">): string {
  return (tab.title !== tab.url && tab.title.trim()) || shortAddress(tab.url) || "Untitled";
}

const thisMachine = /^((.+\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1\])(:\d+)?$/;

/** Whether the page crosses a network unencrypted. */
export function isInsecure(address: string): boolean {
  return address.startsWith("http:") && !thisMachine.test(splitAddress(address).host);
}
