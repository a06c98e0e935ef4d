import { signal, useSignalEffect } from "@preact/signals";
import { History, Star } from "lucide-preact";
import type { Suggestions } from "../../api.gen";
import { call } from "../../link/socket";
import { activeTab } from "../../link/state";
import { answering, resultOf, useAnswer } from "../../link/useAnswer";
import { readableAddress, splitAddress, tabTitle } from "../addressText";
import { pageScore } from "../match";
import type { Site, Source } from "../suggestion";
import { go } from "./destination";

const limit = 6;
const mostBookmarks = 3;

const latest = signal<{ asked: string; found: Suggestions }>();

/** Has Go look through the Space's bookmarks and history as the text changes. The first look warms its index. */
export function useKnownPages(typed: () => string) {
  const answer = useAnswer(() => {
    const text = typed();
    return (space) => answering(text, call("dock.suggest", { space, text }));
  });
  useSignalEffect(() => {
    latest.value = resultOf(answer.value);
    return () => {
      latest.value = undefined;
    };
  });
}

export const knownPages: Source = ({ text, untouched, newTab, commandsOnly }) => {
  if (commandsOnly || untouched || !latest.value) return [];
  const { asked, found } = latest.value;
  // Until the answer for this text comes, those of the last one that still fit stay, so nothing flickers.
  const fits = ({ title, url }: { title: string; url: string }) =>
    text ? asked === text || pageScore(text, { title, url }) > 0 : !asked && url !== activeTab.value?.url;
  const bookmarks = text ? found.bookmarks.filter(fits) : [];
  const visited = found.history.filter(fits);
  return [...bookmarks.slice(0, Math.max(mostBookmarks, limit - visited.length)), ...visited]
    .filter(({ url }, at, all) => all.findIndex((page) => page.url === url) === at)
    .slice(0, limit)
    .map((page) => ({
      id: `page-${encodeURIComponent(page.url)}`,
      icon: "id" in page ? <Star /> : <History />,
      title: tabTitle(page),
      detail: readableAddress(page.url),
      verb: "id" in page ? "Bookmark" : "History",
      url: page.url,
      choose: () => go(page.url, newTab),
    }));
};

/** The site that typed letters begin. One that a link led to just once does not count: Enter would go there. */
export function completionOf(typed: string): Site | undefined {
  if (!typed || !latest.value) return undefined;
  const { history, bookmarks } = latest.value.found;
  const familiar = history.filter(({ url, visits }) => {
    const { host, rest } = splitAddress(url);
    return (
      visits > 1 ||
      !rest ||
      history.some((other) => other.url !== url && splitAddress(other.url).host === host)
    );
  });
  const start = typed.toLowerCase();
  for (const { url } of [...familiar, ...bookmarks]) {
    const { host } = splitAddress(url);
    const name = [host.replace(/^www\./, ""), host].find((spelling) => spelling.startsWith(start));
    if (name === start) return undefined;
    if (name) return { name, url: `${url.slice(0, url.indexOf(":"))}://${host}/` };
  }
  return undefined;
}
