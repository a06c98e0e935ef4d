// Slows a page that changes its title without end. Each change is a task for the browser process,
// which queues them without limit, so a flood freezes every tab of the Space. Only the page's own
// thread is early enough to hold one back.

/** More than a title that follows every frame of a fast screen needs. */
const CHANGES_PER_MS = 0.15;
const BURST = 100;
const WAIT_PER_EXCESS_MS = 50;
const LONGEST_WAIT_MS = 2000;

let allowance = BURST;
let lastChange = 0;

const changes = new MutationObserver(({ length }) => {
  const now = performance.now();
  allowance = Math.min(BURST, allowance + (now - lastChange) * CHANGES_PER_MS) - length;
  const until = now + Math.min(-allowance * WAIT_PER_EXCESS_MS, LONGEST_WAIT_MS);
  while (performance.now() < until); // a timer would let the page run on
  allowance = Math.max(allowance, 0);
  lastChange = performance.now();
});

function watchTitle(): void {
  const title = document.head?.querySelector("title");
  if (title) changes.observe(title, { childList: true, characterData: true, subtree: true });
}

watchTitle();
if (document.head) new MutationObserver(watchTitle).observe(document.head, { childList: true });

export {};
