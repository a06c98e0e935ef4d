import { confirmFirst } from "../controls/Confirm";
import { run } from "../link/run";
import { call } from "../link/socket";

const mostNamed = 3;
const longestName = 40;

function sentence(names: string[], one: string, many: string): string {
  if (names.length === 0) return "";
  const shown = names
    .slice(0, mostNamed)
    .map((name) => [...name])
    .map(
      (letters) => `“${letters.slice(0, longestName).join("")}${letters.length > longestName ? "…" : ""}”`,
    );
  if (names.length > mostNamed) shown.push(`${names.length - mostNamed} more`);
  return `${new Intl.ListFormat("en-GB").format(shown)} ${names.length === 1 ? one : many}.`;
}

/** Asks whether a command may throw away unsaved work or running downloads. */
export async function askAboutLoss() {
  const outcome = await call("loss.show", {});
  if (outcome.problem || !outcome.result.action) return;
  const loss = outcome.result;
  confirmFirst({
    action: loss.action,
    title: `${loss.action} anyway?`,
    consequence: [
      sentence(loss.unsaved, "may have changes that are not saved", "may have changes that are not saved"),
      sentence(loss.downloads, "has not finished downloading", "have not finished downloading"),
    ].join(" "),
    confirmed: () => run("loss.accept", {}),
  });
}
