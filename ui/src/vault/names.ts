import type { VaultSummary } from "../api.gen";

/** An origin as people read it. Plain http keeps its scheme, and a host stays punycode, which cannot pass for another. */
export function siteName(origin: string): string {
  return origin.replace(/^https:\/\//, "");
}

export function accountName({ username, draft }: { username: string; draft?: boolean }): string {
  return username || (draft ? "A generated password, with no account yet" : "No username");
}

export function marksOf({ weak, reused }: VaultSummary): string {
  return [weak && "Weak", reused && "Reused"].filter(Boolean).join(", ");
}
