// What Go calls in each frame. It runs in an isolated world, which the page's scripts cannot reach.

import { addClosedRoots, focused, isLarge, possibleHosts } from "../../../assets/sight/census";
import { sceneOf } from "../../../assets/sight/sight";
import { aim, approach, boxOf, contentBox, elementAt, middle, type Point, through } from "./aim";
import { leave } from "./changes";
import { beWary } from "./cut";
import { cellsOf, fileInput, load, loaded, sourceOf, takesMany } from "./files";
import { focusedFrame, focusLanded, frameAt, frames } from "./frames";
import { after, before, fromFragment } from "./glance";
import { guard, standDown } from "./guard";
import { checkTopic, documentId, elementFor, handleAround, resolve, toTell } from "./handles";
import { addListeners, addNumberedListeners, numberElements } from "./listeners";
import { mainText } from "./markdown";
import { findOption, inspectList, refuseOption, scrollOptions } from "./options";
import { type Outline, outline, type Scope } from "./outline";
import { finish, kept, stage } from "./picking";
import { scroll } from "./scrolling";
import { searchScope } from "./search";
import { sensitiveFields } from "./secrets";
import { beginDate } from "./segments";
import { nextFrame, quiet, unwatch, watch } from "./settle";
import { styleOf } from "./style";
import {
  checkFocus,
  complaint,
  hasPasswordField,
  held,
  holdsPassword,
  inspectField,
  paste,
  valuesIn,
} from "./typing";
import { writings } from "./writings";

/** Which part of the page an outline is of. */
interface Extent {
  under: string;
  room: number;
  text: string;
  role: string;
  glance: "" | "before" | "after" | "arrival";
}

let wasLarge = false;

function scopeOf({ room, text, role, glance }: Extent): Scope {
  if (glance === "before") return before(wasLarge);
  if (glance === "after") return after(wasLarge, unwatch());
  if (text) return searchScope(text, role);
  if (glance !== "arrival") return { room };
  unwatch();
  const keep =
    document.body?.textContent && document.body.textContent.length > room ? fromFragment() : undefined;
  return { room: keep ? room / 3 : room, keep };
}

const secrets = () => sensitiveFields().map((field) => field.value);
const alcove = {
  about: () => ({
    id: documentId,
    url: location.href,
    origin: self.origin,
    title: document.title,
    type: document.contentType,
  }),
  outline(extent: Extent): Outline & { secrets: string[]; stirred: boolean; glimpsed: string[] } {
    const root = extent.under
      ? resolve(extent.under)
      : document.documentElement && sceneOf(document.documentElement);
    const walk = () => (root ? outline(root, scopeOf(extent)) : { lines: [], more: false, near: false });
    return {
      ...(extent.glance === "before" ? walk() : toTell(walk)),
      secrets: secrets(),
      glimpsed: extent.glance === "after" ? [...unwatch().glimpsed].filter(Boolean) : [],
      stirred: extent.glance === "after" && unwatch().at > 0,
    };
  },
  watch(handle: string) {
    if (handle) checkTopic(handle);
    wasLarge = isLarge();
    watch();
    return { large: wasLarge, secrets: secrets() };
  },
  leave() {
    leave();
    dispatchEvent(new Event("alcove-leave"));
  },
  unwatch() {
    standDown();
    unwatch();
  },
  aim(handle: string, enabled: boolean, scroll: boolean, guarded: boolean) {
    const found = aim(handle, enabled, scroll);
    if (guarded) guard(handle);
    return found;
  },
  document: () => document,
  element: elementFor,
  isList: (handle: string) => elementFor(handle).matches("select:not([multiple], [size])"),
  box: (handle: string) => boxOf(resolve(handle).element),
  frameBox: (handle: string) => contentBox(elementFor(handle)),
  handleAt: (point: Point) => handleAround(elementAt(point)),
  focusedHandle: () => handleAround(focused()),
  viewport: () => ({ x: innerWidth, y: innerHeight }),
  ...{ addClosedRoots, addListeners, addNumberedListeners, numberElements, possibleHosts },
  ...{ frames, frameAt, focusedFrame, focusLanded },
  ...{ beWary, mainText, secrets, styleOf, writings },
  ...{ approach, middle, through, scroll, standDown },
  ...{
    checkFocus,
    complaint,
    hasPasswordField,
    held,
    holdsPassword,
    inspectField,
    paste,
    beginDate,
    valuesIn,
  },
  ...{ stage, finish, kept, inspectList, findOption, scrollOptions, refuseOption },
  ...{ cellsOf, fileInput, load, loaded, sourceOf, takesMany },
  ...{ quiet, nextFrame },
};

Object.assign(globalThis, { alcove });
