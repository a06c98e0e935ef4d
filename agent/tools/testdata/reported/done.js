// A page calls this with what it has seen, once the task is done.
function done(seen = "ok") {
  navigator.sendBeacon("/saw" + location.pathname, seen);
}
