import { useSignal } from "@preact/signals";
import { RotateCcw } from "lucide-preact";
import { Setting } from "../controls/Setting";
import { wordScore } from "../dock/match";
import { commands, settings } from "../link/state";
import { SettingText, set } from "./SettingText";

/** Keys are typed as words, because Alcove would act on the keys themselves. */
export function KeySettings() {
  const sought = useSignal("");
  const shown = commands.value.filter(
    ({ listed, title, keys }) => listed && wordScore(sought.value, [title, ...keys].join(" ")) > 0,
  );
  return (
    <section>
      <h3>Keys</h3>
      <Setting label="Find a command" note="Write keys as Ctrl+Shift+K, with a space between two.">
        <input
          type="text"
          class="entry"
          aria-label="Find a command"
          autocomplete="off"
          spellcheck={false}
          value={sought.value}
          onInput={(event) => {
            sought.value = event.currentTarget.value;
          }}
        />
      </Setting>
      {shown.map(({ name, title, keys }) => (
        <SettingText
          key={name}
          label={title}
          placeholder="No key"
          value={keys.join(" ")}
          save={(text) =>
            set(
              "keys",
              name,
              text
                .replace(/\s*\+\s*/g, "+")
                .split(/(?:(?<!\+),)?\s+/)
                .filter(Boolean),
            )
          }
          removal={
            settings.value.rebound.includes(name)
              ? { icon: RotateCcw, label: `Reset the keys of ${title}`, remove: () => set("keys", name) }
              : undefined
          }
        />
      ))}
    </section>
  );
}
