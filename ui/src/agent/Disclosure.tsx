import { Info } from "lucide-preact";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { disclosure } from "../link/state";
import { focusComposer } from "./Composer";

/** Says what goes to the model's provider, until the person has read it or sent a first message. */
export function Disclosure() {
  if (!disclosure.value) return null;
  return (
    <section class="disclosure thread-notice" aria-label="What the model gets">
      <Info />
      <div>
        <p>{disclosure.value}</p>
        <Button
          aria-label="Got it"
          onClick={() => {
            void run("agent.acknowledge", {});
            focusComposer();
          }}
        >
          Got it
        </Button>
      </div>
    </section>
  );
}
