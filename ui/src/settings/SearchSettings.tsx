import { useSignal } from "@preact/signals";
import { Trash2 } from "lucide-preact";
import type { Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Setting } from "../controls/Setting";
import { settings } from "../link/state";
import { SettingChoices } from "./SettingChoices";
import { SettingText, set } from "./SettingText";

const engines = ["Google", "DuckDuckGo", "Bing", "Brave", "Ecosia", "Kagi", "Startpage"];
const example = "https://example.com/search?q=%s";

export function SearchSettings() {
  const { engine, keywords } = settings.value;
  return (
    <section>
      <h3>Search</h3>
      <SettingChoices
        label="Search engine"
        options={engines.map((name) => [name.toLowerCase(), name])}
        value={engine}
        save={(value) => set("search", "engine", value)}
      />
      <SettingText
        label="Another engine"
        note="Its address, with %s for the words."
        placeholder={example}
        value={engine.includes("%s") ? engine : ""}
        save={(text) => set("search", "engine", text || undefined)}
      />
      {keywords.map(({ keyword, engine }) => (
        <SettingText
          key={keyword}
          label={`Keyword ${keyword}`}
          value={engine}
          save={(text) => set("keywords", keyword, text || undefined)}
          removal={{
            icon: Trash2,
            label: `Remove keyword ${keyword}`,
            remove: () => set("keywords", keyword),
          }}
        />
      ))}
      <NewKeyword />
    </section>
  );
}

function NewKeyword() {
  const keyword = useSignal("");
  const address = useSignal("");
  const problem = useSignal<Problem>();

  async function add() {
    problem.value = await set("keywords", keyword.value.trim().toLowerCase(), address.value.trim());
    if (!problem.value) keyword.value = address.value = "";
  }

  const box = (label: string, placeholder: string, text: typeof keyword, kind: string) => (
    <input
      type="text"
      class={`entry ${kind}`}
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      value={text.value}
      onInput={(event) => {
        text.value = event.currentTarget.value;
      }}
      onKeyDown={(event) => event.key === "Enter" && !event.isComposing && add()}
    />
  );
  return (
    <Setting
      label="New keyword"
      note="Type it and a space in the command dock to search that site."
      stacked
      problem={problem.value}
    >
      <div class="settings-row">
        {box("New keyword", "Keyword", keyword, "keyword")}
        {box("Its address", example, address, "")}
        <Button aria-label="Add keyword" onClick={add}>
          Add
        </Button>
      </div>
    </Setting>
  );
}
