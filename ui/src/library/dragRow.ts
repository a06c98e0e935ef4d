/** A press that moves less than this is a click. */
const slack = 6;

/** Has a pressed row follow the pointer, and says by how many rows it was carried. */
export function dragRow(press: PointerEvent & { currentTarget: HTMLElement }, dropped: (by: number) => void) {
  const row = press.currentTarget.closest("li");
  const list = row?.parentElement;
  if (press.button !== 0 || !row || !list) return;
  // Within the list, which may scroll meanwhile.
  const heightOf = ({ clientY }: PointerEvent) => clientY - list.getBoundingClientRect().top;
  const start = heightOf(press);
  const drag = new AbortController();
  const { signal } = drag;
  let carried = 0;

  const follow = (event: PointerEvent) => {
    const distance = heightOf(event) - start;
    if (!row.style.translate && Math.abs(distance) < slack) return;
    row.setPointerCapture(event.pointerId); // which also keeps the click from its button
    const lowest = list.offsetHeight - row.offsetHeight - row.offsetTop;
    carried = Math.min(Math.max(distance, -row.offsetTop), lowest);
    row.style.translate = `0 ${carried}px`;
    row.toggleAttribute("data-carried", true);
  };
  const end = ({ type }: PointerEvent) => {
    drag.abort();
    row.style.translate = "";
    row.toggleAttribute("data-carried", false);
    const by = Math.round(carried / row.offsetHeight);
    if (by !== 0 && type === "pointerup") dropped(by);
  };
  addEventListener("pointermove", follow, { signal });
  addEventListener("pointerup", end, { signal });
  addEventListener("pointercancel", end, { signal });
}
