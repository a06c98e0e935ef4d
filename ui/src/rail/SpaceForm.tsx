import "./SpaceForm.css";
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Problem, Space } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { call } from "../link/socket";
import { spaces } from "../link/state";
import { finish } from "../window/focus";
import { confirmRemoval, removal } from "./removeSpace";
import { SpaceMark } from "./SpaceMark";

const privateColor = "#b18cf7";
const colors = {
  "#7c8cff": "Indigo",
  "#f5a35c": "Orange",
  "#4fd1a5": "Green",
  "#f47cb4": "Pink",
  "#5cc8f5": "Blue",
  "#e6cf5c": "Yellow",
  "#f47c7c": "Red",
  [privateColor]: "Violet",
};

/** Opens the form for a new Space, or for the given one. */
export function openSpaceForm(space?: Space) {
  openPopover(
    <Dialog label={space ? "Edit Space" : "New Space"}>
      <SpaceForm space={space} />
    </Dialog>,
  );
}

function SpaceForm({ space }: { space?: Space }) {
  const form = useRef<HTMLFormElement>(null);
  const name = useSignal(space?.name ?? "");
  const picked = useSignal(space?.color);
  const isPrivate = useSignal(space?.private ?? false);
  const problem = useSignal<Problem>();
  const saving = useSignal(false);
  const color = () => picked.value ?? (isPrivate.value ? privateColor : unusedColor());

  async function save() {
    if (saving.value) return;
    saving.value = true;
    const look = { name: name.value.trim(), color: color() };
    const outcome = await (space
      ? call("space.edit", { ...look, space: space.id })
      : call("space.new", { ...look, private: isPrivate.value, activate: true }));
    saving.value = false;
    problem.value = outcome.problem;
    // While Go worked, the person may have moved on to another popover.
    if (!outcome.problem && form.current?.isConnected) finish();
  }

  return (
    <form ref={form} class="space-form" onSubmit={save}>
      <div class="space-form-name">
        <SpaceMark space={{ name: name.value, color: color(), private: isPrivate.value }} large />
        <input
          type="text"
          aria-label="Name"
          placeholder="Name"
          autocomplete="off"
          spellcheck={false}
          dir="auto"
          data-first
          value={name.value}
          onInput={(event) => {
            name.value = event.currentTarget.value;
          }}
        />
      </div>
      <Failure problem={problem.value} />
      <div class="space-form-colors" role="radiogroup" aria-label="Colour">
        {Object.entries(colors).map(([value, label]) => (
          <input
            key={value}
            type="radio"
            name="color"
            aria-label={label}
            title={label}
            style={{ "--color": value }}
            checked={value === color()}
            onChange={() => {
              picked.value = value;
            }}
          />
        ))}
      </div>
      {!space && (
        <label class="space-form-private">
          <span>
            Private
            <small>Kept in memory, and forgotten when it closes.</small>
          </span>
          <input
            type="checkbox"
            aria-label="Private"
            checked={isPrivate.value}
            onChange={(event) => {
              isPrivate.value = event.currentTarget.checked;
            }}
          />
        </label>
      )}
      <div class="dialog-actions">
        {space && (
          <button
            type="button"
            class="space-form-remove"
            aria-label={removal(space)}
            onClick={() => confirmRemoval(space)}
          >
            {removal(space)}
          </button>
        )}
        <Button aria-label="Cancel" onClick={() => finish()}>
          Cancel
        </Button>
        <Button type="submit" tone="primary" aria-label={space ? "Save" : "Create Space"}>
          {space ? "Save" : "Create Space"}
        </Button>
      </div>
    </form>
  );
}

function unusedColor(): string {
  const taken = spaces.value.map((space) => space.color);
  return Object.keys(colors).find((color) => !taken.includes(color)) ?? privateColor;
}
