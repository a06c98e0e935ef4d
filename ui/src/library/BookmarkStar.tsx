import { useComputed, useSignalEffect } from "@preact/signals";
import { Star } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { closePopover, openPopover } from "../controls/popover";
import { tabTitle, withoutCredentials } from "../dock/addressText";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, activeTab } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { finish } from "../window/focus";
import { BookmarkForm } from "./BookmarkForm";

function pageAddress(): string {
  const url = withoutCredentials(activeTab.value?.url ?? "");
  return /^(https?|file):/.test(url) ? url : "";
}

export function BookmarkStar() {
  const address = useComputed(pageAddress);
  const answer = useAnswer(() => {
    const url = address.value;
    return (space) => call("bookmark.of", { space, url });
  });
  const marked = resultOf(answer.value)?.[0]?.url === address.value;
  return (
    <IconButton
      icon={Star}
      class="bookmark-star"
      label={marked ? "Edit this bookmark" : "Bookmark this page"}
      keysOf="bookmark.page"
      aria-haspopup="dialog"
      data-marked={marked}
      disabled={!address.value}
      onClick={() => run("bookmark.page", {})}
    />
  );
}

/** Other forms outlive a look at another tab, but this one is about its page. */
function OnlyOver({ tab }: { tab: string }) {
  useSignalEffect(() => {
    if (activeTab.value?.id !== tab) closePopover();
  });
  return null;
}

/** Adds the page at once, as other browsers do, and offers to edit its bookmark. */
export async function bookmarkPage() {
  const [space, tab, url] = [activeSpace.value, activeTab.value, pageAddress()];
  if (!space || !tab || !url) return finish();
  const known = resultOf(await call("bookmark.of", { space: space.id, url }))?.[0];
  const outcome = known
    ? { result: known }
    : await call("bookmark.add", { space: space.id, url, title: tabTitle(tab) });
  const folders = resultOf(await call("bookmark.folders", { space: space.id })) ?? [];
  openPopover(
    <Dialog label="Bookmark" title={known || outcome.problem ? "Bookmark" : "Bookmark added"}>
      <OnlyOver tab={tab.id} />
      {space.private && <p class="dialog-text">It will be gone when this Private Space closes.</p>}
      {outcome.problem ? (
        <Failure problem={outcome.problem} />
      ) : (
        <BookmarkForm
          space={space.id}
          bookmark={outcome.result}
          folders={folders}
          added={!known}
          done={() => finish()}
        />
      )}
    </Dialog>,
  );
}
