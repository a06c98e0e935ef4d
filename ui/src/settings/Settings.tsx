import "./Settings.css";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Choices, Setting } from "../controls/Setting";
import { run } from "../link/run";
import { settings, spaces } from "../link/state";
import { KeySettings } from "./KeySettings";
import { SearchSettings } from "./SearchSettings";
import { SettingText, set } from "./SettingText";

export function openSettings() {
  openPopover(
    <Dialog label="Settings" wide>
      <Settings />
    </Dialog>,
  );
}

const chooses = (section: string, name: string) => (value: string) =>
  run("settings.set", { section, name, value });

function Settings() {
  const { path, problem, theme, hibernateAfterMinutes, openLinksIn, model } = settings.value;
  const lasting = spaces.value.filter((space) => !space.private);
  return (
    <form class="settings" onSubmit={(event) => event.preventDefault()}>
      <Failure problem={problem} />
      <section>
        <h3>General</h3>
        <Setting label="Theme">
          <Choices
            label="Theme"
            options={[
              ["dark", "Dark"],
              ["light", "Light"],
            ]}
            value={theme}
            choose={chooses("appearance", "theme")}
          />
        </Setting>
        <Setting label="Links from other programs" note="A Space’s rule comes first.">
          <Choices
            label="Links from other programs"
            options={[
              ["active", "Active Space"],
              ["ask", "Ask"],
              ...lasting.map(({ name }): [string, string] => [name, name]),
            ]}
            value={openLinksIn}
            choose={chooses("links", "open_in")}
          />
        </Setting>
        <SettingText
          label="Hibernate idle tabs after"
          note="In minutes; 0 is never."
          value={String(hibernateAfterMinutes)}
          save={(text) =>
            set("tabs", "hibernate_after_minutes", /^\d+$/.test(text) ? Number(text) : text || undefined)
          }
        />
        <SettingText
          label="The agent’s model"
          value={model}
          save={(text) => set("agent", "model", text || undefined)}
        />
      </section>
      <SearchSettings />
      <KeySettings />
      <p class="settings-path">These are kept in {path}</p>
    </form>
  );
}
