import { ChevronDown, Eye, ShieldCheck, Zap } from "lucide-preact";
import { openMenu } from "../controls/Menu";
import { run } from "../link/run";
import { taskRunning, thread, view } from "../link/state";

const modes = [
  { mode: "observe", label: "Observe", Icon: Eye, detail: "Reads pages. Never clicks or types." },
  { mode: "guided", label: "Guided", Icon: ShieldCheck, detail: "Acts, and asks before it sends anything." },
  { mode: "full", label: "Full", Icon: Zap, detail: "Acts and submits without asking." },
];

export function ModePicker({ onPick }: { onPick: () => void }) {
  // A running task keeps the mode that it began with, so that is the one to show.
  const shown = taskRunning.value ? thread.value?.mode : view.value.mode;
  const current = modes.find(({ mode }) => mode === shown);

  function open({ currentTarget }: { currentTarget: HTMLElement }) {
    const { left, top } = currentTarget.getBoundingClientRect();
    const items = modes.map(({ mode, label, Icon, detail }) => ({
      label,
      detail,
      icon: <Icon />,
      checked: mode === shown,
      choose: () => {
        void run("agent.mode", { mode });
        onPick();
      },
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
      disabled={taskRunning.value}
      onClick={open}
    >
      {current && <current.Icon />}
      {current?.label}
      {!taskRunning.value && <ChevronDown />}
    </button>
  );
}
