import "./Composer.css";
import { ArrowUp, Square } from "lucide-preact";
import { createRef } from "preact";
import { IconButton } from "../controls/Button";
import { Failure } from "../controls/Failure";
import { run } from "../link/run";
import { model, taskRunning, thread } from "../link/state";
import { draft, sendDraft, setDraft } from "./draft";
import { ModePicker } from "./ModePicker";

const box = createRef<HTMLTextAreaElement>();

export function focusComposer() {
  box.current?.focus();
}

export function Composer({ onSend }: { onSend: () => void }) {
  const { text, problem } = draft.value;

  function send() {
    void sendDraft();
    onSend();
  }

  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    send();
  }

  return (
    <div class="composer">
      <Failure problem={problem} />
      <textarea
        ref={box}
        aria-label="Message"
        placeholder={placeholder()}
        autocomplete="off"
        spellcheck={false}
        dir="auto"
        value={text}
        onInput={(event) => setDraft({ text: event.currentTarget.value })}
        onKeyDown={sendOnEnter}
      />
      <div class="composer-foot">
        <ModePicker onPick={focusComposer} />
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
