import { useSignal } from "@preact/signals";
import { Eye, EyeOff, WandSparkles } from "lucide-preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { LoginDetails, SaveLogin } from "../api.gen";
import { Button, IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { Field } from "../controls/Field";
import { useSubmit } from "../library/useSubmit";
import { call, type Outcome } from "../link/socket";
import { resultOf } from "../link/useAnswer";
import { activeOrigin } from "../site/SiteDrawer";
import { focusFirst } from "./focusFirst";
import { Generator } from "./Generator";

interface Props {
  space: string;
  /** Undefined adds a login. */
  id?: string;
  /** Is given the login that there now is, if any. */
  done: (id?: string) => void;
}

export function LoginForm({ space, id, done }: Props) {
  const answer = useSignal<Outcome<LoginDetails>>();
  useEffect(() => {
    if (!id) return;
    void call("login.show", { space, id }).then((outcome) => {
      answer.value = outcome;
    });
  }, [space, id]);
  const login = resultOf(answer.value);
  if (id && !login) return <Failure problem={answer.value?.problem} />;
  return <Fields space={space} login={login} done={done} />;
}

function Fields({ space, login, done }: Omit<Props, "id"> & { login?: LoginDetails }) {
  const origin = useSignal(login?.origin ?? activeOrigin() ?? "");
  const username = useSignal(login?.username ?? "");
  const name = useSignal(login?.name ?? "");
  const note = useSignal(login?.note ?? "");
  // The chrome does not have these two, so an empty field leaves them as they are.
  const password = useSignal("");
  const totp = useSignal("");
  const dropsCode = useSignal(false);
  const shows = useSignal(false);
  const generates = useSignal(false);
  const saved = useRef(login?.id);
  const { problem, sending } = useSubmit(() => done(saved.current));
  useLayoutEffect(focusFirst, []);

  async function save() {
    // A field cannot hold every character, so one that was not edited is not sent back.
    const edited = (now: string, before?: string) => (now === before ? undefined : now);
    const change: SaveLogin = {
      space,
      id: login?.id,
      origin: edited(origin.value, login?.origin),
      username: edited(username.value, login?.username),
      name: edited(name.value, login?.name),
      note: edited(note.value, login?.note),
      password: password.value || undefined,
      totp: totp.value.trim() || (dropsCode.value ? "" : undefined),
    };
    const outcome = await call("login.save", change);
    saved.current = resultOf(outcome)?.id ?? saved.current;
    return outcome;
  }

  return (
    <form class="library-form" {...sending(save)}>
      <h3>{login ? "Edit login" : "Add a login"}</h3>
      <Field label="Site" text={origin} placeholder="example.com" first />
      <Field label="Username" text={username} />
      <div class="vault-row">
        <Field
          label="Password"
          type={shows.value ? "text" : "password"}
          text={password}
          placeholder={login?.hasPassword ? "Unchanged" : undefined}
        />
        <IconButton
          icon={shows.value ? EyeOff : Eye}
          label={shows.value ? "Hide password" : "Show password"}
          onClick={() => {
            shows.value = !shows.value;
          }}
        />
        <IconButton
          icon={WandSparkles}
          label="Generate"
          aria-pressed={generates.value}
          onClick={() => {
            shows.value = true;
            generates.value = !generates.value;
          }}
        />
      </div>
      {generates.value && <Generator password={password} />}
      <div class="vault-row">
        <Field
          label="Key for one-time codes"
          type="password"
          text={totp}
          placeholder={
            login?.hasCode && !dropsCode.value ? "Unchanged" : "Optional: a key, or an otpauth:// address"
          }
        />
        {login?.hasCode && (
          <Button
            aria-label={dropsCode.value ? "Keep the key" : "Remove the key"}
            onClick={() => {
              dropsCode.value = !dropsCode.value;
            }}
          >
            {dropsCode.value ? "Keep" : "Remove"}
          </Button>
        )}
      </div>
      <Field label="Name" text={name} placeholder="Optional" />
      <label class="field">
        Note
        <textarea
          class="entry"
          rows={2}
          dir="auto"
          spellcheck={false}
          value={note.value}
          onInput={(event) => {
            note.value = event.currentTarget.value;
          }}
        />
      </label>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button onClick={() => done(login?.id)}>Cancel</Button>
        <Button type="submit" tone="primary">
          Save
        </Button>
      </div>
    </form>
  );
}
