import "./Composer.css";
import { ArrowUp, Square } from "lucide-preact";
import { IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { run } from "../link/run";
import { activeSpace, model, scope, taskRunning, thread, view } from "../link/state";
import { draft, sendDraft, setDraft } from "./draft";
import { ModePicker } from "./ModePicker";
import { ScopeLine } from "./ScopeLine";
import { scopeShown, showThread } from "./showing";

export const isOrder = (line: string) => /^\s*\/(scope|allow|deny)\b/i.test(line);

export function focusComposer() {
  document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

export function Composer() {
  const { text, problem } = draft.value;

  function send() {
    showThread();
    scopeShown.value = text.trim().split(/\n+/).every(isOrder); // to show what they changed
    void sendDraft();
  }

  return (
    <div class="composer">
      <ScopeLine scope={scope.value} homeId={thread.value?.spaceId ?? activeSpace.value?.id} />
      <Failure problem={problem} />
      <MessageBox placeholder={placeholder()} text={text} edit={(text) => setDraft({ text })} send={send} />
      <div class="composer-foot">
        <ModePicker
          shown={taskRunning.value ? thread.value?.mode : view.value.mode}
          onPick={(mode) => {
            void run("agent.mode", { mode });
            focusComposer();
          }}
        />
        <span class="composer-model clipped" title="Model">
          {(taskRunning.value && thread.value?.model) || model.value}
        </span>
        {taskRunning.value && (
          <IconButton
            icon={Square}
            label="Stop"
            title="Stop (Esc)"
            class="composer-stop"
            onClick={() => run("thread.stop", {})}
          />
        )}
        <IconButton
          icon={ArrowUp}
          label="Send"
          class="composer-send"
          disabled={!text.trim()}
          onClick={send}
        />
      </div>
    </div>
  );
}

function placeholder(): string {
  if (taskRunning.value) return "Steer the task";
  return thread.value ? "Follow up" : "Ask a question or give a task";
}

interface BoxProps {
  placeholder: string;
  text: string;
  edit: (text: string) => void;
  send: () => void;
}

export function MessageBox({ placeholder, text, edit, send }: BoxProps) {
  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <textarea
      aria-label="Message"
      placeholder={placeholder}
      autocomplete="off"
      spellcheck={false}
      dir="auto"
      value={text}
      onInput={(event) => edit(event.currentTarget.value)}
      onKeyDown={sendOnEnter}
    />
  );
}
