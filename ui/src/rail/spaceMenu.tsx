import { Pencil, Trash2, X } from "lucide-preact";
import type { Space } from "../api.gen";
import type { MenuItem } from "../controls/Menu";
import { confirmRemoval, removal } from "./removeSpace";
import { openSpaceForm } from "./SpaceForm";

export function spaceMenu(space: Space): MenuItem[][] {
  return [
    [{ label: "Edit Space", icon: <Pencil />, choose: () => openSpaceForm(space) }],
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
