import { Import } from "lucide-preact";
import { run } from "../link/run";
import { call } from "../link/socket";
import { resultOf, useAnswer } from "../link/useAnswer";

const either = new Intl.ListFormat("en", { type: "disjunction" });

/** A way to begin in a Space that has no bookmarks, as at the first start. */
export function ImportOffer() {
  const bookmarks = resultOf(useAnswer(() => (space) => call("bookmark.list", { space, limit: 1 })).value);
  const profiles = resultOf(useAnswer(() => () => call("import.list", {})).value);
  if (bookmarks?.length !== 0 || !profiles) return null;
  const browsers = [...new Set(profiles.map(({ browser }) => browser))];
  return (
    <button type="button" class="import-offer" onClick={() => run("import.form", {})}>
      <Import />
      <span class="clipped">Import from {either.format(browsers) || "another browser"}</span>
    </button>
  );
}
