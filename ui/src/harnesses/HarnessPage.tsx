import "./harnesses.css";
import { useSignal } from "@preact/signals";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Choices, Setting } from "../controls/Setting";
import { call } from "../link/socket";
import { settings } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { OtherAgentSettings, OwnAgentSettings } from "../settings/AgentSettings";
import { SettingText } from "../settings/SettingText";
import { HarnessForm } from "./HarnessForm";

export function openHarnessPage() {
  openPopover(
    <Dialog label="Alcove for other agents" wide>
      <HarnessPage />
    </Dialog>,
  );
}

const scopeNames: Record<string, string> = { user: "Every folder", project: "One project" };

function HarnessPage() {
  const typedProject = useSignal<string>();
  const chosenName = useSignal<string>();
  const chosenScope = useSignal("user");
  const applies = useSignal(0);
  const answer = useAnswer(() => {
    void applies.value;
    const project = typedProject.value;
    return () => call("harness.list", { project });
  });
  const list = resultOf(answer.value);
  const harness =
    list?.harnesses.find(({ name, found }) => (chosenName.value ? name === chosenName.value : found)) ??
    list?.harnesses[0];
  if (!list || !harness) return <Failure problem={answer.value?.problem} />;
  const scope = harness.scopes.includes(chosenScope.value) ? chosenScope.value : "user";

  return (
    <form class="settings" onSubmit={(event) => event.preventDefault()}>
      <Failure problem={settings.value.problem} />
      <section>
        <Setting
          label="Harness"
          note={harness.found ? undefined : `${harness.title} was not found here.`}
          stacked
        >
          <Choices
            label="Harness"
            options={list.harnesses.map(({ name, title, installs }) => [
              name,
              installs.length ? `${title} ✓` : title,
            ])}
            value={harness.name}
            choose={(name) => {
              chosenName.value = name;
            }}
          />
        </Setting>
        <Setting label="Where">
          <Choices
            label="Where"
            options={harness.scopes.map((name) => [name, scopeNames[name] ?? name])}
            value={scope}
            choose={(name) => {
              chosenScope.value = name;
            }}
          />
        </Setting>
        {scope === "project" && (
          <SettingText
            label="The project’s folder"
            value={list.project}
            save={async (text) => {
              typedProject.value = text;
              return undefined;
            }}
          />
        )}
        <HarnessForm
          key={[harness.name, scope, list.project].join()}
          list={list}
          harness={harness}
          scope={scope}
          applied={() => applies.value++}
        />
      </section>
      <section>
        <h3>Defaults</h3>
        <OtherAgentSettings />
        <OwnAgentSettings />
      </section>
    </form>
  );
}
