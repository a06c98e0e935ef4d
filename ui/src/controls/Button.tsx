import "./Button.css";
import type { LucideIcon } from "lucide-preact";
import type { ButtonHTMLAttributes } from "preact";
import type { CommandName } from "../link/socket";
import { shortcut } from "../link/state";

type Attributes = Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class">;

interface ButtonProps extends Attributes {
  tone?: "plain" | "primary" | "danger";
}

export function Button({ tone = "plain", ...attributes }: ButtonProps) {
  return <button type="button" class={`button ${tone}`} {...attributes} />;
}

interface IconButtonProps extends Attributes {
  icon: LucideIcon;
  label: string;
  /** The command whose shortcut the tooltip shows. */
  keysOf?: CommandName;
  class?: string;
}

export function IconButton({ icon: Icon, label, keysOf, children, ...attributes }: IconButtonProps) {
  const keys = keysOf && shortcut(keysOf);
  return (
    <button
      type="button"
      aria-label={label}
      title={keys ? `${label} (${keys})` : label}
      {...attributes}
      class={`icon-button ${attributes.class ?? ""}`}
    >
      <Icon />
      {children}
    </button>
  );
}
