import "./Approvals.css";
import { ShieldAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Approval } from "../api.gen";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { approvals } from "../link/state";
import { Handoff } from "./Handoff";

const armingMs = 500;

export function Approvals() {
  // Whenever a card comes or goes the others move, and a click already on its way must not allow one.
  const cards = approvals.value.map(({ id }) => id).join();
  const [armedFor, setArmedFor] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setArmedFor(cards), armingMs);
    return () => {
      clearTimeout(timer);
      setArmedFor("");
    };
  }, [cards]);

  return (
    <div class="approvals" aria-live="assertive">
      {approvals.value.map((approval) => {
        const Kind = approval.tab ? Handoff : Card;
        return <Kind key={approval.id} approval={approval} armed={armedFor === cards} />;
      })}
    </div>
  );
}

function Card({ approval, armed }: { approval: Approval; armed: boolean }) {
  const { id, title, space, target, details, yes } = approval;
  return (
    <section class="approval" aria-label="Approval" data-approval={id}>
      <div class="approval-head">
        <ShieldAlert />
        <h3>{title}</h3>
        <span class="approval-space clipped">{space}</span>
      </div>
      {(target || details.length > 0) && (
        <div class="approval-facts">
          <p class="approval-target">{target}</p>
          {details.map((line, index) => (
            <p key={index}>{line}</p>
          ))}
        </div>
      )}
      <div class="approval-answers">
        <Button
          aria-label="Don't allow"
          data-refuse
          onClick={() => run("approval.answer", { id, allow: false })}
        >
          Don't allow
        </Button>
        <Button
          aria-label={yes}
          tone="primary"
          disabled={!armed}
          onClick={() => run("approval.answer", { id, allow: true })}
        >
          {yes}
        </Button>
      </div>
    </section>
  );
}
