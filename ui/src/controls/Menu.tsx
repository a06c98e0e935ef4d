import "./Menu.css";
import { Check } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { finish } from "../window/focus";
import { arrowThrough } from "./arrows";
import { openPopover } from "./popover";

export interface MenuItem {
  label: string;
  icon: VNode;
  choose: () => void;
  detail?: string;
  /** Set on every item of a menu that picks one of several. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
}

interface MenuProps {
  label: string;
  /** A line is drawn between groups. */
  groups: MenuItem[][];
  x: number;
  y: number;
  above?: boolean;
}

const margin = 8;

export function openMenu(menu: MenuProps) {
  openPopover(
    <section aria-label={menu.label}>
      <Menu {...menu} />
    </section>,
  );
}

/** Opens a menu at the pointer, or at the focused control for the Menu key. */
export function openContextMenu(event: MouseEvent, label: string, groups: MenuItem[][]) {
  event.preventDefault();
  openMenu({ label, groups, x: event.clientX, y: event.clientY });
}

function Menu({ label, groups, x, y, above }: MenuProps) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const menu = ref.current;
    if (!menu) return;
    const within = (start: number, room: number) =>
      `${Math.round(Math.max(margin, Math.min(start, room - margin)))}px`;
    menu.style.left = within(x, innerWidth - menu.offsetWidth);
    menu.style.top = within(above ? y - menu.offsetHeight : y, innerHeight - menu.offsetHeight);
    (menu.querySelector<HTMLElement>("[aria-checked=true]") ?? menu).focus();
  }, [x, y, above]);

  return (
    <div
      ref={ref}
      class="menu"
      role="menu"
      aria-label={label}
      tabIndex={-1}
      data-overlay
      onKeyDown={arrowThrough("button:enabled")}
    >
      {groups
        .filter((items) => items.length > 0)
        .map((items, index) => [
          index > 0 && <hr key="line" />,
          items.map((item) => <Item key={item.label} {...item} />),
        ])}
    </div>
  );
}

function Item({ label, icon, choose, detail, checked, danger, disabled }: MenuItem) {
  const role =
    checked === undefined
      ? { role: "menuitem" as const }
      : { role: "menuitemradio" as const, "aria-checked": checked };
  return (
    <button
      type="button"
      {...role}
      class={danger ? "menu-item danger" : "menu-item"}
      aria-label={label}
      aria-description={detail}
      disabled={disabled}
      onPointerMove={(event) => event.currentTarget.focus()}
      onClick={() => finish(choose)}
    >
      {icon}
      <span class="menu-text">
        <span class="clipped">{label}</span>
        {detail && <small>{detail}</small>}
      </span>
      {checked && <Check class="menu-check" />}
    </button>
  );
}
