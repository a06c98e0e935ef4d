import "./Stage.css";
import { RotateCw, TriangleAlert } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Problem } from "../api.gen";
import { Button } from "../controls/Button";
import { Spinner } from "../controls/Spinner";
import { run } from "../link/run";
import { activeSpace, activeTab, stage } from "../link/state";
import { EmptySpace } from "./EmptySpace";

/** The page's window lies over this box. What is drawn here shows only when there is no page. */
export function Stage({ children }: { children: ComponentChildren }) {
  const { shows, problem } = stage.value;
  const space = activeSpace.value;
  return (
    <main class="stage" aria-label="Page" data-stage={shows}>
      {shows === "empty" && space && <EmptySpace space={space} />}
      {shows === "starting" && (
        <p class="stage-starting" role="status">
          <Spinner label="Starting" /> Opening {space?.name}
        </p>
      )}
      {shows === "problem" && problem && <PageProblem problem={problem} />}
      {children}
    </main>
  );
}

function PageProblem({ problem }: { problem: Problem }) {
  return (
    <div class="stage-message stage-problem" role="alert" aria-label="Page problem">
      <TriangleAlert />
      <h2 class="sentence">{problem.message}</h2>
      {problem.hint && <p class="sentence">{problem.hint}</p>}
      {activeTab.value?.state === "crashed" && (
        <Button tone="primary" aria-label="Reload page" onClick={() => run("tab.reload", {})}>
          <RotateCw /> Reload
        </Button>
      )}
    </div>
  );
}
