// A WebSocket connects as it is made, before Alcove could rule on its address. So the page gets a
// stand-in, which is connecting until there is a real socket behind it. Nothing here guards anything:
// a page that tampers with it gains only a socket that it was allowed.

const CONNECTING = 0;
const CLOSED = 3;
const EVENTS = ["open", "message", "error", "close"];

export type StandIn = {
  face: EventTarget;
  socket: WebSocket | null;
  connect: (make: () => WebSocket) => void;
  fail: () => void;
};

export function standIn(prototype: object, url: string): StandIn {
  const face = Object.setPrototypeOf(new EventTarget(), prototype) as EventTarget;
  const early = {
    url,
    readyState: CONNECTING,
    bufferedAmount: 0,
    protocol: "",
    extensions: "",
    binaryType: "blob" as BinaryType,
  };
  const self: StandIn = {
    face,
    socket: null,
    connect(make) {
      if (early.readyState === CLOSED) return;
      try {
        self.socket = make();
      } catch {
        return self.fail();
      }
      self.socket.binaryType = early.binaryType;
      for (const type of EVENTS) {
        self.socket.addEventListener(type, (event) =>
          face.dispatchEvent(Reflect.construct(event.constructor, [type, event])),
        );
      }
    },
    fail() {
      if (early.readyState === CLOSED) return;
      early.readyState = CLOSED;
      setTimeout(() => {
        face.dispatchEvent(new Event("error"));
        face.dispatchEvent(new CloseEvent("close", { code: 1006 }));
      });
    },
  };
  for (const name of Object.keys(early) as (keyof typeof early)[]) {
    Object.defineProperty(face, name, {
      get: () => (self.socket ?? early)[name],
      set: (value) => name === "binaryType" && Reflect.set(self.socket ?? early, name, value),
    });
  }
  for (const type of EVENTS) {
    let handler: EventListener | null = null;
    face.addEventListener(type, (event) => handler?.call(face, event));
    Object.defineProperty(face, `on${type}`, {
      get: () => handler,
      set: (value) => {
        handler = typeof value === "function" ? value : null;
      },
    });
  }
  return self;
}
