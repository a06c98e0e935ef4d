import { useSignal } from "@preact/signals";
import { ChevronLeft, Folder, FolderPlus, Import, Pencil, Share, Star, Trash2 } from "lucide-preact";
import type { ComponentProps, VNode } from "preact";
import type { Bookmark } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { Drawer } from "../controls/Drawer";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { readableAddress } from "../dock/addressText";
import { go } from "../dock/sources/destination";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace } from "../link/state";
import { answering, resultOf, useAnswer } from "../link/useAnswer";
import { finish } from "../window/focus";
import { BookmarkForm } from "./BookmarkForm";
import { DeleteForm } from "./DeleteForm";
import { Finder, firstLimit } from "./Finder";
import type { Row } from "./FinderRow";
import { pathOf } from "./FolderPicker";
import { openImportForm } from "./ImportForm";

export function openBookmarkDrawer() {
  openPopover(<EachSpace />);
}

function EachSpace() {
  const space = activeSpace.value?.id ?? "";
  return <BookmarkDrawer key={space} space={space} />;
}

function BookmarkDrawer({ space }: { space: string }) {
  const text = useSignal("");
  const limit = useSignal(firstLimit);
  const openId = useSignal("");
  const form = useSignal<VNode>();
  const news = useSignal<{ text: string; undo?: () => void }>();
  const folders = resultOf(useAnswer(() => () => call("bookmark.folders", { space })).value) ?? [];
  const answer = useAnswer(() => {
    const asked = { text: text.value.trim(), id: openId.value };
    const within = { space, limit: limit.value };
    return () =>
      answering(
        asked,
        asked.text
          ? call("bookmark.list", { ...within, text: asked.text })
          : call("bookmark.inside", { ...within, id: asked.id }),
      );
  }).value;
  const { asked, found } = resultOf(answer) ?? {};
  const open = asked?.text ? undefined : folders.find(({ id }) => id === asked?.id);

  function enter(id: string) {
    limit.value = firstLimit;
    openId.value = id;
  }

  function leaveForm() {
    form.value = undefined;
  }

  function edit(bookmark: ComponentProps<typeof BookmarkForm>["bookmark"]) {
    form.value = <BookmarkForm space={space} bookmark={bookmark} folders={folders} done={leaveForm} />;
  }

  async function remove({ id, title, url, folderId }: Bookmark) {
    news.value = undefined;
    if (!url) {
      const send = () => call("bookmark.delete", { space, id });
      form.value = (
        <DeleteForm question={`Delete “${title}” and all that is in it?`} send={send} done={leaveForm} />
      );
    } else if (await run("bookmark.delete", { space, id })) {
      const undo = async () => {
        if (await run("bookmark.add", { space, url, title, folder: folderId }))
          news.value = { text: `Put back “${title}”.` };
      };
      news.value = { text: `Deleted “${title}”.`, undo };
    }
  }

  async function exportAll() {
    const outcome = await call("bookmark.export", { space });
    news.value = { text: outcome.problem ? outcome.problem.message : `Saved as ${outcome.result.path}` };
  }

  const rowOf = (bookmark: Bookmark): Row => ({
    id: bookmark.id,
    icon: bookmark.url ? Star : Folder,
    title: bookmark.title,
    detail: readableAddress(bookmark.url),
    note: asked?.text ? bookmark.folder : undefined,
    open: (newTab) => (bookmark.url ? finish(() => go(bookmark.url, newTab)) : enter(bookmark.id)),
    move: asked?.text ? undefined : (by) => run("bookmark.reorder", { space, id: bookmark.id, by }),
    actions: [
      { label: "Edit or move", icon: Pencil, chord: "F2", run: () => edit(bookmark) },
      { label: "Delete", icon: Trash2, chord: "Delete", run: () => remove(bookmark) },
    ],
  });

  const tools = (
    <>
      <IconButton
        icon={FolderPlus}
        label="New folder"
        onClick={() => edit({ id: "", title: "", url: "", folderId: openId.value })}
      />
      <IconButton icon={Import} label="Import" onClick={openImportForm} />
      <IconButton icon={Share} label="Export as HTML" onClick={exportAll} />
    </>
  );
  const empty = asked?.text
    ? { icon: Star, text: "No bookmark matches." }
    : open
      ? { icon: Folder, text: "This folder is empty." }
      : {
          icon: Star,
          text: "No bookmarks yet. The star beside the address adds one.",
          offer: <Button onClick={openImportForm}>Import from another browser</Button>,
        };
  const goUp = open && (() => enter(open.folderId));
  return (
    <Drawer label="Bookmarks" tools={tools} form={form.value} leaveForm={leaveForm}>
      <Finder
        label="Search bookmarks"
        text={text}
        limit={limit}
        rows={found?.map(rowOf)}
        place={JSON.stringify(asked)}
        stale={asked?.text !== text.value.trim()}
        empty={empty}
        goUp={goUp}
      >
        {open && (
          <div class="finder-bar">
            <IconButton
              icon={ChevronLeft}
              label="Up one folder"
              title="Up one folder (Backspace)"
              onClick={goUp}
            />
            <p class="clipped">{pathOf(open)}</p>
          </div>
        )}
        <Failure problem={answer?.problem} />
      </Finder>
      <div class="finder-bar last" role="status" hidden={!news.value}>
        <p>{news.value?.text}</p>
        {news.value?.undo && <Button onClick={news.value.undo}>Undo</Button>}
      </div>
    </Drawer>
  );
}
