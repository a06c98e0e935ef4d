// Finds and fills sign-in forms, in an isolated world of each frame. The shapes mirror spaces/forms.

import { addClosedRoots, focused, possibleHosts, queryAll, rootOf } from "../sight/census";
import { displayOf } from "../sight/faces";
import { lookAgain } from "../sight/sight";
import { type Field, type Form, formsOf, inputsIn, isSignUp, mayBeUsername, takesText } from "./fields";
import { isCovered, isDrawn, type Point, pointOn, showsAt } from "./seen";

export { addClosedRoots, possibleHosts };

type Role = "username" | "password" | "fresh" | "code";

let forms: Form[] = [];
let owners: Element[] = [];

/** The cells of a code are often drawn under one clear field. */
function faceOf(field: Field): Element {
  return (
    (field.maxLength > 0 && field.maxLength <= 10 && field.type !== "password" && displayOf(field)) || field
  );
}

function isOffered(field: Field): boolean {
  if (!takesText(field) || field.matches(":disabled") || !isDrawn(faceOf(field))) return false;
  return !isCovered(faceOf(field));
}

function fieldsOf(form: Form | undefined, role: Role): Field[] {
  return [form?.[role] ?? []].flat();
}

/** Describes this document's forms, and counts its frames that a person can see. */
export function survey() {
  const fields = inputsIn(document, rootOf).filter(isOffered);
  const active = focused();
  forms = formsOf(fields);
  // The person has put the caret there, which counts only where nothing else looks like a form.
  const lone = fields.find((field) => field === active && mayBeUsername(field, fields));
  if (lone && forms.length === 0) forms.push({ username: lone, fresh: [], code: [] });
  owners = queryAll("iframe, frame").filter(isDrawn);
  return {
    origin: self.origin,
    frames: owners.map((owner) => ({ focused: owner === active })),
    forms: forms.map(({ username, password, fresh, code }) => ({
      username: !!username,
      password: !!password,
      fresh: fresh.length,
      code: code.length,
      focused: [username, password, ...fresh, ...code].some((field) => field === active),
      signUp: isSignUp({ password, fresh, code }),
      onFresh: fresh.some((field) => field === active),
      empty: ![password, ...fresh].some((field) => field?.value),
    })),
  };
}

export function owner(index: number): Element | undefined {
  return owners[index];
}

/** Brings a field into view, and gives a point at which it shows. */
export function aim(form: number, role: Role, index: number): Point | null {
  const field = fieldsOf(forms[form], role)[index];
  return (field?.isConnected && pointOn(faceOf(field), true)) || null;
}

/** Moves a point in one of this document's frames to this viewport, provided that the frame shows there. */
export function through(index: number, inner: Point): Point | null {
  const frame = owners[index];
  if (!(frame instanceof HTMLElement) || !isDrawn(frame)) return null;
  const place = () => {
    const { x, y, width } = frame.getBoundingClientRect();
    const scale = width / frame.offsetWidth;
    const { paddingLeft, paddingTop } = getComputedStyle(frame);
    const point = {
      x: x + (inner.x + frame.clientLeft + Number.parseFloat(paddingLeft)) * scale,
      y: y + (inner.y + frame.clientTop + Number.parseFloat(paddingTop)) * scale,
    };
    return { point, shows: scale >= 0.5 && showsAt(frame, point) };
  };
  if (!place().shows) {
    frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    scrollBy({ top: place().point.y - innerHeight / 2, behavior: "instant" });
    lookAgain();
  }
  const { point, shows } = place();
  return shows ? point : null;
}

/** Checks the origin and the field and sets its value in one task, so that the page can change neither between. */
export function fill(form: number, role: Role, index: number, origin: string, value: string): boolean {
  const field = fieldsOf(forms[form], role)[index];
  if (!field || self.origin !== origin) return false;
  field.focus({ preventScroll: true }); // some are read-only until then
  field.dispatchEvent(new KeyboardEvent("keydown", { bubbles: true, composed: true }));
  lookAgain();
  // The page may have moved it to another frame's document when it heard of those.
  const ours = field.isConnected && field.ownerDocument === document && takesText(field);
  if (!ours || field.readOnly || field.matches(":disabled") || !pointOn(faceOf(field), false)) return false;
  // Set from this world, the value passes React's own setter by, so React sees the event as news.
  field.value = value;
  const init = { bubbles: true, composed: true };
  field.dispatchEvent(new InputEvent("input", { ...init, inputType: "insertText", data: value }));
  field.dispatchEvent(new KeyboardEvent("keyup", init));
  field.dispatchEvent(new Event("change", init));
  return true;
}
