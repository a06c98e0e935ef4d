import "./Transcript.css";
import { CircleAlert, Info } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Item, Thread } from "../api.gen";
import { Spinner } from "../controls/Spinner";
import { sentence } from "../controls/sentence";
import { RepeatThis } from "../goals/RepeatThis";
import { Markdown } from "./Markdown";
import { ToolCall } from "./ToolCall";

const nearBottomPx = 32;

interface Props {
  thread: Pick<Thread, "id" | "items"> & Partial<Thread>;
  /** The person is keeping it from working. */
  held?: boolean;
}

export function Transcript({ thread, held }: Props) {
  const { id, items, state, error, hint } = thread;
  const scroller = useFollowing(items.findLast((item) => item.kind === "user")?.id);
  const last = items.at(-1);
  return (
    <div
      ref={scroller}
      class="agent-body"
      role="log"
      aria-label="Conversation"
      aria-busy={state === "running"}
    >
      <div class="transcript">
        {items.map((item) => (
          <div key={item.id} data-kind={item.kind} data-outcome={item.outcome}>
            <Entry task={id} item={item} />
          </div>
        ))}
        {state === "failed" && error && last?.kind !== "notice" && (
          <ThreadNotice text={error} detail={hint} failed />
        )}
        {state === "done" && !thread.goal && <RepeatThis thread={id} />}
        {state === "running" && !held && last?.outcome !== "pending" && (
          <p class="transcript-working">
            <Spinner label="Working" /> Working
          </p>
        )}
      </div>
    </div>
  );
}

function Entry({ task, item }: { task: string; item: Item }) {
  switch (item.kind) {
    case "user":
      return <p dir="auto">{item.text}</p>;
    case "assistant":
      return <Markdown text={item.text} />;
    case "tool":
      return <ToolCall task={task} item={item} />;
    default:
      return <ThreadNotice text={item.text} detail={item.detail} failed={item.outcome === "errored"} />;
  }
}

function ThreadNotice({ text, detail, failed }: { text: string; detail?: string; failed: boolean }) {
  return (
    <div class={failed ? "thread-notice failed" : "thread-notice"}>
      {failed ? <CircleAlert /> : <Info />}
      <div>
        <p class={sentence(text)}>{text}</p>
        {detail && <p class={`thread-notice-step ${sentence(detail)}`}>{detail}</p>}
      </div>
    </div>
  );
}

/** Keeps a scroller at its end as it grows, until the person scrolls up. Their next message resumes it. */
function useFollowing(latestPrompt?: string) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const scroller = ref.current;
    if (!scroller?.firstElementChild) return;
    let following = true;
    let lastTop = scroller.scrollTop;
    scroller.onscroll = () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      following =
        scrollHeight - scrollTop - clientHeight < nearBottomPx || (following && scrollTop >= lastTop);
      lastTop = scrollTop;
    };
    scroller.onclick = ({ target }) => {
      if ((target as Element).closest(".tool-call")) following = false; // to read a step's evidence
    };
    const growth = new ResizeObserver(() => following && scroller.scrollTo(0, scroller.scrollHeight));
    growth.observe(scroller);
    growth.observe(scroller.firstElementChild);
    return () => growth.disconnect();
  }, [latestPrompt]);
  return ref;
}
