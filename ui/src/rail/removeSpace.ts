import type { Space } from "../api.gen";
import { confirmFirst } from "../controls/Confirm";
import { run } from "../link/run";

export function removal(space: Space): string {
  return space.private ? "Close Space" : "Delete Space";
}

export function confirmRemoval(space: Space) {
  confirmFirst({
    action: removal(space),
    title: `${space.private ? "Close" : "Delete"} “${space.name}”?`,
    consequence: space.private
      ? "Its tabs, sign-ins and agent threads are only in memory. Closing it forgets them."
      : "Its tabs, sign-ins, saved passwords, history and agent threads are removed from this computer. This cannot be undone.",
    confirmed: () => run("space.delete", { space: space.id }),
  });
}
