import { useSignal } from "@preact/signals";
import type { SpaceOptions as Options, Problem, Space } from "../api.gen";
import { Button } from "../controls/Button";
import { Dialog } from "../controls/Dialog";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Choices, Setting } from "../controls/Setting";
import { call } from "../link/socket";
import { claimKeyboard, finish } from "../window/focus";

export async function openSpaceOptions(space?: Space) {
  claimKeyboard();
  const outcome = await call("space.options", { space: space?.id });
  if (!space || outcome.problem) return;
  openPopover(
    <Dialog label="Space options" title={space.name}>
      <SpaceOptions space={space} options={outcome.result} />
    </Dialog>,
  );
}

function SpaceOptions({ space, options }: { space: Space; options: Options }) {
  const problem = useSignal<Problem>();
  const closed = useSignal(options.closedToAgents);

  async function save(form: HTMLFormElement) {
    const text = (name: string) => String(new FormData(form).get(name) ?? "").trim();
    const chosen = { rules: text("rules").split(/\s+/), proxy: text("proxy"), downloads: text("downloads") };
    problem.value = (
      await call("space.configure", { space: space.id, closedToAgents: closed.value, ...chosen })
    ).problem;
    if (!problem.value && form.isConnected) finish();
  }

  const plain = { class: "entry", autocomplete: "off", spellcheck: false };
  return (
    <form class="setting-list" onSubmit={(event) => save(event.currentTarget)}>
      {!space.private && (
        <Setting label="Always open here" note="A site or a path on each line." stacked>
          <textarea
            {...plain}
            name="rules"
            aria-label="Always open here"
            placeholder={"example.com\ngithub.com/acme"}
            rows={4}
            data-first
            defaultValue={options.rules.join("\n")}
          />
        </Setting>
      )}
      <Setting label="Agents" note="Closing it stops those at work here, and lets none in." stacked>
        <Choices
          label="Agents"
          options={[
            ["false", "Open to agents"],
            ["true", "Closed to agents"],
          ]}
          value={String(closed.value)}
          choose={(choice) => {
            closed.value = choice === "true";
          }}
        />
      </Setting>
      <Setting label="Proxy" stacked>
        <input
          {...plain}
          type="text"
          name="proxy"
          aria-label="Proxy"
          placeholder="The system’s, or socks5://host:1080"
          defaultValue={options.proxy}
        />
      </Setting>
      <Setting label="Download folder" stacked>
        <input
          {...plain}
          type="text"
          name="downloads"
          aria-label="Download folder"
          defaultValue={options.downloads}
        />
      </Setting>
      <p class="dialog-text">
        {space.private
          ? "A new proxy or folder signs this Space out."
          : "A new proxy or folder reloads this Space’s tabs."}
      </p>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button aria-label="Cancel" onClick={() => finish()}>
          Cancel
        </Button>
        <Button type="submit" tone="primary" aria-label="Save">
          Save
        </Button>
      </div>
    </form>
  );
}
