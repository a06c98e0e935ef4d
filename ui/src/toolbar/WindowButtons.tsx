import { Copy, Minus, Square, X } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { run } from "../link/run";
import { frame } from "../link/state";

export function WindowButtons() {
  const { maximized, fullscreen } = frame.value;
  const enlarged = maximized || fullscreen;
  return (
    <div class="window-buttons">
      <IconButton icon={Minus} label="Minimise" onClick={() => run("window.minimize", {})} />
      <IconButton
        icon={enlarged ? Copy : Square}
        label={enlarged ? "Restore" : "Maximise"}
        class="window-size"
        onClick={() => run(fullscreen ? "window.fullscreen" : "window.maximize", {})}
      />
      <IconButton
        icon={X}
        label="Close window"
        class="window-close"
        onClick={() => run("window.close", {})}
      />
    </div>
  );
}
