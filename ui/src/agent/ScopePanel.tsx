import "./ScopePanel.css";
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Activity, List, Problem, Scope } from "../api.gen";
import { usualTabs } from "../api.gen";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Choices } from "../controls/Setting";
import { tabTitle } from "../dock/addressText";
import { call } from "../link/socket";
import { spaces, tabs } from "../link/state";
import { actions } from "./scopeWords";

type Give = (order: string) => Promise<boolean>;

interface Props {
  /** Empty for the thread in the dock. */
  task: string;
  scope: Scope;
  homeId?: string;
  /** Absent for a thread that is not running. */
  activity?: Activity;
}

/** Every control gives an order that the person could have typed. */
export function ScopePanel({ task, scope, homeId, activity }: Props) {
  const problem = useSignal<Problem>();
  const give: Give = async (order) => {
    problem.value = (await call("agent.scope", { task, order })).problem;
    return !problem.value;
  };
  const toggle = (name: string, word: string, on: boolean, title?: string) => (
    <Toggle
      key={word}
      name={name}
      title={title}
      on={on}
      flip={() => give(`/${on ? "deny" : "allow"} ${word}`)}
    />
  );
  return (
    <section class="agent-body scope-panel" aria-label="Scope">
      <Failure problem={problem.value} />
      <Group name="Sites">
        <Choices
          label="Sites"
          options={[
            ["any", "Any site"],
            ["only", "Only the allowed"],
          ]}
          value={scope.sites.only ? "only" : "any"}
          choose={(choice) => give(`/scope ${choice}`)}
        />
        {scope.sites.in?.map((site) => (
          <Rule key={site} text={site} kind="Allowed" remove={() => give(`/scope forget ${site}`)} />
        ))}
        {scope.sites.out?.map((site) => (
          <Rule key={site} text={site} kind="Denied" remove={() => give(`/scope forget ${site}`)} />
        ))}
        <SiteEntry give={give} />
      </Group>
      {activity?.standing && (
        <Group name="Without asking">
          {activity.standing.map(({ site, text }) => (
            <Rule key={text} text={text} remove={() => give(`/scope forget ${site}`)} />
          ))}
        </Group>
      )}
      <Group name="Actions">
        {actions.map(([word, covers]) => toggle(word, word, !scope.barred?.includes(word), covers))}
        {toggle("vault", "vault", !scope.noVault, "Fill saved logins")}
      </Group>
      <Group name="Spaces">
        {spaces.value.map(({ id, name, closedToAgents }) =>
          id === homeId || closedToAgents ? (
            <Toggle
              key={id}
              name={name}
              on={!closedToAgents}
              title={closedToAgents ? "Closed to agents" : "Its own"}
            />
          ) : (
            toggle(name, `space ${id}`, Boolean(scope.spaces?.includes(id)))
          ),
        )}
        {toggle(
          "Private Spaces",
          "private",
          Boolean(scope.private),
          "Enter the ticked ones, and open a new one",
        )}
      </Group>
      <Group name="Your tabs">
        <TabRules list={scope.tabs} give={give} />
      </Group>
      <div class="scope-foot">
        <label>
          At most
          <input
            type="text"
            inputMode="numeric"
            class="entry"
            aria-label="Most tabs"
            value={scope.tabCount ?? usualTabs}
            onChange={(event) => give(`/scope tabs ${event.currentTarget.value}`)}
          />
          tabs
        </label>
        <Button aria-label="Reset the scope" onClick={() => give("/scope reset")}>
          Reset
        </Button>
      </div>
      <p class="scope-hint">
        Or type <code>/allow shop.example</code>, <code>/deny download</code> or <code>/scope tabs 5</code>.
        The model never sees these lines.
      </p>
    </section>
  );
}

function Group({ name, children }: { name: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend>{name}</legend>
      {children}
    </fieldset>
  );
}

function Toggle({ name, title, on, flip }: { name: string; title?: string; on: boolean; flip?: () => void }) {
  return (
    <label class="scope-toggle" title={title}>
      <input
        type="checkbox"
        aria-label={name}
        checked={on}
        disabled={!flip}
        onClick={(event) => {
          event.preventDefault(); // the mark follows what Go holds
          flip?.();
        }}
      />
      <span class="clipped">{name}</span>
    </label>
  );
}

export function Rule({ text, kind, remove }: { text: string; kind?: string; remove?: () => void }) {
  return (
    <p class="scope-rule" data-rule={kind}>
      <span class="clipped" title={text}>
        {text}
      </span>
      <small>{kind}</small>
      {remove && (
        <button type="button" aria-label={`Remove ${text}`} title="Remove" onClick={remove}>
          <X />
        </button>
      )}
    </p>
  );
}

function SiteEntry({ give }: { give: Give }) {
  const site = useSignal("");
  async function add(verb: string) {
    if (site.value.trim() && (await give(`/${verb} ${site.value}`))) site.value = "";
  }
  return (
    <form class="scope-entry" onSubmit={() => add("allow")}>
      <input
        type="text"
        class="entry"
        aria-label="Site"
        placeholder="shop.example"
        autocomplete="off"
        spellcheck={false}
        value={site.value}
        onInput={(event) => {
          site.value = event.currentTarget.value;
        }}
      />
      <Button type="submit" aria-label="Allow the site">
        Allow
      </Button>
      <Button aria-label="Deny the site" onClick={() => add("deny")}>
        Deny
      </Button>
    </form>
  );
}

function TabRules({ list, give }: { list: List; give: Give }) {
  const rules = (ids: string[] | undefined, kind: string, undo: string) =>
    tabs.value
      .filter(({ id }) => ids?.includes(id))
      .map((tab) => (
        <Rule key={tab.id} text={tabTitle(tab)} kind={kind} remove={() => give(`/${undo} tab ${tab.id}`)} />
      ));
  return (
    <>
      <Choices
        label="Your tabs"
        options={[
          ["any tab", "Any"],
          ["this tab", "Only this one"],
          ["own tabs", "None"],
        ]}
        value={list.only ? (list.in?.length ? "this tab" : "own tabs") : "any tab"}
        choose={(choice) => give(`/scope ${choice}`)}
      />
      {list.only ? rules(list.in, "Allowed", "deny") : rules(list.out, "Denied", "allow")}
    </>
  );
}
