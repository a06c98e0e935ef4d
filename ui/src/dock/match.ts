function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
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
