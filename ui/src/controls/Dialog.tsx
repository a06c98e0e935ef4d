import "./Dialog.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { finish } from "../window/focus";
import { IconButton } from "./Button";

interface DialogProps {
  /** Stays the same whatever the title names. */
  label: string;
  title?: string;
  wide?: boolean;
  /** Hangs from the toolbar, and leaves the middle of the page in view. */
  corner?: boolean;
  children: ComponentChildren;
}

/** A popover in the middle of the window. It focuses its child marked data-first, or itself. */
export function Dialog({ label, title = label, wide, corner, children }: DialogProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const first = ref.current?.querySelector<HTMLElement>("[data-first]") ?? ref.current;
    first?.focus();
    if (first instanceof HTMLInputElement) first.select();
  }, []);

  return (
    <div
      ref={ref}
      class={wide ? "dialog wide" : corner ? "dialog corner" : "dialog"}
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      data-overlay
    >
      <div class="dialog-head">
        <h2 class="clipped">{title}</h2>
        <IconButton icon={X} label="Close dialog" onClick={() => finish()} />
      </div>
      {children}
    </div>
  );
}
