import { signal } from "@preact/signals";
import { ArrowRight, Search } from "lucide-preact";
import { run } from "../../link/run";
import { call } from "../../link/socket";
import { activeSpace } from "../../link/state";
import type { Source } from "../suggestion";

/** The engine that the text would go to, or "" for an address. */
const engine = signal("");
let latestText = "";

/** Asks Go how the text reads. The answer only labels the row: Enter sends the text itself. */
export async function previewDestination(text: string) {
  latestText = text;
  const outcome = await call("address.resolve", { text });
  if (text === latestText && !outcome.problem) engine.value = outcome.result.engine ?? "";
}

export function go(text: string, newTab: boolean) {
  void run("dock.go", { space: activeSpace.value?.id, text, newTab });
}

export const destination: Source = ({ text, newTab, commandsOnly, completion }) => {
  if (commandsOnly || !text) return [];
  if (completion) {
    const { name, url } = completion;
    const verb = newTab ? "Open in a new tab" : "Open";
    return [{ id: "go", icon: <ArrowRight />, title: name, verb, url, choose: () => go(url, newTab) }];
  }
  return [
    {
      id: "go",
      icon: engine.value ? <Search /> : <ArrowRight />,
      title: text,
      verb: `${engine.value ? `Search ${engine.value}` : "Open"}${newTab ? " in a new tab" : ""}`,
      choose: () => go(text, newTab),
    },
  ];
};
