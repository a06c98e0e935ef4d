const name = location.search.slice(1);
function send() {
  const socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = () => socket.send(name);
}
if (name === "service-worker") addEventListener("message", send);
else send();
