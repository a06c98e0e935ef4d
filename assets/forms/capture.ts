// The companion's content script. It tells Alcove what a sign-in form holds as the person sends it,
// and does nothing until they have typed in one. The shape mirrors forms.Submission.

import {
  type Field,
  type Form,
  formsOf,
  inputsIn,
  isPassword,
  isUsername,
  ownerOf,
  takesText,
} from "./fields";

export interface Submission {
  username: string;
  password: string;
  previous: string;
  fresh: boolean;
  /** What was clicked may not have been a button at all. */
  unsure: boolean;
}

const leaving = /forgot|cancel|\b(back|close|reset|help|skip)\b|vergessen|abbrechen|oubli|annuler|olvid/i;
const idle = /\b(show|hide|reveal|toggle|generate|remember|copy)\b|visib/i;

const edited = new Set<Field>();
const closedRoots = new WeakMap<Element, ShadowRoot>();

/** The innermost target, also in a closed shadow root, where it is the element with the focus. */
function targetOf(event: Event): Element | undefined {
  let [target] = event.composedPath();
  while (target instanceof HTMLElement) {
    const root = chrome.dom.openOrClosedShadowRoot(target);
    if (target.matches("input") || !root?.activeElement) break;
    closedRoots.set(target, root);
    target = root.activeElement;
  }
  return target instanceof Element ? target : undefined;
}

function noteEdit(event: Event): void {
  const field = targetOf(event);
  if (!(field instanceof HTMLInputElement) || !takesText(field) || edited.has(field)) return;
  for (const old of edited) if (!old.isConnected) edited.delete(old);
  if (isPassword(field) || isUsername(field)) edited.add(field);
}

function tell(submission: Partial<Submission>): void {
  const whole: Submission = {
    username: "",
    password: "",
    previous: "",
    fresh: false,
    unsure: false,
    ...submission,
  };
  if (navigator.userActivation.hasBeenActive) chrome.runtime.sendMessage(whole).catch(() => {});
}

function submissionOf(form: Form, inputs: Field[]): Partial<Submission> | undefined {
  const [fresh, ...repeats] = form.fresh.map((field) => field.value).filter(Boolean);
  if (repeats.some((repeat) => repeat !== fresh)) return undefined; // the site will refuse it
  const current = form.password?.value ?? "";
  const field = form.password ?? form.fresh[0];
  // The second step of a sign-in often carries the username out of sight.
  const carried = inputs.find(
    (input) =>
      field &&
      input.value &&
      ownerOf(input) === ownerOf(field) &&
      /^(username|user|login|email|identifier)$/i.test(input.getAttribute("autocomplete") ?? input.name),
  );
  const username = (form.username?.value || carried?.value || "").trim();
  if (fresh) return { username, password: fresh, previous: current, fresh: true };
  return current || username ? { username, password: current } : undefined;
}

/** Reports the form that was last typed in. */
function send(unsure = false): void {
  if (edited.size === 0) return;
  const inputs = inputsIn(document, (host) => host.shadowRoot ?? closedRoots.get(host));
  const forms = formsOf(inputs.filter((field) => edited.has(field) || field.checkVisibility()));
  for (const typed of [...edited].reverse().filter((field) => field.value)) {
    const form = forms.find(({ username, password, fresh }) =>
      [username, password, ...fresh].includes(typed),
    );
    const submission = form && submissionOf(form, inputs);
    if (submission) {
      tell({ ...submission, unsure });
      return;
    }
  }
}

function onClick(event: MouseEvent): void {
  if (edited.size === 0 || !event.isTrusted) return;
  const path = event.composedPath().filter((stop) => stop instanceof HTMLElement);
  const evident =
    path.find((stop) => stop.matches("button, a, input, label, select, textarea, [role=button]")) ??
    path.find((stop) => getComputedStyle(stop).cursor === "pointer" || stop.localName.includes("-"));
  const labelled = path[0]?.childElementCount === 0 && /^.{2,30}$/.test(path[0].textContent.trim());
  const control = evident ?? (labelled ? path[0] : undefined);
  if (
    !control ||
    control.matches("label, select, textarea, input:not([type=submit], [type=button], [type=image])")
  )
    return;
  const words = `${control.ariaLabel ?? ""} ${control.getAttribute("value") ?? ""} ${control.textContent?.trim().slice(0, 80)}`;
  if (leaving.test(words) || control.matches("a[href]:not([href^='#'], [href^='javascript'], [href=''])"))
    tell({});
  else if (!idle.test(words)) send(!evident);
}

const early = { capture: true, passive: true };
addEventListener("input", noteEdit, early);
addEventListener("submit", () => send(), early);
addEventListener("click", onClick, early);
addEventListener(
  "keydown",
  (event) => event.key === "Enter" && event.isTrusted && targetOf(event)?.matches("input") && send(),
  early,
);
