// Runs in the main world of a task's pages, frames and workers, before any script of theirs. Chromium
// cannot pause a WebSocket's handshake or messages, so this queues each until Alcove has ruled on it.
//
// The page is hostile and runs in the same world. So every native that is used later is taken now,
// no object here has a prototype that the page could extend, and the key never leaves this closure.

import { type StandIn, standIn } from "./standin";

type Native = (...args: never[]) => unknown;

/** Something that waits for a ruling. The queue keeps a page's messages in order. */
type Waiting = {
  id: number;
  verdict: boolean | null;
  go: () => void;
  fail: () => void;
  next: Waiting | null;
};

/** What Alcove passes as an id, beside those of messages. */
const OPEN = -1;
const HEARD = -2;
const STARTING = -3;
/** How long a page that comes back from the back-forward cache waits to hear that Alcove still listens. */
const ORPHAN_MS = 3000;

const { apply, construct, defineProperty, deleteProperty, getOwnPropertyDescriptor, setPrototypeOf } =
  Reflect;
const { isView } = ArrayBuffer;
const scope = globalThis as unknown as Record<string, { prototype: object } | undefined>;
const NativeBlob = Blob;
const NativePromise = Promise;
const NativeURL = URL;
/** A worker that has yet to start has no timers, and needs none. */
const later = "onpageshow" in globalThis ? setTimeout.bind(globalThis) : undefined;

function getter(owner: object, name: string): (of: unknown) => unknown {
  const get = getOwnPropertyDescriptor(owner, name)?.get as Native;
  return (of) => apply(get, of, []);
}

const blobSize = getter(Blob.prototype, "size");
const bufferSize = getter(ArrayBuffer.prototype, "byteLength");
const urlHref = getter(URL.prototype, "href");
const urlHost = getter(URL.prototype, "host");

function is(brand: (of: unknown) => unknown, value: unknown): boolean {
  try {
    brand(value);
    return true;
  } catch {
    return false;
  }
}

/** Copies a message, so that what is sent is what was ruled on. */
function frozen(data: unknown): string | Blob {
  if (is(blobSize, data)) return data as Blob;
  return isView(data) || is(bufferSize, data) ? new NativeBlob([data as BlobPart]) : `${data}`;
}

/** The base is the page's to choose. What counts is that the socket gets the address that was ruled on. */
function parsed(address: string): URL {
  try {
    return new NativeURL(address, globalThis.document?.baseURI ?? location.href);
  } catch {
    throw new DOMException(`The URL '${address}' is invalid.`, "SyntaxError");
  }
}

function intercept(
  owner: object,
  name: string,
  instead: (native: Native, self: unknown, args: unknown[]) => unknown,
) {
  const handler = { apply: instead };
  setPrototypeOf(handler, null);
  defineProperty(owner, name, { value: new Proxy(getOwnPropertyDescriptor(owner, name)?.value, handler) });
}

/** These send by routes that cannot be held, or after the gate has gone. Pages test for them. */
function removeOtherRoutes(restoreEarlier = () => {}): () => void {
  const registration = scope.ServiceWorkerRegistration?.prototype ?? {};
  const routes = [
    ...["WebSocketStream", "WebTransport"].map((name) => ({ owner: globalThis, name })),
    ...["sync", "periodicSync", "backgroundFetch"].map((name) => ({ owner: registration, name })),
  ].map((route) => ({ ...route, was: getOwnPropertyDescriptor(route.owner, route.name) }));
  for (const { owner, name } of routes) deleteProperty(owner, name);
  return () => {
    restoreEarlier();
    for (const { owner, name, was } of routes) if (was) defineProperty(owner, name, was);
  };
}

