import { ChevronDown, Eye, ShieldCheck, Zap } from "lucide-preact";
import { openMenu } from "../controls/Menu";

export const modes = [
  { mode: "observe", label: "Observe", Icon: Eye, detail: "Reads pages. Never clicks or types." },
  { mode: "guided", label: "Guided", Icon: ShieldCheck, detail: "Acts, and asks before it sends anything." },
  { mode: "full", label: "Full", Icon: Zap, detail: "Acts and submits without asking." },
];

export function ModePicker({ shown, onPick }: { shown?: string; onPick: (mode: string) => void }) {
  const current = modes.find(({ mode }) => mode === shown);

  function open({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const items = modes.map(({ mode, label, Icon, detail }) => ({
      label,
      detail,
      icon: <Icon />,
      checked: mode === shown,
      choose: () => onPick(mode),
    }));
    openMenu({ label: "Modes", groups: [items], x: left, y: top - 4, above: true });
  }

  return (
    <button
      type="button"
      class="mode-picker"
      title={current?.detail}
      aria-description="Mode"
      aria-haspopup="menu"
      data-mode={shown}
      onClick={open}
    >
      {current && <current.Icon />}
      {current?.label}
      <ChevronDown />
    </button>
  );
}
