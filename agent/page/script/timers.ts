// Runs in the page's own world, for the length of one action: a debounce or a delayed render shows
// nowhere else until it fires. A page that tampers with it changes only how long Alcove waits.

const longestDelay = 1000;
const longestWait = 1500;
const longestChain = 3;
/** How long a worker, a socket or a database may take to make the page change. */
const answerLimit = 400;
/** What is begun this soon after input is taken for its effect. */
const soon = 50;
const inputs = ["pointerover", "pointerdown", "pointerup", "keydown", "input", "change", "scroll", "drop"];

export interface Timers {
  /** Waits for what input set off, or with `all` for every short timer. Reports whether there was any. */
  elapsed(all: boolean): Promise<boolean>;
  release(): void;
}

type Callable = (...args: unknown[]) => unknown;

export function watch(): Timers {
  const later = window.setTimeout;
  const invoke = Reflect.apply;
  /** Each thing's place in a chain that input began; 0 if it is in none. */
  const pending = new Map<string, number>();
  const undo: (() => void)[] = [];
  let lastInput = Number.NEGATIVE_INFINITY;
  let running = { link: 0, at: 0 };
  let fired = false;

  const wrap = (
    owner: object,
    name: string,
    apply: (original: Callable, self: unknown, args: unknown[]) => unknown,
  ) => {
    const original: unknown = Reflect.get(owner, name);
    if (typeof original !== "function") return;
    const proxy = new Proxy(original as Callable, { apply });
    Reflect.set(owner, name, proxy);
    undo.push(() => Reflect.get(owner, name) === proxy && Reflect.set(owner, name, original));
  };
  const nextLink = () => {
    const now = performance.now();
    const chained = running.link > 0 && now - running.at < 5;
    return chained ? (running.link + 1) % (longestChain + 1) : Number(now - lastInput < soon);
  };
  const follow = (kind: string, start: string, cancel: string) => {
    wrap(window, start, (original, _, [callback, delay, ...rest]) => {
      if (typeof callback !== "function" || Number(delay) > longestDelay)
        return original(callback, delay, ...rest);
      const link = nextLink();
      const fire = (...args: unknown[]) => {
        const first = pending.delete(kind + id);
        running = { link: first ? link : 0, at: performance.now() };
        fired ||= first && link > 0;
        return invoke(callback, window, args);
      };
      const id = original(fire, delay, ...rest);
      pending.set(kind + id, link);
      return id;
    });
    wrap(window, cancel, (original, _, [id]) => {
      pending.delete(kind + id);
      return original(id);
    });
  };
  follow("timer", "setTimeout", "clearTimeout");
  follow("timer", "setInterval", "clearInterval");
  follow("frame", "requestAnimationFrame", "cancelAnimationFrame");

  // These answer by other ways, and the first change to the document stands for the answer.
  const answered = new MutationObserver(() => pending.delete("answer"));
  const asking: [object, string][] = [
    [Worker.prototype, "postMessage"],
    [WebSocket.prototype, "send"],
    [IDBFactory.prototype, "open"],
    [IDBDatabase.prototype, "transaction"],
    [Blob.prototype, "text"],
    [FileReader.prototype, "readAsText"],
    [FileReader.prototype, "readAsDataURL"],
    [Document.prototype, "startViewTransition"],
    [window, "requestIdleCallback"],
  ];
  for (const [owner, name] of asking) {
    wrap(owner, name, (original, self, args) => {
      if (nextLink() > 0 && !pending.has("answer")) {
        pending.set("answer", 1);
        later(() => answered.observe(document, { subtree: true, childList: true, characterData: true }));
        later(() => pending.delete("answer"), answerLimit);
      }
      return invoke(original, self, args);
    });
  }

  // This queues a task, as React does to render.
  wrap(MessagePort.prototype, "postMessage", (original, self, args) => {
    fired ||= nextLink() > 0;
    return invoke(original, self, args);
  });

  const noteInput = () => {
    lastInput = performance.now();
  };
  for (const type of inputs) addEventListener(type, noteInput, { capture: true, passive: true });

  let deadline: number | undefined;
  return {
    async elapsed(all) {
      const others = all ? [...pending.keys()] : [];
      const any = () => [...pending.values()].some(Boolean) || others.some((id) => pending.has(id));
      const waits = any();
      if (waits) deadline ??= performance.now() + longestWait;
      while (any() && performance.now() < Number(deadline)) await new Promise((done) => later(done, 4));
      const happened = (waits || fired) && !(performance.now() >= Number(deadline));
      fired = false;
      return happened;
    },
    release() {
      for (const restore of undo) restore();
      answered.disconnect();
      for (const type of inputs) removeEventListener(type, noteInput, { capture: true });
    },
  };
}