export function hold(key: string, reporter: string, controller: string) {
  const tell = scope[reporter] as unknown as ((report: string) => void) | undefined;
  deleteProperty(globalThis, reporter);
  if (getOwnPropertyDescriptor(globalThis, controller)) return; // a frame's first page reuses its empty window
  const report = (kind: string, id: number, url = "", text = "") =>
    tell?.(`${key}\n${kind}\n${id}\n${url}\n${text}`);

  let restoreOtherRoutes = removeOtherRoutes();
  let first: Waiting | null = null;
  let last: Waiting | null = null;
  let count = 0;
  let open = false;
  let heard = true;
  let ownHost = "onpageshow" in globalThis ? location.host : ""; // reading it crashes a worker that has yet to start

  const drain = () => {
    while (first && (open || first.verdict !== null)) {
      const done = first;
      first = done.next;
      try {
        if (done.verdict === false) done.fail();
        else done.go();
      } catch {
        // Its socket has closed meanwhile.
      }
    }
  };
  const enqueue = (verdict: boolean | null, go: () => void, fail = () => {}) => {
    const waiting: Waiting = { id: ++count, verdict, go, fail, next: null };
    if (first && last) last.next = waiting;
    else first = waiting;
    last = waiting;
    if (!heard) later?.(() => heard || location.reload(), ORPHAN_MS);
    return waiting.id;
  };
  const control = (given: string, id: number, pass: boolean) => {
    if (given !== key) return;
    open ||= id === OPEN;
    heard ||= id === HEARD;
    if (id === STARTING) ownHost = location.host;
    if (id === STARTING && !open) restoreOtherRoutes = removeOtherRoutes(restoreOtherRoutes);
    let waiting = first;
    while (waiting && waiting.id !== id) waiting = waiting.next;
    if (waiting) waiting.verdict = pass;
    drain();
    if (id === OPEN) restoreOtherRoutes();
  };
  // Bound, so that the page cannot read it; fixed, so that the page cannot put a listener in its place.
  defineProperty(globalThis, controller, { value: control.bind(null) });

  const standIns = new WeakMap<object, StandIn>();
  const connector = {
    construct(native: Native, args: unknown[], made: Native): object {
      if (open || args.length === 0) return construct(native, args, made);
      const url = parsed(`${args[0]}`);
      const address = `${urlHref(url)}`;
      const settled = [address, args.length > 1 ? args[1] : undefined];
      if (ownHost && urlHost(url) === ownHost) return construct(native, settled, made);
      const waiting = standIn(made.prototype, address.replace(/^http/, "ws"));
      standIns.set(waiting.face, waiting);
      const go = () => waiting.connect(() => construct(native, settled));
      report("handshake", enqueue(null, go, waiting.fail), address);
      return waiting.face;
    },
  };
  setPrototypeOf(connector, null);
  const held = new Proxy(WebSocket as unknown as Native, connector);
  defineProperty(WebSocket.prototype, "constructor", { value: held });
  defineProperty(globalThis, "WebSocket", { value: held });

  const socketState = getter(WebSocket.prototype, "readyState");
  const socketURL = getter(WebSocket.prototype, "url");
  intercept(WebSocket.prototype, "send", (send, self, args) => {
    const waiting = standIns.get(self as object);
    if (waiting && !waiting.socket) {
      if ((self as WebSocket).readyState === 0)
        throw new DOMException("Still connecting", "InvalidStateError");
      return;
    }
    const socket = waiting?.socket ?? self;
    if (open || args.length === 0) return apply(send, socket, args);
    const data = frozen(args[0]);
    const go = () => apply(send, socket, [data]);
    if (socketState(socket) !== 1) return go(); // which throws or does nothing, as it should
    const id = enqueue(null, go);
    if (typeof data === "string") report("text", id, `${socketURL(socket)}`, data);
    else report("binary", id, `${socketURL(socket)}`, `${blobSize(data)}`);
  });
  intercept(WebSocket.prototype, "close", (close, self, args) => {
    const waiting = standIns.get(self as object);
    if (waiting && !waiting.socket) return waiting.fail();
    const socket = waiting?.socket ?? self;
    if (open) return apply(close, socket, args);
    enqueue(true, () => apply(close, socket, args.length === 0 ? [] : [1000])); // a code or a reason is a message too
    drain();
  });
  if (scope.RTCPeerConnection) {
    intercept(scope.RTCPeerConnection.prototype, "setRemoteDescription", (connect, peer, args) => {
      if (open) return apply(connect, peer, args);
      return new NativePromise((resolve, reject) => {
        const go = () => resolve(apply(connect, peer, args));
        report(
          "peer",
          enqueue(null, go, () => reject(new Error("The connection was not allowed"))),
        );
      });
    });
  }

  if ("onpageshow" in globalThis) {
    addEventListener("pageshow", (event) => {
      if (open || !event.isTrusted || !event.persisted) return;
      heard = false;
      report("hello", HEARD);
    });
  }
  report("hello", HEARD);
}
