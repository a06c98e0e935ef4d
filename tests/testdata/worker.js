// Registered only so that a test can look for it in another Space.
self.addEventListener("install", () => self.skipWaiting());
