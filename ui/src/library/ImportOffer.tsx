import "./ImportOffer.css";
import { Import, X } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { lazily } from "../controls/lazily";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, stage, view } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";

const either = lazily(() => new Intl.ListFormat("en", { type: "disjunction" }));

/** A way to begin in a Space that has no bookmarks. */
export function ImportOffer() {
  const bookmarks = resultOf(useAnswer(() => (space) => call("bookmark.list", { space, limit: 1 })).value);
  return bookmarks?.length === 0 ? <ImportButton /> : null;
}

/** For a first start that opens a page, and so never shows the empty screen. */
export function FirstImportOffer() {
  if (!view.value.offersImport || stage.value.shows === "empty" || activeSpace.value?.private) return null;
  return (
    <div class="first-import">
      <ImportButton />
      <IconButton icon={X} label="Do not import" onClick={() => run("import.decline", {})} />
    </div>
  );
}

function ImportButton() {
  const profiles = resultOf(useAnswer(() => () => call("import.list", {})).value);
  if (!profiles) return null;
  const browsers = [...new Set(profiles.map(({ browser }) => browser))];
  const label = `Import from ${either().format(browsers) || "another browser"}`;
  return (
    <button type="button" class="import-offer" title={label} onClick={() => run("import.form", {})}>
      <Import />
      <span class="clipped">{label}</span>
    </button>
  );
}
