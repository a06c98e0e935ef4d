import { finish } from "../window/focus";
import { Button } from "./Button";
import { Dialog } from "./Dialog";
import { openPopover } from "./popover";

interface Question {
  /** What the button says, such as "Delete Space". */
  action: string;
  title: string;
  consequence: string;
  confirmed: () => void;
}

/** Asks before something that cannot be undone. Enter alone cancels. */
export function confirmFirst({ action, title, consequence, confirmed }: Question) {
  openPopover(
    <Dialog label={action} title={title}>
      <p class="dialog-text">{consequence}</p>
      <div class="dialog-actions">
        <Button aria-label="Cancel" data-first onClick={() => finish()}>
          Cancel
        </Button>
        <Button aria-label={action} tone="danger" onClick={() => finish(confirmed)}>
          {action}
        </Button>
      </div>
    </Dialog>,
  );
}
