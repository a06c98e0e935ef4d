// Runs in the page's own world before its scripts, in a task's tab. Printing would block the page
// behind a dialog that no call can answer, and a pointer lock would take the person's mouse.

import { leavesTheBrowser } from "./schemes";

const keptFor = 5 * 60_000;
const later = setTimeout;
const replaced: [object, string, unknown][] = [];

function replace(
  owner: object,
  name: string,
  apply: (original: (...args: unknown[]) => void, self: unknown, args: unknown[]) => unknown,
): void {
  const original = Reflect.get(owner, name);
  replaced.push([owner, name, original]);
  Reflect.set(owner, name, new Proxy(original, { apply }));
}

replace(window, "print", () => void dispatchEvent(new Event("alcove-print")));
replace(Element.prototype, "requestPointerLock", () => Promise.resolve());
// A native picker would open over the person's screen, and no input of the agent's reaches it.
replace(HTMLInputElement.prototype, "showPicker", (original, self) => {
  if ((self as HTMLInputElement).type === "file") original.call(self);
});
// Pages revoke a PDF's address as soon as it shows, and it could then be neither read nor saved.
replace(URL, "revokeObjectURL", (original, _, [address]) => void later(original, keptFor, address));

// Chromium would start another program, or ask whether to, and its question blocks all input to the tab.
replace(window, "open", (original, self, args) =>
  leavesTheBrowser(String(args[0])) ? null : original.apply(self, args),
);
const { navigation } = globalThis as { navigation?: EventTarget };
function stayInside(event: Event): void {
  const link = event.composedPath().find((target) => target instanceof HTMLAnchorElement);
  const { destination } = event as { destination?: { url: string } };
  if (leavesTheBrowser(destination?.url ?? link?.href ?? "")) event.preventDefault();
}
navigation?.addEventListener("navigate", stayInside);
addEventListener("click", stayInside, true);

addEventListener("alcove-leave", () => {
  navigation?.removeEventListener("navigate", stayInside);
  removeEventListener("click", stayInside, true);
  for (const [owner, name, original] of replaced.splice(0)) Reflect.set(owner, name, original);
});
