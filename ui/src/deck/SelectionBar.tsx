import { Ellipsis, X } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { selected } from "./selection";
import { openTabMenu } from "./tabMenu";

export function SelectionBar() {
  const count = selected.value.length;
  if (count === 0) return null;
  return (
    <div class="deck-selection">
      <span class="clipped" role="status">
        {count} selected
      </span>
      <IconButton
        icon={Ellipsis}
        label="Actions for the selected tabs"
        aria-haspopup="menu"
        onClick={({ currentTarget }) => openTabMenu(currentTarget)}
      />
      <IconButton icon={X} label="Clear the selection" onClick={() => run("tab.select-none", {})} />
    </div>
  );
}
