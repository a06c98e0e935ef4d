// Runs the expressions that a test sends, and reports their values.
const probeName = location.search.slice(1);
document.title = probeName;

addEventListener("mousedown", (event) => {
  window.pressed = event.target.id;
});

async function serve() {
  for (;;) {
    const question = await (await fetch(`/probe/${probeName}/next`)).text();
    const tag = question.slice(0, question.indexOf("*/") + 2);
    const value = await (async () => new Function(`return ${question}`)())().catch(String);
    await fetch(`/probe/${probeName}/result`, { method: "POST", body: tag + value });
  }
}

// Also after coming back from the back-forward cache, which ends the request that was waiting.
addEventListener("pageshow", () => setTimeout(() => serve().catch(() => {})));
