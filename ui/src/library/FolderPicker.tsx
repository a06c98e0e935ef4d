import { type Signal, useComputed, useSignal } from "@preact/signals";
import { Folder, FolderPlus, type LucideIcon, Star } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Bookmark } from "../api.gen";
import { ranked, wordScore } from "../dock/match";

const mostShown = 200;

interface Choice {
  /** A folder's id, the path of one to make, or nothing for the top. */
  value: string;
  label: string;
  icon: LucideIcon;
}

export function pathOf({ folder, title }: Bookmark): string {
  return folder ? `${folder}/${title}` : title;
}

/** Picks one of the folders with the arrow keys, or by typing some of its name, or the name of a new one. */
export function FolderPicker({ folders, picked }: { folders: Bookmark[]; picked: Signal<string> }) {
  const list = useRef<HTMLDivElement>(null);
  const text = useSignal("");
  const choices = useComputed<Choice[]>(() => {
    const typed = text.value.trim();
    const all = folders.map((folder) => ({ value: folder.id, label: pathOf(folder), icon: Folder }));
    if (!typed) {
      const shown = all.filter(({ value }, at) => at < mostShown || value === picked.value);
      return [{ value: "", label: "No folder", icon: Star }, ...shown];
    }
    const isTyped = ({ label }: Choice) => label.toLowerCase() === typed.toLowerCase();
    const found = ranked(all, (choice) =>
      isTyped(choice) ? Infinity : wordScore(typed, choice.label),
    ).slice(0, mostShown);
    return found.some(isTyped)
      ? found
      : [...found, { value: typed, label: `New folder “${typed}”`, icon: FolderPlus }];
  });
  const pickedAt = () => choices.value.findIndex(({ value }) => value === picked.value);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
  });

  function onKeyDown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    picked.value = choices.value.at((pickedAt() + by) % choices.value.length)?.value ?? "";
  }

  return (
    <>
      <label class="field">
        Folder
        <input
          type="text"
          role="combobox"
          aria-label="Folder"
          aria-expanded
          aria-controls="folder-choices"
          aria-activedescendant={`folder-choice-${pickedAt()}`}
          placeholder="Find a folder, or name a new one"
          autocomplete="off"
          spellcheck={false}
          value={text.value}
          onInput={(event) => {
            text.value = event.currentTarget.value;
            picked.value = choices.value[0]?.value ?? "";
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div
        ref={list}
        id="folder-choices"
        class="folder-choices"
        role="listbox"
        aria-label="Folders"
        tabIndex={-1}
      >
        {choices.value.map(({ value, label, icon: Icon }, at) => (
          <button
            key={value}
            type="button"
            id={`folder-choice-${at}`}
            class="suggestion"
            role="option"
            aria-selected={value === picked.value}
            tabIndex={-1}
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => {
              picked.value = value;
            }}
          >
            <Icon />
            <span class="clipped">{label}</span>
          </button>
        ))}
      </div>
    </>
  );
}
