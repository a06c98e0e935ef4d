import type { VNode } from "preact";

export interface Site {
  name: string;
  url: string;
}

/** What has been typed, and into which kind of dock. */
export interface Query {
  /** Trimmed, and without the palette's prefix. */
  text: string;
  /** Nothing has been typed over the address that the dock opened with. */
  untouched: boolean;
  newTab: boolean;
  commandsOnly: boolean;
  /** The known site whose name the field shows in full, after the typed start of it. */
  completion?: Site;
}

/** One row of the command dock. */
export interface Suggestion {
  id: string;
  icon: VNode;
  title: string;
  detail?: string;
  /** What choosing it does, in a word or two. */
  verb?: string;
  keys?: string;
  /** The page that it leads to. Of the rows for one page, only the first is shown. */
  url?: string;
  choose: () => void;
}

export type Source = (query: Query) => Suggestion[];
