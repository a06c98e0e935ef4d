import "./Drawer.css";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { activeSpace } from "../link/state";
import { finish } from "../window/focus";
import { IconButton } from "./Button";

interface DrawerProps {
  label: string;
  /** Buttons beside the title. */
  tools?: ComponentChildren;
  /** A form that stands in for the children, which keep their place, until it is left. */
  form?: ComponentChildren;
  leaveForm?: () => void;
  onKeyDown?: (event: KeyboardEvent) => void;
  children: ComponentChildren;
}

/** A popover down the right of the page, about the active Space. It focuses its child marked data-first. */
export function Drawer({ label, tools, form, leaveForm, onKeyDown: onOtherKey, children }: DrawerProps) {
  const ref = useRef<HTMLDivElement>(null);
  const beforeForm = useRef<Element | null>(null);
  const hasForm = !!form;
  if (hasForm) beforeForm.current ??= document.activeElement;

  useLayoutEffect(() => {
    const back = hasForm ? null : beforeForm.current;
    if (!hasForm) beforeForm.current = null;
    const first = ref.current?.querySelector<HTMLElement>(
      hasForm ? ".drawer-form [data-first]" : "[data-first]",
    );
    const target = back instanceof HTMLElement && ref.current?.contains(back) ? back : (first ?? ref.current);
    target?.focus();
    if (hasForm && target instanceof HTMLInputElement) target.select();
  }, [hasForm]);

  function onKeyDown(event: KeyboardEvent) {
    onOtherKey?.(event);
    if (event.key !== "Escape" || event.isComposing || !hasForm) return;
    event.preventDefault();
    leaveForm?.();
  }

  return (
    <div
      ref={ref}
      class="drawer"
      role="dialog"
      aria-label={label}
      tabIndex={-1}
      data-overlay
      onKeyDown={onKeyDown}
    >
      <div class="drawer-head">
        <h2 class="clipped">{label}</h2>
        <span class="address-space clipped">{activeSpace.value?.name}</span>
        <div class="drawer-tools" hidden={hasForm}>
          {tools}
        </div>
        <IconButton icon={X} label="Close drawer" class="drawer-close" onClick={() => finish()} />
      </div>
      <div class="drawer-body" hidden={hasForm}>
        {children}
      </div>
      {hasForm && <div class="drawer-form">{form}</div>}
    </div>
  );
}
