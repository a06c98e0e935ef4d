import "./MemoryHits.css";
import type { ReadonlySignal } from "@preact/signals";
import { ExternalLink } from "lucide-preact";
import type { Hit } from "../api.gen";
import { Failure } from "../controls/Failure";
import { moment } from "../goals/words";
import { run, showFailure } from "../link/run";
import { call } from "../link/socket";
import { answering, resultOf, useAnswer } from "../link/useAnswer";
import { showGoal, showThread } from "./showing";

const voices: Record<string, string> = { person: "You wrote", agent: "The agent wrote", page: "A page said" };

/** The threads and Goal turns of the active Space that have some words. */
export function MemoryHits({ query }: { query: ReadonlySignal<string> }) {
  const answer = useAnswer(() => {
    const text = query.value;
    return (space) => answering(text, call("memory.search", { space, text }));
  });
  const result = resultOf(answer.value);
  if (!result) return <Failure problem={answer.value?.problem} />;
  if (result.found.length === 0) return <p class="threads-none">Nothing in this Space has those words.</p>;
  return (
    <ul class="threads hits" aria-label="Search results">
      {result.found.map((hit) => (
        <li key={hit.id}>
          <button type="button" data-thread={hit.thread} onClick={() => openSource(hit)}>
            <span class="clipped">{hit.title}</span>
            <span class="hit-snippet" dir="auto">
              {marked(hit.snippet, result.asked)}
            </span>
            <small>
              {[voices[hit.voice], hit.goal && "Goal", moment(hit.at)].filter(Boolean).join(" · ")}
            </small>
          </button>
          {hit.where && (
            <button
              type="button"
              class="hit-page"
              title="Open the page"
              onClick={() => run("tab.open", { url: hit.where ?? "" })}
            >
              <ExternalLink />
              <span class="clipped">{hit.where.replace(/^https?:\/\//, "")}</span>
            </button>
          )}
        </li>
      ))}
    </ul>
  );
}

/** A Goal's older turns are only in the archive, so they lead to the Goal. */
async function openSource({ thread, goal }: Hit) {
  const { problem } = await call("agent.open", { thread });
  if (!problem) showThread();
  else if (goal) showGoal(goal);
  else showFailure(problem);
}

function marked(text: string, query: string) {
  const words = query.match(/[\p{L}\p{M}\p{N}]+/gu)?.sort((a, b) => b.length - a.length);
  if (!words) return text;
  return text
    .split(new RegExp(`(${words.join("|")})`, "iu"))
    .map((part, index) => (index % 2 ? <mark key={index}>{part}</mark> : part));
}
