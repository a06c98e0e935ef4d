// Runs the expressions that a test sends, and reports their values.
const probeName = location.search.slice(1);
document.title = probeName;

addEventListener("mousedown", (event) => {
  window.pressed = event.target.id;
});

async function answer() {
  const question = await (await fetch(`/probe/${probeName}/next`)).text();
  const tag = question.slice(0, question.indexOf("*/") + 2);
  const value = await (async () => new Function(`return ${question}`)())().catch(String);
  await fetch(`/probe/${probeName}/result`, { method: "POST", body: tag + value });
}

// The back-forward cache, and a change of an extension's rules, end the request that is waiting.
async function serve() {
  for (;;) await answer().catch(() => new Promise((again) => setTimeout(again, 200)));
}

addEventListener("pageshow", () => setTimeout(serve), { once: true });
