import "./Failure.css";
import type { Problem } from "../api.gen";
import { sentence } from "./sentence";

/** A command's failure, shown beside the field that caused it. */
export function Failure({ problem }: { problem?: Problem }) {
  if (!problem) return null;
  return (
    <div class="failure" role="alert">
      <p class={sentence(problem.message)}>{problem.message}</p>
      {problem.hint && <p class={`failure-hint ${sentence(problem.hint)}`}>{problem.hint}</p>}
    </div>
  );
}
