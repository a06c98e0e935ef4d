import "./SplitView.css";
import { ArrowLeftRight, X } from "lucide-preact";
import type { Side, Split } from "../api.gen";
import { IconButton } from "../controls/Button";
import { Spinner } from "../controls/Spinner";
import { TabIcon } from "../deck/TabIcon";
import { tabTitle } from "../dock/addressText";
import { run } from "../link/run";
import { activeTabId, tabs } from "../link/state";
import { PageProblem } from "./PageProblem";

const keyStep = 5;

/** Go lays each page's window over its box. */
export function SplitView({ split: { sides, share } }: { split: Split }) {
  const [left, right] = sides;
  return (
    <>
      {left && <SplitSide side={left} name="Left page" share={share} />}
      <Divider share={share} />
      {right && <SplitSide side={right} name="Right page" />}
    </>
  );
}

function SplitSide({ side, name, share }: { side: Side; name: string; share?: number }) {
  const tab = tabs.value.find(({ id }) => id === side.tab);
  if (!tab) return null;
  const active = tab.id === activeTabId.value;
  const keepOther = async () =>
    (await run("tab.activate", { tab: tab.beside })) && run("split.close", { tab: tab.id });
  return (
    <section class="split-side" aria-label={name} style={{ "--share": share }}>
      <div class="split-head">
        <button
          type="button"
          class="tab-open"
          aria-current={active}
          onClick={() => run("tab.activate", { tab: tab.id })}
        >
          <TabIcon tab={tab} />
          <span class="clipped">{tabTitle(tab)}</span>
        </button>
        <IconButton icon={ArrowLeftRight} label="Swap sides" onClick={() => run("split.swap", {})} />
        <IconButton icon={X} label="Take out of the split view" onClick={keepOther} />
      </div>
      <div class={active ? "split-page active" : "split-page"} data-side={side.shows}>
        {side.shows === "starting" && (
          <p class="stage-starting" role="status">
            <Spinner label="Starting" /> Opening
          </p>
        )}
        {side.problem && <PageProblem problem={side.problem} tab={tab} />}
      </div>
    </section>
  );
}

function Divider({ share }: { share: number }) {
  const resize = (to: number) => to !== share && run("split.resize", { share: to });

  function onPointerMove({
    currentTarget,
    pointerId,
    clientX,
  }: PointerEvent & { currentTarget: HTMLElement }) {
    const stage = currentTarget.parentElement?.getBoundingClientRect();
    if (stage && currentTarget.hasPointerCapture(pointerId))
      void resize(Math.round((100 * (clientX - stage.left)) / stage.width));
  }

  function onKeyDown({ key }: KeyboardEvent) {
    if (key === "ArrowLeft") void resize(share - keyStep);
    if (key === "ArrowRight") void resize(share + keyStep);
  }

  return (
    // biome-ignore lint/a11y/useSemanticElements: an hr cannot be moved
    <div
      class="split-divider"
      role="separator"
      aria-label="Width of the left page"
      aria-orientation="vertical"
      aria-valuenow={share}
      tabIndex={0}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={onPointerMove}
      onDblClick={() => resize(50)}
      onKeyDown={onKeyDown}
    />
  );
}
