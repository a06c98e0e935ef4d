import { Archive, ExternalLink, Moon, Pencil, Route, Trash2, X } from "lucide-preact";
import type { Space } from "../api.gen";
import type { MenuItem } from "../controls/Menu";
import { run } from "../link/run";
import { confirmRemoval, removal } from "./removeSpace";
import { openSpaceForm } from "./SpaceForm";
import { openSpaceOptions } from "./SpaceOptions";

export function spaceMenu(space: Space): MenuItem[][] {
  return [
    [
      { label: "Edit Space", icon: <Pencil />, choose: () => openSpaceForm(space) },
      { label: "Hibernate Space", icon: <Moon />, choose: () => run("space.hibernate", { space: space.id }) },
      { label: "Rules, proxy and downloads", icon: <Route />, choose: () => openSpaceOptions(space) },
    ],
    space.private
      ? []
      : [
          { label: "Export", icon: <Archive />, choose: () => run("space.export", { space: space.id }) },
          {
            label: "Open in plain Chromium",
            icon: <ExternalLink />,
            choose: () => run("space.plain", { space: space.id }),
          },
        ],
    [
      {
        label: removal(space),
        icon: space.private ? <X /> : <Trash2 />,
        danger: true,
        choose: () => confirmRemoval(space),
      },
    ],
  ];
}
