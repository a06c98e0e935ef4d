import { useComputed, useSignal } from "@preact/signals";
import { Eraser, Globe, GlobeX, History, Import, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { Entry, Forget } from "../api.gen";
import { IconButton } from "../controls/Button";
import { Drawer } from "../controls/Drawer";
import { Failure } from "../controls/Failure";
import { openPopover } from "../controls/popover";
import { readableAddress, splitAddress, tabTitle } from "../dock/addressText";
import { go } from "../dock/sources/destination";
import { run } from "../link/run";
import { call } from "../link/socket";
import { activeSpace } from "../link/state";
import { answering, resultOf, useAnswer } from "../link/useAnswer";
import { finish } from "../window/focus";
import { ClearHistoryForm } from "./ClearHistoryForm";
import { DeleteForm } from "./DeleteForm";
import { clock, dayName, midnight } from "./days";
import { Finder, firstLimit } from "./Finder";
import type { Row } from "./FinderRow";
import { openImportForm } from "./ImportForm";

export function openHistoryDrawer() {
  openPopover(<EachSpace />);
}

function EachSpace() {
  const space = activeSpace.value?.id ?? "";
  return <HistoryDrawer key={space} space={space} />;
}

function HistoryDrawer({ space }: { space: string }) {
  const text = useSignal("");
  const limit = useSignal(firstLimit);
  const form = useSignal<VNode>();
  const answer = useAnswer(() => {
    const search = { space, text: text.value.trim(), limit: limit.value };
    return () => answering(search.text, call("history.search", search));
  });

  function leaveForm() {
    form.value = undefined;
  }

  function confirm(question: string, visits: Forget) {
    form.value = (
      <DeleteForm
        question={question}
        send={() => call("history.delete", { ...visits, space })}
        done={leaveForm}
      />
    );
  }

  function dayRow(day: Date): Row {
    const visits = { since: day.toISOString(), until: midnight(day, 1).toISOString() };
    const ask = () =>
      confirm(`Delete every visit of ${day.toLocaleDateString(undefined, { dateStyle: "full" })}?`, visits);
    return {
      title: dayName(day),
      actions: [{ label: "Delete this day", icon: Trash2, chord: "Delete", run: ask }],
    };
  }

  function pageRow(page: Entry): Row {
    const site = splitAddress(page.url).host.replace(/:\d+$/, "");
    const ask = () => confirm(`Delete every visit to ${site} and its subdomains?`, { site });
    return {
      icon: Globe,
      title: tabTitle(page),
      detail: readableAddress(page.url),
      note: clock().format(new Date(page.visited)),
      open: (newTab) => finish(() => go(page.url, newTab)),
      actions: [
        { label: "Delete this site", icon: GlobeX, chord: "Shift+Delete", run: ask },
        {
          label: "Delete this page",
          icon: Trash2,
          chord: "Delete",
          run: () => run("history.delete", { space, url: page.url }),
        },
      ],
    };
  }

  const rows = useComputed(() => {
    let lastDay = 0;
    return resultOf(answer.value)?.found.flatMap((page) => {
      const day = midnight(new Date(page.visited));
      if (+day === lastDay) return [pageRow(page)];
      lastDay = +day;
      return [dayRow(day), pageRow(page)];
    });
  });

  const asked = resultOf(answer.value)?.asked;
  const tools = (
    <>
      <IconButton icon={Import} label="Import" onClick={openImportForm} />
      <IconButton
        icon={Eraser}
        label="Clear history"
        keysOf="history.clear-form"
        onClick={() => {
          form.value = <ClearHistoryForm space={space} done={leaveForm} />;
        }}
      />
    </>
  );
  const none = activeSpace.value?.private
    ? "A Private Space keeps no history."
    : asked
      ? "No visited page matches."
      : "The pages that you visit in this Space will be here.";
  return (
    <Drawer label="History" tools={tools} form={form.value} leaveForm={leaveForm}>
      <Finder
        label="Search history"
        text={text}
        limit={limit}
        rows={rows.value}
        place={asked}
        stale={asked !== text.value.trim()}
        empty={{ icon: History, text: none }}
      >
        <Failure problem={answer.value?.problem} />
      </Finder>
    </Drawer>
  );
}
