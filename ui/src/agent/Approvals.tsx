import "./Approvals.css";
import { ShieldAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Approval, ApprovalPart } from "../api.gen";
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
  const { id, title, space, target, details, yes, cause, parts, lasts } = approval;
  const [skipped, setSkipped] = useState(
    parts?.flatMap((part, index) => (part.doubtful ? [index] : [])) ?? [],
  );
  const allow = (label: string, reach?: string) => (
    <Button
      aria-label={label}
      tone={reach ? "plain" : "primary"}
      disabled={!armed || skipped.length === parts?.length}
      onClick={() => run("approval.answer", { id, allow: true, reach, skipped })}
    >
      {label}
    </Button>
  );
  return (
    <section class="approval" aria-label="Approval" data-approval={id}>
      <div class="approval-head">
        <ShieldAlert />
        <h3>{title}</h3>
        <span class="approval-space clipped">{space}</span>
      </div>
      {cause && (
        <p class="approval-cause">
          After: <bdi>{cause}</bdi>
        </p>
      )}
      {(target || details.length > 0) && (
        <div class="approval-facts">
          {parts?.map((part, index) => (
            <label key={index} class="approval-part">
              <input
                type="checkbox"
                aria-label={part.target}
                checked={!skipped.includes(index)}
                onChange={({ currentTarget: { checked } }) =>
                  setSkipped(checked ? skipped.filter((other) => other !== index) : [...skipped, index])
                }
              />
              <div>
                <Facts {...part} />
              </div>
            </label>
          )) ?? <Facts target={target} details={details} />}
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
        {allow(yes)}
      </div>
      {lasts && (
        <fieldset class="approval-answers lasting">
          <legend>Or for the rest of this task</legend>
          {allow("Allow this address", "address")}
          {allow("Allow this site", "site")}
        </fieldset>
      )}
    </section>
  );
}

function Facts({ target, details, doubtful }: ApprovalPart) {
  return (
    <>
      <p class="approval-target">{target}</p>
      {doubtful && <p class="approval-doubt">This one goes to another site.</p>}
      <div class="approval-details">
        {details?.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
    </>
  );
}
