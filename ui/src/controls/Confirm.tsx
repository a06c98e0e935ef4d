import { finish } from "../window/focus";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { openPopover } from "./popover";

interface Question {
  /** What the button says, such as "Delete Space". */
  action: string;
  /** What the other button says, where "Cancel" would be unclear. */
  keep?: string;
  title: string;
  consequence: string;
  confirmed: () => void;
}

/** Asks before something that cannot be undone. Enter alone cancels. */
export function confirmFirst({ action, keep = "Cancel", title, consequence, confirmed }: Question) {
  openPopover(
    <Dialog label={action} title={title}>
      <p class="dialog-text">{consequence}</p>
      <div class="dialog-actions">
        <Button aria-label={keep} data-first onClick={() => finish()}>
          {keep}
        </Button>
        <Button aria-label={action} tone="danger" onClick={() => finish(confirmed)}>
          {action}
        </Button>
      </div>
    </Dialog>,
  );
}
