import "./SpaceMark.css";
import { VenetianMask } from "lucide-preact";
import type { Space } from "../api.gen";

type Look = Pick<Space, "name" | "color" | "private">;

const graphemes = new Intl.Segmenter();

/** A Space's tile: its initial on its colour, or a mask if it is Private. */
export function SpaceMark({ space, large }: { space: Look; large?: boolean }) {
  const initial = graphemes.segment(space.name.trim()).containing(0)?.segment.toUpperCase();
  return (
    <span
      class={large ? "space-mark large" : "space-mark"}
      style={{ "--color": space.color }}
      data-private={space.private || undefined}
      data-initial={space.private ? undefined : initial}
      aria-hidden="true"
    >
      {space.private && <VenetianMask />}
    </span>
  );
}
