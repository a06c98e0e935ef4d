import punycode from "punycode.js";
import { splitAddress } from "./addressText";

/** Not the marks that make another letter, as in Japanese, Thai and Hindi. */
const accents = /[\u0300-\u036f]|(?=\p{Mn})[\u0590-\u06ff]/gu;
const plainLetters: Record<string, string> = { ł: "l", ø: "o", đ: "d", ς: "σ", ß: "ss" };

/** Drops letter case, accents and width, as Fold in spaces/words does for the history. */
function fold(text: string): string {
  if (/^\p{ASCII}*$/u.test(text)) return text.toLowerCase();
  const caseless = text.normalize("NFKD").toUpperCase().toLowerCase();
  return caseless
    .replace(accents, "")
    .replace(/[łøđςß]/g, (letter) => plainLetters[letter] ?? letter)
    .normalize();
}

function orAsItIs(decode: (text: string) => string, text: string): string {
  try {
    return decode(text);
  } catch {
    return text;
  }
}

/** As wordScore, in a page's title, its address however that is spelt, and any more words. */
export function pageScore(query: string, page: { title: string; url: string }, more = ""): number {
  const { host, rest } = splitAddress(page.url);
  const path = orAsItIs(decodeURIComponent, rest);
  const hosts = host.includes("xn--") ? [orAsItIs(punycode.toUnicode, host), host] : [host];
  const bare = query.replace(/(?<!\S)(https?:\/\/)?(www\.)?(?=\S)/gi, "");
  const address = hosts.map((spelling) => spelling + (path || "/")).join(" ");
  return wordScore(orAsItIs(decodeURIComponent, bare), `${page.title} ${address} ${more}`);
}

/** Higher is better, and 0 is no match. Every word of the query has to occur, in any order. */
export function wordScore(query: string, text: string): number {
  const folded = fold(text);
  let score = 0;
  for (const word of fold(query).split(/\s+/)) {
    const at = folded.indexOf(word);
    if (at < 0) return 0;
    if (at === 0) score += 4;
    else score += /[\p{L}\p{N}]/u.test(folded.charAt(at - 1)) ? 2 : 3;
  }
  return score;
}

/** As wordScore, but letters that merely come in order count a little: "nwsp" finds "New Space". */
export function fuzzyScore(query: string, text: string): number {
  const score = wordScore(query, text);
  if (score > 0) return score;
  const folded = fold(text);
  let next = 0;
  for (const letter of fold(query).replace(/\s/g, "")) {
    next = folded.indexOf(letter, next) + 1;
    if (next === 0) return 0;
  }
  return 1 / next;
}

/** The items that match, best first. Equals keep their order. */
export function ranked<Item>(items: Item[], score: (item: Item) => number): Item[] {
  return items
    .map((item) => ({ item, score: score(item) }))
    .filter((entry) => entry.score > 0)
    .sort((a, b) => b.score - a.score)
    .map((entry) => entry.item);
}
