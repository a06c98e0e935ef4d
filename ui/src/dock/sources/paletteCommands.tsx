import {
  AppWindow,
  ChevronRight,
  File,
  History,
  Import,
  Layers,
  type LucideIcon,
  PanelLeft,
  Sparkles,
  Star,
} from "lucide-preact";
import type { CommandInfo } from "../../api.gen";
import { run } from "../../link/run";
import type { CommandName } from "../../link/socket";
import { commands } from "../../link/state";
import { fuzzyScore, ranked, wordScore } from "../match";
import type { Source, Suggestion } from "../suggestion";

const limitAmongOthers = 3;

const familyIcons: Record<string, LucideIcon> = {
  tab: File,
  space: Layers,
  view: PanelLeft,
  agent: Sparkles,
  thread: Sparkles,
  window: AppWindow,
  bookmark: Star,
  history: History,
  import: Import,
};

export const paletteCommands: Source = ({ text, untouched, commandsOnly }) => {
  const listed = commands.value.filter((command) => command.listed);
  if (commandsOnly) return ranked(listed, ({ title }) => fuzzyScore(text, title)).map(suggest);
  if (untouched || text.length < 2) return [];
  return ranked(listed, ({ title }) => wordScore(text, title))
    .slice(0, limitAmongOthers)
    .map(suggest);
};

function suggest({ name, title, keys }: CommandInfo): Suggestion {
  const Icon = familyIcons[name.replace(/\..*/, "")] ?? ChevronRight;
  return {
    id: `command-${name}`,
    icon: <Icon />,
    title,
    keys: keys[0],
    choose: () => run(name as CommandName, {}),
  };
}
