import { RotateCw, TriangleAlert } from "lucide-preact";
import type { Problem, Tab } from "../api.gen";
import { Button } from "../controls/Button";
import { sentence } from "../controls/sentence";
import { run } from "../link/run";

export function PageProblem({ problem, tab }: { problem: Problem; tab?: Tab }) {
  return (
    <div class="stage-message stage-problem" role="alert" aria-label="Page problem">
      <TriangleAlert />
      <h2 class={sentence(problem.message)}>{problem.message}</h2>
      {problem.hint && <p class={sentence(problem.hint)}>{problem.hint}</p>}
      {tab?.state === "crashed" && (
        <Button tone="primary" aria-label="Reload page" onClick={() => run("tab.reload", { tab: tab.id })}>
          <RotateCw /> Reload
        </Button>
      )}
    </div>
  );
}
