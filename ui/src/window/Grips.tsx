import "./Grips.css";
import { frame } from "../link/state";

const edges = ["n", "e", "s", "w", "ne", "se", "sw", "nw"];

/** Empty room by which the window is dragged. */
export function MoveGrip() {
  return <div class="move-grip" data-grip={frame.value.fullscreen ? undefined : "move"} />;
}

export function ResizeGrips() {
  if (frame.value.maximized || frame.value.fullscreen) return null;
  return (
    <>
      {edges.map((edge) => (
        <div key={edge} class="resize-grip" data-grip={edge} style={{ cursor: `${edge}-resize` }} />
      ))}
    </>
  );
}
