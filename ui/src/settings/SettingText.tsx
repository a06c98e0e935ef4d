import { useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { Problem } from "../api.gen";
import { IconButton } from "../controls/Button";
import { Setting } from "../controls/Setting";
import { call } from "../link/socket";

/** Writes one line of the settings file; with no value, removes it. Resolves to why not, if it could not. */
export async function set(section: string, name: string, value?: unknown): Promise<Problem | undefined> {
  return (await call("settings.set", { section, name, value })).problem;
}

/** What is not a number is sent as it is, for Go to explain. */
export function setNumber(section: string, name: string, text: string) {
  return set(section, name, /^\d+$/.test(text) ? Number(text) : text || undefined);
}

interface Props {
  label: string;
  note?: string;
  value: string;
  placeholder?: string;
  save: (text: string) => Promise<Problem | undefined>;
  /** A button after the box, which takes the setting out of the file. */
  removal?: { icon: LucideIcon; label: string; remove: () => Promise<Problem | undefined> };
}

/** A setting that is typed. It is saved on Enter, or on leaving it; what is refused stays to be corrected. */
export function SettingText({ label, note, value, placeholder, save, removal }: Props) {
  const draft = useSignal<string>();
  const problem = useSignal<Problem>();

  async function commit(text: string) {
    problem.value = await save(text.trim());
    if (!problem.value && draft.value === text) draft.value = undefined;
  }

  return (
    <Setting label={label} note={note} problem={problem.value}>
      <div class="settings-row">
        <input
          type="text"
          class="entry"
          aria-label={label}
          aria-invalid={problem.value !== undefined}
          placeholder={placeholder}
          autocomplete="off"
          spellcheck={false}
          value={draft.value ?? value}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onChange={(event) => commit(event.currentTarget.value)}
        />
        {removal && (
          <IconButton
            icon={removal.icon}
            label={removal.label}
            onClick={async () => {
              problem.value = await removal.remove();
            }}
          />
        )}
      </div>
    </Setting>
  );
}
