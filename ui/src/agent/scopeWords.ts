import { type Scope, usualTabs } from "../api.gen";
import { spaces } from "../link/state";

/** The words of /allow and /deny, and what each covers. */
export const actions: [string, string][] = [
  ["navigate", "Open pages"],
  ["click", "Click, drag and choose"],
  ["type", "Type and press keys"],
  ["send", "Let a page send what changes something"],
  ["upload", "Give a page a file"],
  ["download", "Keep a file"],
  ["tabs", "Open and close more tabs of its own"],
  ["close", "Close your tabs"],
  ["desktop", "Ask for other programs, if desktop control is on"],
];

/** A scope on one line, with what is unusual about it first. */
export function summary(scope: Scope, homeId?: string): string {
  const { sites, tabs, barred, noVault, tabCount } = scope;
  const places = spaces.value.filter(({ id }) => id === homeId || scope.spaces?.includes(id));
  const only = sites.in?.length ? `only ${sites.in.join(", ")}` : "no site";
  return [
    places.map(({ name }) => name).join(" + "),
    sites.only ? only : sites.out?.length ? `not ${sites.out.join(", ")}` : "any site",
    barred?.length && `no ${barred.join(", ")}`,
    tabs.only ? (tabs.in?.length ? "chosen tabs" : "its own tabs") : tabs.out?.length && "some tabs denied",
    scope.private && "Private Spaces",
    noVault ? "no vault" : "vault",
    tabCount === 1 ? "1 tab" : `${tabCount ?? usualTabs} tabs`,
  ]
    .filter(Boolean)
    .join(" · ");
}
