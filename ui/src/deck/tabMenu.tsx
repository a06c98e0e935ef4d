import { Copy, Moon, RotateCw, X } from "lucide-preact";
import type { Tab } from "../api.gen";
import type { MenuItem } from "../controls/Menu";
import { run } from "../link/run";
import { spaces } from "../link/state";
import { SpaceMark } from "../rail/SpaceMark";

export function tabMenu({ id: tab, spaceId, state }: Tab): MenuItem[][] {
  return [
    [
      { label: "Reload", icon: <RotateCw />, choose: () => run("tab.reload", { tab }) },
      { label: "Clone", icon: <Copy />, choose: () => run("tab.clone", { tab }) },
      {
        label: "Hibernate",
        icon: <Moon />,
        disabled: state === "hibernated",
        choose: () => run("tab.hibernate", { tab }),
      },
    ],
    spaces.value
      .filter((space) => space.id !== spaceId)
      .map((space) => ({
        label: `Move to ${space.name}`,
        icon: <SpaceMark space={space} />,
        choose: () => run("tab.move", { tab, space: space.id }),
      })),
    [{ label: "Close tab", icon: <X />, choose: () => run("tab.close", { tab }) }],
  ];
}
