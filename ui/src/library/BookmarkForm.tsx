import "./forms.css";
import { useSignal } from "@preact/signals";
import type { Bookmark } from "../api.gen";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { call } from "../link/socket";
import { FolderPicker } from "./FolderPicker";
import { useSubmit } from "./useSubmit";

interface Props {
  space: string;
  /** With no id, it is a folder to make. */
  bookmark: Pick<Bookmark, "id" | "title" | "url" | "folderId">;
  folders: Bookmark[];
  /** It has just been added, which Cancel would not take back. */
  added?: boolean;
  done: () => void;
}

/** Renames or moves a link or a folder. */
export function BookmarkForm({ space, bookmark, folders, added, done }: Props) {
  const { id } = bookmark;
  const title = useSignal(bookmark.title);
  const url = useSignal(bookmark.url);
  const folder = useSignal(bookmark.folderId);
  const { form, problem, submit } = useSubmit(done);

  function save() {
    const fields = { space, title: title.value, folder: folder.value };
    if (!id) return call("bookmark.new-folder", fields);
    return call("bookmark.edit", { ...fields, id, url: url.value === bookmark.url ? undefined : url.value });
  }

  return (
    <form ref={form} class="library-form" onSubmit={() => submit(save)}>
      <Field label="Name" text={title} first />
      <FolderPicker folders={outside(id, folders)} picked={folder} />
      {bookmark.url && <Field label="Web address" text={url} />}
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        {bookmark.url && (
          <button
            type="button"
            class="library-remove"
            aria-label="Remove"
            onClick={() => submit(() => call("bookmark.delete", { space, id }))}
          >
            Remove
          </button>
        )}
        {!added && <Button onClick={done}>Cancel</Button>}
        <Button type="submit" tone="primary">
          {id ? "Save" : "Create folder"}
        </Button>
      </div>
    </form>
  );
}

/** The folders that one can move to. Go lists each before those in it. */
function outside(id: string, folders: Bookmark[]): Bookmark[] {
  const inside = new Set(id ? [id] : []);
  for (const folder of folders) if (inside.has(folder.folderId)) inside.add(folder.id);
  return folders.filter((folder) => !inside.has(folder.id));
}
