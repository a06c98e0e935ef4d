import { signal } from "@preact/signals";
import { ArrowRight, Search } from "lucide-preact";
import { run } from "../../link/run";
import { call } from "../../link/socket";
import { activeSpace } from "../../link/state";
import { inOwnScript } from "../addressText";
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

/** Text that is searched for even if it reads as an address. */
export function asSearch(text: string): string {
  return `?${text}`;
}

export const destination: Source = ({ text, untouched, newTab, commandsOnly, completion }) => {
  if (commandsOnly || !text) return [];
  const where = newTab ? " in a new tab" : "";
  if (completion) {
    const { name, url } = completion;
    const search = asSearch(text);
    return [
      {
        id: "go",
        icon: <ArrowRight />,
        title: name,
        verb: `Open${where}`,
        url,
        choose: () => go(url, newTab),
      },
      {
        id: "search",
        icon: <Search />,
        title: `Search for ${text}`,
        verb: `${engine.value}${where}`.trim(),
        url: search,
        choose: () => go(search, newTab),
      },
    ];
  }
  return [
    {
      id: "go",
      icon: engine.value ? <Search /> : <ArrowRight />,
      title: untouched ? inOwnScript(text) : text,
      verb: `${engine.value ? `Search ${engine.value}` : "Open"}${where}`,
      choose: () => go(text, newTab),
    },
  ];
};
