import { useLayoutEffect } from "preact/hooks";
import { arrowThrough } from "../controls/arrows";
import { Dialog } from "../controls/Dialog";
import { openPopover } from "../controls/popover";
import { readableAddress } from "../dock/addressText";
import { run } from "../link/run";
import { spaces, waitingLinks } from "../link/state";
import { finish } from "../window/focus";
import { SpaceMark } from "./SpaceMark";

export function openLinkChooser() {
  openPopover(
    <Dialog label="Open in which Space?">
      <LinkChooser />
    </Dialog>,
  );
}

function LinkChooser() {
  const [first = "", ...others] = waitingLinks.value;
  // Only Escape drops the links. After a click elsewhere they wait, for the next link or for link.choose.
  useLayoutEffect(() => {
    const drop = (event: KeyboardEvent) => event.key === "Escape" && run("link.dismiss", {});
    addEventListener("keydown", drop, true);
    return () => removeEventListener("keydown", drop, true);
  }, []);
  if (!first) return <p class="dialog-text">No link is waiting.</p>;
  return (
    <form class="setting-list" onKeyDown={arrowThrough("button")}>
      <p class="dialog-text clipped">
        {readableAddress(first)}
        {others.length > 0 && ` and ${others.length} more`}
      </p>
      <div>
        {spaces.value.map((space) => (
          <button
            key={space.id}
            type="button"
            class="menu-item"
            aria-label={space.name}
            data-first={space.active || undefined}
            onClick={() => finish(() => run("link.open", { space: space.id }))}
          >
            <SpaceMark space={space} />
            <span class="clipped">{space.name}</span>
          </button>
        ))}
      </div>
    </form>
  );
}
