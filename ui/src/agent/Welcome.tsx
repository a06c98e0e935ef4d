import "./Welcome.css";
import { Sparkles } from "lucide-preact";
import { activeSpace } from "../link/state";
import { focusComposer } from "./Composer";
import { setDraft } from "./draft";

const examples = ["Summarise this page", "Compare what my open tabs say", "Find this site’s contact details"];

export function Welcome() {
  return (
    <div class="agent-body agent-welcome">
      <Sparkles />
      <h3>What shall I do?</h3>
      <p>
        The agent reads and acts on pages in <bdi>{activeSpace.value?.name}</bdi>, through your Codex login.
      </p>
      {examples.map((text) => (
        <button
          key={text}
          type="button"
          onClick={() => {
            setDraft({ text });
            focusComposer();
          }}
        >
          {text}
        </button>
      ))}
    </div>
  );
}
