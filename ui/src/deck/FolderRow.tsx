import { ChevronDown, ChevronRight, Folder, FolderMinus, FolderOpen, Pencil, X } from "lucide-preact";
import type { TabFolder } from "../api.gen";
import { type MenuItem, openContextMenu } from "../controls/Menu";
import { run } from "../link/run";
import { openRenameFolderForm } from "./FolderForm";
import { cursor } from "./rows";

interface Props {
  folder: TabFolder;
  count: number;
  tabStop: boolean;
}

export function FolderRow({ folder, count, tabStop }: Props) {
  const { id, name, collapsed } = folder;
  const toggle = () => run("folder.toggle", { folder: id });

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === (collapsed ? "ArrowRight" : "ArrowLeft")) void toggle();
    if (key === "F2") openRenameFolderForm(folder);
  }

  return (
    <div class="folder-row">
      <button
        type="button"
        class="tab-open"
        title={name}
        aria-description={count === 1 ? "Folder of 1 tab" : `Folder of ${count} tabs`}
        aria-expanded={!collapsed}
        tabIndex={tabStop ? 0 : -1}
        data-folder={id}
        onFocus={() => {
          cursor.value = id;
        }}
        onClick={toggle}
        onKeyDown={onKeyDown}
        onContextMenu={(event) => openContextMenu(event, "Folder actions", folderMenu(folder))}
      >
        {collapsed ? <Folder /> : <FolderOpen />}
        <span class="clipped">{name}</span>
        {collapsed && <small>{count}</small>}
        {collapsed ? <ChevronRight class="tab-badge" /> : <ChevronDown class="tab-badge" />}
      </button>
    </div>
  );
}

function folderMenu(folder: TabFolder): MenuItem[][] {
  const ref = { folder: folder.id };
  return [
    [
      { label: "Rename…", icon: <Pencil />, choose: () => openRenameFolderForm(folder) },
      { label: "Remove folder, keep tabs", icon: <FolderMinus />, choose: () => run("folder.remove", ref) },
    ],
    [{ label: "Close folder and tabs", icon: <X />, choose: () => run("folder.close", ref) }],
  ];
}
