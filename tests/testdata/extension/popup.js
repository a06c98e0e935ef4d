// What is typed goes through the native host, and then to the page that the pop-up was opened for.
const field = document.getElementById("note");

async function tellPage(note) {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  await chrome.tabs.sendMessage(tab.id, note);
}

field.addEventListener("change", async () => {
  const echo = await chrome.runtime.sendNativeMessage("test.alcove.echo", { text: field.value }).catch(String);
  await tellPage(echo.text ?? echo);
});
field.focus();
requestAnimationFrame(() => setTimeout(() => tellPage("open")));
