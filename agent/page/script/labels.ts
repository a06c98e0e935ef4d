// `element.labels` searches the whole document, which takes half a minute over 20,000 buttons.

const indexes = new Map<Node, Map<Element | null, HTMLLabelElement[]>>();

export function labelsOf(control: Element): HTMLLabelElement[] {
  const root = control.getRootNode() as Document | ShadowRoot;
  let index = indexes.get(root);
  if (!index) {
    index = Map.groupBy(root.querySelectorAll("label"), (label) => label.control);
    indexes.set(root, index);
    // The page cannot change before this call to the script returns.
    queueMicrotask(() => indexes.delete(root));
  }
  return index.get(control) ?? [];
}
