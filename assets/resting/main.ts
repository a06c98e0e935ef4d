// Runs in a page's own world just before it hibernates or closes, and after it wakes. See spaces/resting.

interface Scroll {
  x: number;
  y: number;
}

/** How long a page that builds itself after loading has to grow to its old length. */
const GROW_WAIT_MS = 5000;
const GROW_POLL_MS = 100;

export function scrollOf(): Scroll {
  return { x: scrollX, y: scrollY };
}

export function scrollBack({ x, y }: Scroll): void {
  const deadline = performance.now() + GROW_WAIT_MS;
  const attempt = () => {
    scrollTo({ left: x, top: y, behavior: "instant" });
    const reached = scrollY;
    if (Math.abs(reached - y) < 1 || performance.now() > deadline) return;
    // If it has moved meanwhile, the person has taken over.
    setTimeout(() => scrollY === reached && attempt(), GROW_POLL_MS);
  };
  attempt();
}

export function hasEditedForm(this: Document): boolean {
  // What a page's own script has filled in, it will fill in again.
  if (!navigator.userActivation.hasBeenActive) return false;
  // Undo shows typing even where a framework keeps a field's default equal to its value.
  return this.queryCommandEnabled("undo") || holdsEdits(this);
}

export function objectsToLeaving(this: Document): boolean {
  if (!navigator.userActivation.hasBeenActive) return false; // Chromium would not ask either
  // Only this kind of event takes a handler's returned text for an objection, and it has no constructor.
  const event = this.createEvent("BeforeUnloadEvent");
  event.initEvent("beforeunload", false, true);
  return !dispatchEvent(event) || event.returnValue !== "";
}

function holdsEdits(root: Document | ShadowRoot): boolean {
  return [...root.querySelectorAll("*")].some(
    (element) => isEdited(element) || (element.shadowRoot !== null && holdsEdits(element.shadowRoot)),
  );
}

function isEdited(element: Element): boolean {
  if (element instanceof HTMLSelectElement) return element.matches(":user-valid, :user-invalid");
  if (element instanceof HTMLTextAreaElement) return element.value !== element.defaultValue;
  if (element instanceof HTMLInputElement) {
    if (element.type === "checkbox" || element.type === "radio")
      return element.checked !== element.defaultChecked;
    // These two have a value even when they have no default.
    if (element.type === "range" || element.type === "color") return element.matches(":user-valid");
    return element.value !== element.defaultValue || (element.value !== "" && element.matches(":user-valid"));
  }
  return element.matches("[contenteditable]:read-write") && element.textContent.trim() !== "";
}

export function connectionPrototype(): object | undefined {
  return globalThis.RTCPeerConnection?.prototype;
}

export function trackPrototype(): object | undefined {
  return globalThis.MediaStreamTrack?.prototype;
}

export function anyLive(this: (RTCPeerConnection | MediaStreamTrack)[]): boolean {
  return this.some((each) => {
    try {
      if ("readyState" in each) return each.readyState === "live";
      return each.remoteDescription !== null && !["closed", "failed"].includes(each.connectionState);
    } catch {
      return false; // a subclass's prototype, which is no instance
    }
  });
}
