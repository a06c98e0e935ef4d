import "./vault.css";
import { type Signal, useSignal } from "@preact/signals";
import { RefreshCw } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { Button, IconButton } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { openPopover } from "../controls/popover";
import { call } from "../link/socket";
import { resultOf } from "../link/useAnswer";
import { finish } from "../window/focus";
import { useCopy } from "./useCopy";

export function openGenerator() {
  openPopover(
    <Dialog label="Generate a password">
      <GeneratorForm done={() => finish()} titled />
    </Dialog>,
  );
}

/** Puts a new password in the signal whenever its recipe changes. */
export function Generator({ password }: { password: Signal<string> }) {
  const length = useSignal(20);
  const symbols = useSignal(true);

  async function generate() {
    const recipe = { length: length.value, symbols: symbols.value };
    const made = resultOf(await call("password.generate", recipe));
    if (made && recipe.length === length.value && recipe.symbols === symbols.value)
      password.value = made.text;
  }
  useEffect(() => void generate(), [length.value, symbols.value]);

  return (
    <div class="generator">
      <input
        type="range"
        aria-label="Length"
        min={8}
        max={64}
        value={length.value}
        onInput={(event) => {
          length.value = event.currentTarget.valueAsNumber;
        }}
      />
      <span>{length.value}</span>
      <label>
        <input
          type="checkbox"
          checked={symbols.value}
          onChange={(event) => {
            symbols.value = event.currentTarget.checked;
          }}
        />
        Symbols
      </label>
      <IconButton icon={RefreshCw} label="Another password" onClick={generate} />
    </div>
  );
}

export function GeneratorForm({ done, titled }: { done: () => void; titled?: boolean }) {
  const password = useSignal("");
  const { copy, news } = useCopy();
  return (
    <form
      class="library-form"
      onSubmit={(event) => {
        event.preventDefault();
        void copy("Password", call("password.copy", { text: password.value }));
      }}
    >
      {!titled && <h3>Generate a password</h3>}
      <code class="secret generated">{password.value}</code>
      <Generator password={password} />
      <div class="dialog-actions">
        <Button onClick={done}>Done</Button>
        <Button type="submit" tone="primary" data-first>
          Copy
        </Button>
      </div>
      <small role="status">{news ?? "It is not saved anywhere."}</small>
    </form>
  );
}
