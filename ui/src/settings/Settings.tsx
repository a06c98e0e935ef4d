import "./Settings.css";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { settings, spaces } from "../link/state";
import { OtherAgentSettings, OwnAgentSettings } from "./AgentSettings";
import { KeySettings } from "./KeySettings";
import { SearchSettings } from "./SearchSettings";
import { SettingChoices } from "./SettingChoices";
import { SettingText, set, setNumber } from "./SettingText";
import { VaultSettings } from "./VaultSettings";

export function openSettings() {
  openPopover(
    <Dialog label="Settings" wide>
      <Settings />
    </Dialog>,
  );
}

function Settings() {
  const { path, problem, theme, hibernateAfterMinutes, openLinksIn } = settings.value;
  const lasting = spaces.value.filter((space) => !space.private);
  return (
    <form class="settings" onSubmit={(event) => event.preventDefault()}>
      <Failure problem={problem} />
      <section>
        <h3>General</h3>
        <SettingChoices
          label="Theme"
          options={[
            ["dark", "Dark"],
            ["light", "Light"],
          ]}
          value={theme}
          save={(value) => set("appearance", "theme", value)}
        />
        <SettingChoices
          label="Links from other programs"
          note="A Space’s rule comes first."
          options={[
            ["active", "Active Space"],
            ["ask", "Ask"],
            ...lasting.map(({ name }): [string, string] => [name, name]),
          ]}
          value={openLinksIn}
          save={(value) => set("links", "open_in", value)}
        />
        <SettingText
          label="Hibernate idle tabs after"
          note="In minutes; 0 is never."
          value={String(hibernateAfterMinutes)}
          save={(text) => setNumber("tabs", "hibernate_after_minutes", text)}
        />
        <OwnAgentSettings />
      </section>
      <SearchSettings />
      <VaultSettings />
      <section>
        <h3>Agents</h3>
        <OtherAgentSettings />
      </section>
      <KeySettings />
      <p class="settings-path">These are kept in {path}</p>
    </form>
  );
}
