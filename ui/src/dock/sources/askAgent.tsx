import { Sparkles } from "lucide-preact";
import { askInNewThread } from "../../agent/draft";
import type { Source } from "../suggestion";

export const askAgent: Source = ({ text, untouched, commandsOnly }) => {
  if (commandsOnly || untouched || !text) return [];
  return [
    {
      id: "ask",
      icon: <Sparkles />,
      title: `Ask the agent: ${text}`,
      keys: "Ctrl+Enter",
      choose: () => askInNewThread(text),
    },
  ];
};
