import { useEffect, useState } from "preact/hooks";
import type { Item } from "../api.gen";
import { call } from "../link/socket";

const verdicts: Record<string, string> = {
  allowed: "Allowed by the policy",
  approved: "You approved it",
  refused: "Refused",
};

/** Where a step happened, what the gate made of it, and how the page looked afterwards. */
export function Evidence({ task, item }: { task: string; item: Item }) {
  const [picture, setPicture] = useState("");
  useEffect(() => {
    if (!item.thumbnail) return;
    void call("agent.thumbnail", { task, item: item.id }).then((outcome) => {
      if (!outcome.problem) setPicture(`data:image/jpeg;base64,${outcome.result.jpeg}`);
    });
  }, [task, item.id, item.thumbnail]);
  return (
    <>
      {item.where && <p class="evidence-where">{item.where}</p>}
      {item.verdict && <p data-verdict={item.verdict}>{verdicts[item.verdict]}</p>}
      {picture && <img src={picture} alt="The page after this step" />}
    </>
  );
}
