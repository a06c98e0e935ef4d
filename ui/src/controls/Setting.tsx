import "./Setting.css";
import type { ComponentChildren } from "preact";
import type { Problem } from "../api.gen";
import { Failure } from "./Failure";

interface SettingProps {
  label: string;
  note?: string;
  /** Puts the control under its label, at full width. */
  stacked?: boolean;
  problem?: Problem;
  children: ComponentChildren;
}

/** A control beside what it is for. The control carries the label as its aria-label. */
export function Setting({ label, note, stacked, problem, children }: SettingProps) {
  return (
    <div class={stacked ? "setting stacked" : "setting"}>
      <span>
        {label}
        {note && <small>{note}</small>}
      </span>
      {children}
      <Failure problem={problem} />
    </div>
  );
}

interface ChoicesProps {
  label: string;
  /** Each value, and what it is called. */
  options: [string, string][];
  value: string;
  choose: (value: string) => void;
}

/** Radio buttons in a row: a native list would open a window of its own over the chrome. */
export function Choices({ label, options, value, choose }: ChoicesProps) {
  return (
    <div class="choices" role="radiogroup" aria-label={label}>
      {options.map(([option, name]) => (
        <label key={option} class="clipped">
          <input
            type="radio"
            name={label}
            aria-label={name}
            checked={option.toLowerCase() === value.toLowerCase()}
            onChange={() => choose(option)}
          />
          {name}
        </label>
      ))}
    </div>
  );
}
