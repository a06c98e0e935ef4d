// What Go calls in each frame. It runs in an isolated world, which the page's scripts cannot reach.

import { aim, boxOf, contentBox, frames, through } from "./aim";
import { documentId, elementFor, handleFor, resolve } from "./handles";
import { mainText } from "./markdown";
import { outline } from "./outline";
import { nameOf } from "./roles";
import { sensitiveFields } from "./secrets";
import { quiet } from "./settle";
import { look } from "./tree";
import { differs, inspectField, pick, prepare } from "./typing";

const alcove = {
  about: () => ({ id: documentId, url: location.href, origin: self.origin, title: document.title }),
  outline(handle: string) {
    const root = handle ? resolve(handle) : document.documentElement && look(document.documentElement);
    return root ? outline(root) : [];
  },
  mainText,
  element: elementFor,
  isList: (handle: string) => elementFor(handle) instanceof HTMLSelectElement,
  box: (handle: string) => boxOf(resolve(handle).element),
  frameBox: (handle: string) => contentBox(elementFor(handle)),
  frames: () =>
    frames().flatMap((element) => {
      const branch = look(element);
      return branch ? [handleFor(element, "iframe", nameOf(branch, "iframe"))] : [];
    }),
  secrets: () => sensitiveFields().map((field) => ({ value: field.value, box: boxOf(field) })),
  aim,
  through,
  inspectField,
  prepare,
  pick,
  differs,
  quiet,
};

// Go runs this bundle before each use of a frame, and handles must outlast that.
(globalThis as { alcove?: typeof alcove }).alcove ??= alcove;
