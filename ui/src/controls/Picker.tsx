import "./Picker.css";
import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren, InputHTMLAttributes } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Choice, PickerRow } from "./PickerRow";

interface Props<Row extends Choice> {
  class: string;
  label: string;
  listLabel: string;
  icon: LucideIcon;
  /** A signal, not a render-time value: Enter may come before the last letter has been drawn. */
  rows: ReadonlySignal<Row[]>;
  /** Whether the first row is selected until the person picks another. */
  preselects?: ReadonlySignal<boolean>;
  onEnter: (selected: Row | undefined, event: KeyboardEvent) => void;
  /** More attributes for the field. */
  field: Omit<InputHTMLAttributes<HTMLInputElement>, "type" | "role" | "list"> & { "aria-label": string };
  /** Goes at the end of the field. */
  aside: ComponentChildren;
  /** Goes under the rows. */
  children?: ComponentChildren;
}

/** A popover with a field over a list. The field keeps the focus, and its arrows and Tab select a row. */
export function Picker<Row extends Choice>(props: Props<Row>) {
  const { icon: Icon, rows, preselects, field } = props;
  const popover = useRef<HTMLDivElement>(null);
  const pickedId = useSignal<string>();
  const selected = useComputed(() => {
    const picked = rows.value.find(({ id }) => id === pickedId.value);
    return picked ?? (preselects?.value === false ? undefined : rows.value[0]);
  });
  useLayoutEffect(() => popover.current?.querySelector("input")?.focus(), []);

  function step(by: 1 | -1) {
    const at = selected.value ? rows.value.indexOf(selected.value) : Math.min(-by, 0);
    pickedId.value = rows.value.at((at + by) % rows.value.length)?.id;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing) return;
    if (event.key === "Enter") props.onEnter(selected.value, event);
    else if (event.key === "Tab") step(event.shiftKey ? -1 : 1);
    else if (event.key === "ArrowDown") step(1);
    else if (event.key === "ArrowUp") step(-1);
    else return;
    event.preventDefault();
  }

  return (
    <div
      ref={popover}
      class={`picker ${props.class}`}
      role="dialog"
      aria-label={props.label}
      data-overlay
      onMouseDown={(event) => event.target instanceof HTMLInputElement || event.preventDefault()}
      onKeyDown={onKeyDown}
      onInput={() => {
        pickedId.value = undefined;
      }}
    >
      <div class="picker-field">
        <Icon />
        <input
          type="text"
          role="combobox"
          aria-autocomplete="list"
          aria-controls="suggestions"
          aria-expanded={rows.value.length > 0}
          aria-activedescendant={selected.value && `suggestion-${selected.value.id}`}
          autocomplete="off"
          spellcheck={false}
          {...field}
        />
        {props.aside}
      </div>
      <div id="suggestions" class="suggestions" role="listbox" aria-label={props.listLabel} tabIndex={-1}>
        {rows.value.map((row) => (
          <PickerRow key={row.id} choice={row} selected={row.id === selected.value?.id} />
        ))}
      </div>
      {props.children}
    </div>
  );
}
