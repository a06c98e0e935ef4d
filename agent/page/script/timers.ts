// Runs in the page's own world, for the length of one action: a debounce or a delayed render shows
// nowhere else until it fires. A page that tampers with it changes only how long Alcove waits.

const longestDelay = 1000;
const longestWait = 1500;
const longestChain = 3;
/** A timer that is set this soon after input is taken for its effect. */
const soon = 50;
const inputs = ["pointerover", "pointerdown", "pointerup", "keydown", "input", "change", "scroll", "drop"];

export interface Timers {
  /** Waits for the timers that input set off, or with `all` for every short one. Reports whether there were any. */
  elapsed(all: boolean): Promise<boolean>;
  release(): void;
}

export function watch(): Timers {
  const { setTimeout: set, clearTimeout: clear } = window;
  /** By id, each timer's place in a chain that input began; 0 if it is in none. */
  const pending = new Map<unknown, number>();
  let lastInput = Number.NEGATIVE_INFINITY;
  let running = { link: 0, at: 0 };

  const noteInput = () => {
    lastInput = performance.now();
  };
  const setter = new Proxy(set, {
    apply(target, _, [callback, delay, ...rest]) {
      if (typeof callback !== "function" || Number(delay) > longestDelay)
        return target(callback, delay, ...rest);
      const now = performance.now();
      const chained = running.link > 0 && now - running.at < 5;
      const link = chained ? (running.link + 1) % (longestChain + 1) : Number(now - lastInput < soon);
      const id = target(() => {
        pending.delete(id);
        running = { link, at: performance.now() };
        callback.apply(window, rest);
      }, delay);
      pending.set(id, link);
      return id;
    },
  });
  const clearer = new Proxy(clear, {
    apply(target, _, [id]) {
      pending.delete(id);
      target(id);
    },
  });
  window.setTimeout = setter;
  window.clearTimeout = clearer;
  for (const type of inputs) addEventListener(type, noteInput, { capture: true, passive: true });

  let deadline: number | undefined;
  return {
    async elapsed(all) {
      const others = all ? [...pending.keys()] : [];
      const any = () => [...pending.values()].some(Boolean) || others.some((id) => pending.has(id));
      if (!any()) return false;
      deadline ??= performance.now() + longestWait;
      const inTime = performance.now() < deadline;
      while (any() && performance.now() < deadline) await new Promise((done) => set(done, 5));
      return inTime;
    },
    release() {
      if (window.setTimeout === setter) window.setTimeout = set;
      if (window.clearTimeout === clearer) window.clearTimeout = clear;
      for (const type of inputs) removeEventListener(type, noteInput, { capture: true });
    },
  };
}
