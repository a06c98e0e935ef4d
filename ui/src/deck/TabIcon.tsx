import "./TabIcon.css";
import { AppWindow, Globe, TriangleAlert } from "lucide-preact";
import { useState } from "preact/hooks";
import type { Tab } from "../api.gen";
import { Spinner } from "../controls/Spinner";

export function TabIcon({ tab }: { tab: Tab }) {
  const [broken, setBroken] = useState<string>();
  if (tab.state === "crashed") return <TriangleAlert class="tab-icon crashed" />;
  if (tab.loading) return <Spinner label="Loading" />;
  if (tab.icon && tab.icon !== broken) {
    return <img class="tab-icon" src={tab.icon} alt="" loading="lazy" onError={() => setBroken(tab.icon)} />;
  }
  return tab.popup ? <AppWindow class="tab-icon" /> : <Globe class="tab-icon" />;
}
