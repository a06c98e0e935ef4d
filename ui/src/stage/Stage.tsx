import "./Stage.css";
import type { ComponentChildren } from "preact";
import { Spinner } from "../controls/Spinner";
import { activeSpace, activeTab, stage } from "../link/state";
import { EmptySpace } from "./EmptySpace";
import { PageProblem } from "./PageProblem";
import { SplitView } from "./SplitView";

/** The page's window lies over this box. What is drawn here shows only when there is no page. */
export function Stage({ children }: { children: ComponentChildren }) {
  const { shows, problem, split } = stage.value;
  const space = activeSpace.value;
  if (split) {
    return (
      <main class="stage split" aria-label="Page" data-stage={shows}>
        <SplitView split={split} />
        {children}
      </main>
    );
  }
  return (
    <main class="stage" aria-label="Page" data-stage={shows}>
      {shows === "empty" && space && <EmptySpace space={space} />}
      {shows === "starting" && (
        <p class="stage-starting" role="status">
          <Spinner label="Starting" /> Opening {space?.name}
        </p>
      )}
      {shows === "problem" && problem && <PageProblem problem={problem} tab={activeTab.value} />}
      {children}
    </main>
  );
}
