import "./vault.css";
import { useComputed, useSignal } from "@preact/signals";
import { Copy, Import, KeyRound, Lock, Pencil, Plus, Settings2, Trash2, WandSparkles } from "lucide-preact";
import type { VNode } from "preact";
import type { Login } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { Drawer } from "../controls/Drawer";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { Choices } from "../controls/Setting";
import { Finder, firstLimit } from "../library/Finder";
import type { Row } from "../library/FinderRow";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace, vault } from "../link/state";
import { answering, resultOf, useAnswer } from "../link/useAnswer";
import { Gate } from "./Gate";
import { GeneratorForm } from "./Generator";
import { LoginForm } from "./LoginForm";
import { LoginView } from "./LoginView";
import { accountName, marksOf, siteName } from "./names";
import { ImportLogins } from "./Transfer";
import { useCopy } from "./useCopy";
import { VaultOptions } from "./VaultOptions";

const movedSeconds = 8;
const label = "Passwords";

export function openVaultDrawer() {
  openPopover(<EachSpace />);
}

function EachSpace() {
  const space = activeSpace.value;
  // What was revealed or typed goes with the rest when the vault locks.
  if (space && !space.private && vault.value.state === "unlocked") {
    return <VaultDrawer key={space.id} space={space.id} />;
  }
  return (
    <Drawer label={label}>
      <Gate>{null}</Gate>
    </Drawer>
  );
}

function VaultDrawer({ space }: { space: string }) {
  const text = useSignal("");
  const only = useSignal("all");
  const limit = useSignal(firstLimit);
  const form = useSignal<VNode>();
  const deleted = useSignal<string>();
  const { copy, news, tell, forget } = useCopy();
  const answer = useAnswer(() => {
    void vault.value.edits;
    const query = { text: text.value.trim(), weak: only.value === "weak", reused: only.value === "reused" };
    const search = { ...query, space, limit: limit.value };
    return () => answering(search.text, call("vault.list", search));
  });

  const show = (next?: VNode) => () => {
    form.value = next;
  };
  const view = (id: string) =>
    show(
      <LoginView
        key={id}
        space={space}
        id={id}
        edit={edit(id)}
        remove={() => remove(id)}
        moved={moved}
        done={show()}
      />,
    );
  const edit = (id?: string) => () =>
    show(<LoginForm key="form" space={space} id={id} done={(saved) => (saved ? view(saved) : show())()} />)();

  async function remove(id: string) {
    form.value = undefined;
    const name = resultOf(answer.value)?.found.logins.find((login) => login.id === id)?.origin ?? "";
    if (!(await run("login.delete", { space, id }))) return;
    forget();
    deleted.value = siteName(name);
  }

  function moved(to: string) {
    form.value = undefined;
    tell(`Moved to ${to}.`, movedSeconds);
  }

  async function undo() {
    if (deleted.value !== undefined && (await run("login.restore", { space }))) deleted.value = undefined;
  }

  function rowOf(login: Login): Row {
    const { id } = login;
    const copyPassword = () => copy("Password", call("login.copy", { space, id, part: "password" }));
    return {
      icon: KeyRound,
      title: siteName(login.origin),
      detail: accountName(login),
      note: marksOf(login),
      open: view(id),
      actions: [
        { label: "Copy password", icon: Copy, chord: "Ctrl+C", run: copyPassword },
        { label: "Edit", icon: Pencil, chord: "F2", run: edit(id) },
        { label: "Delete", icon: Trash2, chord: "Delete", run: () => remove(id) },
      ],
    };
  }

  const rows = useComputed(() => resultOf(answer.value)?.found.logins.map(rowOf));
  const { asked, found } = resultOf(answer.value) ?? {};
  const importLogins = show(<ImportLogins space={space} done={show()} />);
  const tools = (
    <>
      <IconButton icon={Plus} label="Add a login" onClick={edit()} />
      <IconButton
        icon={WandSparkles}
        label="Generate a password"
        onClick={show(<GeneratorForm done={show()} />)}
      />
      <IconButton icon={Import} label="Import passwords" onClick={importLogins} />
      <IconButton
        icon={Settings2}
        label="Vault options"
        onClick={show(<VaultOptions space={space} done={show()} />)}
      />
      <IconButton
        icon={Lock}
        label="Lock the vault"
        keysOf="vault.lock"
        onClick={() => run("vault.lock", {})}
      />
    </>
  );
  const empty = found?.total
    ? { icon: KeyRound, text: "No login matches." }
    : {
        icon: KeyRound,
        text: "Alcove offers to save a password after you sign in. Those of this Space will be here.",
        offer: <Button onClick={importLogins}>Import passwords</Button>,
      };

  function onKeyDown(event: KeyboardEvent) {
    if (!event.ctrlKey || event.code !== "KeyZ" || form.value || deleted.value === undefined) return;
    event.preventDefault();
    void undo();
  }

  return (
    <Drawer label={label} tools={tools} form={form.value} leaveForm={show()} onKeyDown={onKeyDown}>
      <Finder
        label="Search logins"
        text={text}
        limit={limit}
        rows={rows.value}
        place={`${only.value} ${asked}`}
        stale={asked !== text.value.trim()}
        empty={empty}
      >
        {found && (found.weak + found.reused > 0 || only.value !== "all") && (
          <div class="finder-bar">
            <Choices
              label="Logins to show"
              options={[
                ["all", `All ${found.total}`],
                ["weak", `Weak ${found.weak}`],
                ["reused", `Reused ${found.reused}`],
              ]}
              value={only.value}
              choose={(chosen) => {
                only.value = chosen;
              }}
            />
          </div>
        )}
        <Failure problem={answer.value?.problem ?? found?.damage} />
      </Finder>
      <div class="finder-bar last" role="status" hidden={!news && deleted.value === undefined}>
        <p class="clipped">{news ?? `Deleted ${deleted.value}.`}</p>
        {deleted.value !== undefined && (
          <Button title="Undo (Ctrl+Z)" onClick={undo}>
            {news ? "Undo delete" : "Undo"}
          </Button>
        )}
      </div>
    </Drawer>
  );
}
