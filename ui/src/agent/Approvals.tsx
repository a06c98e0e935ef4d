import "./Approvals.css";
import { ShieldAlert } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import type { Approval, ApprovalPart } from "../api.gen";
import { Button } from "../controls/Button";
import { run } from "../link/run";
import { activities, approvals } from "../link/state";
import { focusComposer } from "./Composer";
import { Handoff } from "./Handoff";
import { guestTitle } from "./OtherAgents";

const armingMs = 500;

/** A card names its agent, unless that is the one shown. */
export function Approvals({ shown }: { shown?: string }) {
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
        const card = { approval, armed: armedFor === cards };
        if (approval.tab) return <Handoff key={approval.id} {...card} />;
        const other = activities.value.find(({ id }) => id === approval.agent && id !== shown);
        return <Card key={approval.id} {...card} asker={other && (other.title || guestTitle)} />;
      })}
    </div>
  );
}

function Card({ approval, armed, asker }: { approval: Approval; armed: boolean; asker?: string }) {
  const { id, title, space, target, details, yes, cause, parts, lasts, goal, single, note } = approval;
  const [skipped, setSkipped] = useState(
    parts?.flatMap((part, index) => (part.doubtful || (single && index > 0) ? [index] : [])) ?? [],
  );
  function answer({ detail: clicks }: MouseEvent, allow: boolean, reach?: string) {
    void run("approval.answer", allow ? { id, allow, reach, skipped } : { id, allow });
    if (clicks === 0) focusComposer(); // or the next keys would go to the page
  }
  const allow = (label: string, reach?: string) => (
    <Button
      aria-label={label}
      tone={reach ? "plain" : "primary"}
      disabled={!armed || skipped.length === parts?.length}
      onClick={(event) => answer(event, true, reach)}
    >
      {label}
    </Button>
  );
  return (
    <section class="approval" aria-label="Approval" data-approval={id}>
      <div class="approval-head">
        <ShieldAlert />
        <h3>{title}</h3>
        {space && <span class="approval-space clipped">{space}</span>}
      </div>
      {note && <p class="approval-cause">{note}</p>}
      {asker && (
        <p class="approval-cause clipped">
          For: <bdi>{asker}</bdi>
        </p>
      )}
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
                type={single ? "radio" : "checkbox"}
                name={id}
                aria-label={part.target}
                checked={!skipped.includes(index)}
                onChange={({ currentTarget: { checked } }) => {
                  const others = single ? [...parts.keys()] : skipped;
                  setSkipped(checked ? others.filter((other) => other !== index) : [...skipped, index]);
                }}
              />
              <div>
                <Facts {...part} />
              </div>
            </label>
          )) ?? <Facts target={target} details={details} />}
        </div>
      )}
      <div class="approval-answers">
        <Button aria-label="Don't allow" data-refuse onClick={(event) => answer(event, false)}>
          Don't allow
        </Button>
        {allow(yes)}
      </div>
      {lasts && (
        <fieldset class="approval-answers lasting">
          <legend>Or for the rest of this {goal ? "Goal" : "task"}</legend>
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
