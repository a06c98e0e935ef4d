import "./SiteDrawer.css";
import { useSignal } from "@preact/signals";
import { Globe, Lock, TriangleAlert } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Permission, Problem, Site } from "../api.gen";
import { Button } from "../controls/Button";
import { Drawer } from "../controls/Drawer";
import { Failure } from "../controls/Failure";
import { lazily } from "../controls/lazily";
import { openPopover } from "../controls/popover";
import { Spinner } from "../controls/Spinner";
import { isInsecure, splitAddress } from "../dock/addressText";
import { DeleteForm } from "../library/DeleteForm";
import { call, type Outcome } from "../link/socket";
import { activeSpace, activeTab } from "../link/state";
import { finish } from "../window/focus";

const day = lazily(() => new Intl.DateTimeFormat(undefined, { dateStyle: "medium" }));
const settings = { ask: "Ask", allow: "Allow", block: "Block" };
/** The permissions that a site need not be secure for. */
const forAnySite: Record<string, string> = {
  "pop-ups": "Pop-ups",
  "automatic-downloads": "Automatic downloads",
};

/** The active tab's origin, or "" if it shows no site. */
export function activeOrigin(): string {
  const url = activeTab.value?.url ?? "";
  return /^https?:/.test(url) ? (URL.parse(url)?.origin ?? "") : "";
}

export function openSiteDrawer() {
  if (activeOrigin()) openPopover(<EachSite />);
  else finish();
}

function EachSite() {
  const [space, origin] = [activeSpace.value?.id ?? "", activeOrigin()];
  useLayoutEffect(() => {
    if (!origin) finish();
  }, [origin]);
  return origin ? <SiteDrawer key={space + origin} space={space} origin={origin} /> : null;
}

function SiteDrawer({ space, origin }: { space: string; origin: string }) {
  const site = useSignal<Site>();
  const problem = useSignal<Problem>();
  const form = useSignal<VNode>();
  // Each change waits for the one before, and only the last one's answer is shown.
  const line = useSignal<Promise<unknown>>(Promise.resolve());
  const { host } = splitAddress(origin);

  function send(command: () => Promise<Outcome<Site>>): Promise<Outcome<Site>> {
    const answered: Promise<Outcome<Site>> = line.peek().then(async () => {
      const outcome = await command();
      problem.value = outcome.problem;
      if (!outcome.problem && line.peek() === answered) site.value = outcome.result;
      return outcome;
    });
    line.value = answered;
    return answered;
  }
  useLayoutEffect(() => void send(() => call("site.show", { space, origin })), []);

  function permit(changed: Permission) {
    if (!site.value) return;
    site.value = {
      ...site.value,
      permissions: site.value.permissions.map((each) => (each.name === changed.name ? changed : each)),
    };
    void send(() => call("site.permit", { space, origin, ...changed }));
  }

  function leaveForm() {
    form.value = undefined;
  }

  function confirm(command: "site.clear" | "site.forget", what: string) {
    const question = `Delete the ${what} of ${host} in ${activeSpace.value?.name}? You will be signed out of it.`;
    form.value = (
      <DeleteForm
        question={question}
        send={() => send(() => call(command, { space, origin }))}
        done={leaveForm}
      />
    );
  }

  return (
    <Drawer label="Site" form={form.value} leaveForm={leaveForm}>
      <div class="site">
        <h3 class="site-host">{host}</h3>
        <Failure problem={problem.value} />
        {site.value ? (
          <Holdings site={site.value} permit={permit} />
        ) : (
          !problem.value && <Spinner label="Looking" />
        )}
      </div>
      <div class="site-actions">
        <Button onClick={() => confirm("site.clear", "cookies and storage")}>Clear data</Button>
        <Button onClick={() => confirm("site.forget", "cookies, storage, history and permissions")}>
          Forget this site
        </Button>
      </div>
    </Drawer>
  );
}

function Holdings({ site, permit }: { site: Site; permit: (changed: Permission) => void }) {
  const { cookies, storage, permissions } = site;
  return (
    <>
      <Connection site={site} />
      <h3>Permissions</h3>
      {permissions.length === 0 && (
        <p class="dialog-text">What you allow here lasts until this Private Space closes.</p>
      )}
      {isInsecure(site.origin) && permissions.length > 0 && (
        <p class="dialog-text">A site that is not secure can have only the last two.</p>
      )}
      {permissions.map(({ name, setting }) => (
        <div key={name} class="site-permission" role="radiogroup" aria-label={forAnySite[name] ?? name}>
          <span class="sentence">{forAnySite[name] ?? name}</span>
          {Object.entries(settings)
            .filter(([value]) => value !== "ask" || name !== "pop-ups")
            .map(([value, label]) => (
              <label key={value}>
                <input
                  type="radio"
                  name={name}
                  disabled={isInsecure(site.origin) && !forAnySite[name]}
                  checked={value === setting}
                  onChange={() => permit({ name, setting: value })}
                />
                {label}
              </label>
            ))}
        </div>
      ))}
      <h3>Storage</h3>
      <p class="dialog-text">{size(storage)}</p>
      <h3>Cookies</h3>
      {cookies.length === 0 && <p class="dialog-text">No cookies</p>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <ul class="site-cookies" aria-label="Cookies" tabIndex={0} hidden={cookies.length === 0}>
        {cookies.map(({ name, domain, expires }, at) => (
          <li key={at}>
            <span class="clipped">{name || "(no name)"}</span>
            <small class="clipped">{domain}</small>
            <small>{expires ? day().format(new Date(expires)) : "Session"}</small>
          </li>
        ))}
      </ul>
    </>
  );
}

function Connection({ site: { origin, connection: tls } }: { site: Site }) {
  const warning = isInsecure(origin) || (tls !== null && !tls.secure);
  const Icon = warning ? TriangleAlert : tls ? Lock : Globe;
  return (
    <div class="site-connection" data-warning={warning}>
      <Icon />
      <p>
        {verdict(origin, tls)}
        {tls && (
          <small>
            {tls.protocol && `${tls.protocol}. `}Certificate for {tls.subject || "no name"} from{" "}
            {tls.issuer || "no known issuer"}, until {day().format(new Date(tls.expires))}.
          </small>
        )}
      </p>
    </div>
  );
}

function verdict(origin: string, tls: Site["connection"]): string {
  if (isInsecure(origin)) return "Not secure: others on the network can read and change this page.";
  if (origin.startsWith("http:")) return "This site is on this computer.";
  if (!tls) return "There is no connection to describe.";
  if (tls.secure) return "The connection is secure.";
  return tls.fault
    ? `Not secure: its certificate is not trusted (${tls.fault}).`
    : "Parts of this page are not secure.";
}

function size(bytes: number): string {
  if (bytes === 0) return "Nothing stored";
  const power = Math.min(3, Math.floor(Math.log10(bytes) / 3));
  return `${(bytes / 1000 ** power).toLocaleString(undefined, { maximumFractionDigits: 1 })} ${["bytes", "kB", "MB", "GB"][power]}`;
}
