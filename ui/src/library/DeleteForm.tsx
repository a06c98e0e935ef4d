import "./forms.css";
import { Button } from "../controls/Button";
import { Failure } from "../controls/Failure";
import type { Outcome } from "../link/socket";
import { useSubmit } from "./useSubmit";

interface Props {
  question: string;
  send: () => Promise<Outcome<unknown>>;
  done: () => void;
}

/** Asks, inside a drawer, before much is deleted. Enter alone cancels. */
export function DeleteForm({ question, send, done }: Props) {
  const { form, problem, submit } = useSubmit(done);
  return (
    <form ref={form} class="library-form" onSubmit={() => submit(send)}>
      <p id="delete-question" class="dialog-text">
        {question} This cannot be undone.
      </p>
      <Failure problem={problem.value} />
      <div class="dialog-actions">
        <Button data-first aria-describedby="delete-question" onClick={done}>
          Cancel
        </Button>
        <Button type="submit" tone="danger">
          Delete
        </Button>
      </div>
    </form>
  );
}
