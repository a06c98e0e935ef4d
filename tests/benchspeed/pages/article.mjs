// A page of 300 paragraphs that tells the benchmark when it has loaded and when it gets a key.
const main = document.querySelector("main");
document.documentElement.style.background = `#${location.search.slice(1)}`;
document.title = `An article on ${location.hostname}`;
for (let i = 0; i < 300; i++) {
  const link = Object.assign(document.createElement("a"), { href: `#${i}`, textContent: `Part ${i}` });
  main
    .appendChild(document.createElement("p"))
    .append(link, " has a few lines of plain text, so that there is something to lay out.");
}

function tell(what, more) {
  const at = performance.timeOrigin + performance.now();
  navigator.sendBeacon(
    "/news",
    JSON.stringify({ what, at, page: { width: innerWidth, height: innerHeight }, ...more }),
  );
}

// One round builds a table from sorted JSON, lays it out, changes it, and lays it out again.
function round(seed) {
  const rows = Array.from({ length: 200 }, (_, i) => ({ id: i, name: `row ${(i * 7919 + seed) % 1000}` }));
  const table = document.createElement("table");
  for (const row of JSON.parse(JSON.stringify(rows)).sort((a, b) => a.name.localeCompare(b.name))) {
    const line = table.insertRow();
    line.insertCell().textContent = row.id;
    line.insertCell().textContent = row.name.replace(/\d+/, (n) => (n * n).toString(36));
    line.insertCell().append(Object.assign(document.createElement("input"), { value: row.name }));
  }
  main.prepend(table);
  const before = table.offsetHeight;
  for (const line of table.querySelectorAll("tr:nth-child(odd)")) line.style.fontWeight = "bold";
  const grown = table.offsetHeight - before;
  table.remove();
  return grown;
}

// Each round is a task of its own, so that observers and the collector have their turns.
async function work(seat) {
  const rounds = 4;
  tell("seated");
  for (let seed = 0; ; ) {
    await fetch(`/turn/${seat}`, { method: "POST" });
    const began = performance.now();
    for (let i = 0; i < rounds; i++) await globalThis.scheduler.postTask(() => round(seed++));
    tell("worked", { rounds, seconds: (performance.now() - began) / 1000, hidden: document.hidden });
  }
}

addEventListener("load", () => tell("loaded"));
addEventListener("keydown", (event) => {
  if (event.key === "k") tell("key");
  if (event.key === "0" || event.key === "1") work(event.key);
});
