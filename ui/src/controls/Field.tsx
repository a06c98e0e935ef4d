import "./Field.css";
import type { Signal } from "@preact/signals";

interface FieldProps {
  label: string;
  text: Signal<string>;
  placeholder?: string;
  type?: "text" | "date" | "password";
  /** It takes the focus when its form appears. */
  first?: boolean;
}

/** A line of a form. */
export function Field({ label, text, placeholder, type = "text", first }: FieldProps) {
  return (
    <label class="field">
      {label}
      <input
        type={type as "text"}
        aria-label={label}
        placeholder={placeholder}
        autocomplete="off"
        spellcheck={false}
        dir="auto"
        data-first={first}
        value={text.value}
        onInput={(event) => {
          text.value = event.currentTarget.value;
        }}
      />
    </label>
  );
}
