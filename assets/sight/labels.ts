// `element.labels` searches the whole document, which takes half a minute over 20,000 buttons.

import { queryAll } from "./census";
import { forThisCall } from "./moment";

const index = forThisCall(() => Map.groupBy(queryAll<HTMLLabelElement>("label"), (label) => label.control));

export function labelsOf(control: Element): HTMLLabelElement[] {
  return control instanceof HTMLElement && "labels" in control ? (index().get(control) ?? []) : [];
}
