import { settings } from "../link/state";
import { SettingChoices } from "./SettingChoices";
import { SettingText, set, setNumber } from "./SettingText";

const onOrOff: [string, string][] = [
  ["true", "On"],
  ["false", "Off"],
];

// Together, these are what `alcove configure` sets.

export function OwnAgentSettings() {
  const { model, startAtLogin } = settings.value;
  return (
    <>
      <SettingText
        label="The agent’s model"
        value={model}
        save={(text) => set("agent", "model", text || undefined)}
      />
      <SettingChoices
        label="Start at login"
        note="With no window, so that Goals run."
        options={onOrOff}
        value={String(startAtLogin)}
        save={(value) => set("agent", "start_at_login", value === "true")}
      />
    </>
  );
}

export function OtherAgentSettings() {
  const { headless, windowSize, timeoutSeconds, useApiKey, desktop } = settings.value;
  return (
    <>
      <SettingChoices
        label="Another agent’s browser"
        options={[
          ["false", "Visible"],
          ["true", "Headless"],
        ]}
        value={String(headless)}
        save={(value) => set("agent", "headless", value === "true")}
      />
      <SettingText
        label="The size of its window"
        value={windowSize}
        save={(text) => set("agent", "window_size", text || undefined)}
      />
      <SettingText
        label="Wait for a task’s answer"
        note="In seconds, on the command line."
        value={String(timeoutSeconds)}
        save={(text) => setNumber("agent", "timeout_seconds", text)}
      />
      <SettingChoices
        label="Spend Codex’s API key"
        note="If that is what it is signed in with, as in CI."
        options={onOrOff}
        value={String(useApiKey)}
        save={(value) => set("agent", "use_api_key", value === "true")}
      />
      <SettingChoices
        label="Desktop control"
        note="Agents may ask to operate other programs’ windows."
        options={onOrOff}
        value={String(desktop)}
        save={(value) => set("desktop", "enabled", value === "true")}
      />
    </>
  );
}
