const routes = ["WebSocketStream", "WebTransport"].filter((name) => name in globalThis);
routes.push(...["sync", "periodicSync", "backgroundFetch"].filter((name) => name in ServiceWorkerRegistration.prototype));
fetch(`/saw/${location.search.slice(1) || "page"}?v=[${routes}]`);
