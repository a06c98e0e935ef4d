import type { HarnessPlan } from "../api.gen";

export function PlanView({ plan: { changes, notes } }: { plan: HarnessPlan }) {
  return (
    <section class="harness-plan" aria-label="Plan">
      {changes.length === 0 && <p>Nothing to change.</p>}
      {changes.map(({ action, path, target, steps }) => {
        const line = `${action} ${path}${target ? ` → ${target}` : ""}`;
        return steps.length === 0 ? (
          <p key={path} class="harness-file">
            {line}
          </p>
        ) : (
          <details key={path}>
            <summary>{line}</summary>
            <pre>{steps.join("\n")}</pre>
          </details>
        );
      })}
      {notes.map((note) => (
        <small key={note}>{note}</small>
      ))}
    </section>
  );
}
