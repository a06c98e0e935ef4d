import "./ShortcutSheet.css";
import { Dialog } from "../controls/Dialog";
import { Keys } from "../controls/Keys";
import { openPopover } from "../controls/popover";
import { commands } from "../link/state";

export function openShortcutSheet() {
  openPopover(
    <Dialog label="Keyboard shortcuts" wide>
      <dl class="shortcut-sheet">
        {commands.value
          .filter(({ keys }) => keys.length > 0)
          .map(({ name, title, keys }) => (
            <div key={name} title={keys.join(", ")}>
              <dt class="clipped">{title}</dt>
              <dd>
                <Keys chord={keys[0]} />
              </dd>
            </div>
          ))}
      </dl>
    </Dialog>,
  );
}
