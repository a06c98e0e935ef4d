import { useSignal } from "@preact/signals";
import { Copy, ExternalLink, Eye, EyeOff, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { LoginPart, LoginRef, Problem, VaultCode } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { go } from "../dock/sources/destination";
import { run, showFailure } from "../link/run";
import { call } from "../link/socket";
import { spaces, vault } from "../link/state";
import { resultOf, useAnswer } from "../link/useAnswer";
import { finish } from "../window/focus";
import { focusFirst } from "./focusFirst";
import { accountName, siteName } from "./names";
import { useCopy } from "./useCopy";

const revealedMs = 30_000;

interface Props {
  space: string;
  id: string;
  edit: () => void;
  remove: () => void;
  moved: (to: string) => void;
  done: () => void;
}

const day = (time: string) => new Date(time).toLocaleDateString(undefined, { dateStyle: "medium" });

export function LoginView({ space, id, edit, remove, moved, done }: Props) {
  const { copy, news } = useCopy();
  const answer = useAnswer(() => {
    void vault.value.edits;
    return () => call("login.show", { space, id });
  });
  const login = resultOf(answer.value);
  useLayoutEffect(focusFirst, [!login]);
  if (!login) return <Failure problem={answer.value?.problem} />;

  const copying = (what: string, part: string, index?: number) => (
    <IconButton
      icon={Copy}
      label={`Copy ${what.toLowerCase()}`}
      data-first={part === "password" || undefined}
      onClick={() => copy(what, call("login.copy", { space, id, part, index }))}
    />
  );
  const others = spaces.value.filter((other) => !other.private && other.id !== space);
  return (
    <form class="library-form login" aria-label="Login" onSubmit={(event) => event.preventDefault()}>
      <div class="login-part">
        <div>
          <h3>{siteName(login.origin)}</h3>
          {login.name && <small class="clipped">{login.name}</small>}
        </div>
        <IconButton
          icon={ExternalLink}
          label="Open the site"
          onClick={() => finish(() => go(login.origin, true))}
        />
      </div>
      <Part label="Username" value={accountName(login)}>
        {login.username && copying("Username", "username")}
      </Part>
      {login.hasPassword ? (
        <Hidden
          label={login.changed ? `Password, since ${day(login.changed)}` : "Password"}
          what="password"
          part={{ space, id, part: "password" }}
        >
          {copying("Password", "password")}
        </Hidden>
      ) : (
        <Part label="Password" value="No password" />
      )}
      {login.weak && <Warning>This password would be easy to guess.</Warning>}
      {login.reused && <Warning>Another account of yours has the same password.</Warning>}
      {login.hasCode && <Code login={{ space, id }}>{copying("Code", "code")}</Code>}
      {login.note && <Part label="Note" value={login.note} />}
      {login.earlier.map(({ until }, index) => (
        <Hidden
          key={`${vault.value.edits} ${index}`}
          label={until ? `Earlier password, until ${day(until)}` : "Earlier password"}
          what="earlier password"
          part={{ space, id, part: "earlier", index }}
        >
          {copying("Earlier password", "earlier", index)}
        </Hidden>
      ))}
      {others.length > 0 && (
        <div class="login-move">
          <small>Move to</small>
          {others.map(({ id: to, name }) => (
            <Button
              key={to}
              aria-label={`Move to ${name}`}
              onClick={async () => (await run("login.move", { space, id, to })) && moved(name)}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
      <div class="dialog-actions">
        <button type="button" class="library-remove" onClick={remove}>
          Delete
        </button>
        <Button onClick={edit}>Edit</Button>
        <Button data-first onClick={done}>
          Back
        </Button>
      </div>
      <small role="status">{news}</small>
    </form>
  );
}

interface PartProps {
  label: string;
  value: ComponentChildren;
  children?: ComponentChildren;
}

function Part({ label, value, children }: PartProps) {
  return (
    <div class="login-part">
      <div>
        <small>{label}</small>
        <p dir="auto">{value}</p>
      </div>
      {children}
    </div>
  );
}

function Warning({ children }: { children: string }) {
  return (
    <p class="vault-warning">
      <TriangleAlert /> {children}
    </p>
  );
}

interface HiddenProps {
  label: string;
  what: string;
  part: LoginPart;
  children: ComponentChildren;
}

/** The chrome is given a password only while it shows it. */
function Hidden({ label, what, part, children }: HiddenProps) {
  const shown = useSignal<string>();
  const hidden = shown.value === undefined;
  useEffect(() => {
    const timer = hidden ? undefined : setTimeout(toggle, revealedMs);
    return () => clearTimeout(timer);
  }, [hidden]);

  async function toggle() {
    const outcome = shown.value === undefined ? await call("login.reveal", part) : undefined;
    if (outcome?.problem) showFailure(outcome.problem);
    shown.value = resultOf(outcome)?.text;
  }
  return (
    <Part label={label} value={hidden ? "••••••••••" : <code class="secret">{shown.value}</code>}>
      <IconButton
        icon={hidden ? Eye : EyeOff}
        label={`${hidden ? "Reveal" : "Hide"} ${what}`}
        onClick={toggle}
      />
      {children}
    </Part>
  );
}

function Code({ login, children }: { login: LoginRef; children: ComponentChildren }) {
  const code = useSignal<VaultCode>();
  const problem = useSignal<Problem>();
  useEffect(() => {
    const ask = async () => {
      const outcome = await call("login.code", login);
      [code.value, problem.value] = [resultOf(outcome), outcome.problem];
    };
    const timer = setInterval(ask, 1000);
    void ask();
    return () => clearInterval(timer);
  }, [login.id]);
  if (problem.value) return <Failure problem={problem.value} />;
  return (
    <Part
      label={code.value ? `One-time code, for ${code.value.seconds} s` : "One-time code"}
      value={<code>{code.value?.digits ?? "…"}</code>}
    >
      {children}
    </Part>
  );
}
