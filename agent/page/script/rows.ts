// Which item a control belongs to. Lists reuse their elements, so one "Delete" can become another's.

import { parentOf } from "../../../assets/sight/census";
import { forThisCall } from "../../../assets/sight/moment";

export const rows = "tr, li, article, [role=row], [role=listitem], [role=article]";
const mostPieces = 8;

/** The first texts of an element's row: as many as tell it from its neighbours. */
export function identityOf(element: Element, name: string): string[] {
  const row = rowOf(element, name);
  if (!row) return [];
  const own = piecesOf(row);
  if (element.matches("input:read-write") && !own.some((piece) => row.textContent?.includes(piece)))
    return [];
  const differsAt = (other: Element | null) => {
    const theirs = other ? piecesOf(other) : [];
    // A row's number stays in its place when the rows move.
    return own.findIndex((piece, i) => piece !== theirs[i] && !/^\d{1,2}\.?$/.test(piece));
  };
  const last = Math.max(differsAt(row.previousElementSibling), differsAt(row.nextElementSibling));
  return own.slice(
    0,
    Math.max(
      last,
      own.findIndex((piece) => /\p{L}/u.test(piece)),
    ) + 1,
  );
}

export function keepsIdentity(element: Element, name: string, identity: string[]): boolean {
  if (identity.length === 0) return true;
  const row = rowOf(element, name);
  const now = row ? piecesOf(row) : undefined;
  if (now) return identity.every((piece, i) => piece === now[i]);
  // Its last look-alike has gone, and with that the only sign of where its row ends.
  for (let at = parentOf(element), up = 0; at && up < 4; at = parentOf(at), up++) {
    const pieces = piecesOf(at);
    if (identity.every((piece, i) => piece === pieces[i])) return true;
  }
  return false;
}

/** What a control that is in no row is about: the first words of its dialog, card or section. */
export function topicOf(element: Element, name: string): string {
  for (let at = parentOf(element), up = 0; at && at !== document.body && up < 5; at = parentOf(at), up++) {
    const pieces = piecesOf(at).filter((piece) => !name.includes(piece));
    if (pieces.length > 0) return pieces.slice(0, 2).join("\n");
  }
  return "";
}

function rowOf(element: Element, name: string): Element | null {
  let at: Element | null = element;
  for (let up = 0; at && at !== document.body && up < 7; at = parentOf(at), up++) {
    if (at.matches(rows) || (up > 0 && up <= 4 && hasLookAlike(at, element, name))) {
      if (piecesOf(at).length > 0) return at;
    }
  }
  return null;
}

function hasLookAlike(row: Element, control: Element, name: string): boolean {
  return [row.previousElementSibling, row.nextElementSibling].some((other) => {
    if (
      other?.localName !== row.localName ||
      other.localName === "td" ||
      other.classList[0] !== row.classList[0]
    )
      return false;
    const twins = [...(other.shadowRoot ?? other).querySelectorAll(CSS.escape(control.localName))].slice(
      0,
      mostPieces,
    );
    return twins.some((twin) => (twin.ariaLabel ?? twin.textContent?.trim()) === name && name !== "");
  });
}

const known = forThisCall(() => new Map<Element, string[]>());

function piecesOf(row: Element): string[] {
  let pieces = known().get(row);
  if (pieces) return pieces;
  pieces = [];
  const texts = document.createTreeWalker(row.shadowRoot ?? row, NodeFilter.SHOW_TEXT);
  while (pieces.length < mostPieces && texts.nextNode()) {
    const piece = texts.currentNode.nodeValue?.trim();
    const changeable = "button, select, textarea, time, style, script, [role=button], [contenteditable]";
    if (piece && !texts.currentNode.parentElement?.closest(changeable)) pieces.push(piece);
  }
  if (pieces.length === 0) {
    const wordless = [
      ...row.querySelectorAll<HTMLInputElement>("img[alt], input:is(:not([type]), [type=text])"),
    ];
    pieces = wordless
      .slice(0, mostPieces)
      .map((part) => part.alt || part.value)
      .filter(Boolean);
  }
  known().set(row, pieces);
  return pieces;
}
