// Runs in the page's own world before its scripts, in a task's tab. Printing would block the page
// behind a dialog that no call can answer, and a pointer lock would take the person's mouse.

const replaced: [object, string, unknown][] = [];

function replace(owner: object, name: string, apply: () => unknown): void {
  const original = Reflect.get(owner, name);
  replaced.push([owner, name, original]);
  Reflect.set(owner, name, new Proxy(original, { apply }));
}

replace(window, "print", () => void dispatchEvent(new Event("alcove-print")));
replace(Element.prototype, "requestPointerLock", () => Promise.resolve());

addEventListener("alcove-leave", () => {
  for (const [owner, name, original] of replaced.splice(0)) Reflect.set(owner, name, original);
});
