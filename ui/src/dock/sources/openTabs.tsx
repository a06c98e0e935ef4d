import { TabIcon } from "../../deck/TabIcon";
import { run } from "../../link/run";
import { activeSpace, activeTabId, tabs } from "../../link/state";
import { splitAddress, tabTitle } from "../addressText";
import { pageScore, ranked } from "../match";
import type { Source } from "../suggestion";

const limit = 5;

export const openTabs: Source = ({ text, untouched, commandsOnly }) => {
  if (commandsOnly) return [];
  const here = activeSpace.value?.id;
  const others = tabs.value.filter((tab) => tab.id !== activeTabId.value);
  const found =
    untouched || !text
      ? others.filter((tab) => tab.spaceId === here)
      : ranked(others, (tab) => pageScore(text, tab));
  return found.slice(0, limit).map((tab) => ({
    id: `tab-${tab.id}`,
    icon: <TabIcon tab={tab} />,
    title: tabTitle(tab),
    detail: splitAddress(tab.url).host,
    verb: tab.spaceId === here ? "Switch to tab" : `Tab in ${tab.space}`,
    url: tab.spaceId === here ? tab.url : undefined,
    choose: () => run("tab.activate", { tab: tab.id }),
  }));
};
