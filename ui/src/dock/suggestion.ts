import type { Choice } from "../controls/PickerRow";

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
export interface Suggestion extends Choice {
  /** The page that it leads to. Of the rows for one page, only the first is shown. */
  url?: string;
}

export type Source = (query: Query) => Suggestion[];
