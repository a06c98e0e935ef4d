import { run } from "../../link/run";
import { spaces } from "../../link/state";
import { SpaceMark } from "../../rail/SpaceMark";
import { ranked, wordScore } from "../match";
import type { Source } from "../suggestion";

const limit = 3;

export const otherSpaces: Source = ({ text, untouched, commandsOnly }) => {
  if (commandsOnly || untouched || !text) return [];
  return ranked(spaces.value, (space) => (space.active ? 0 : wordScore(text, space.name)))
    .slice(0, limit)
    .map((space) => ({
      id: `space-${space.id}`,
      icon: <SpaceMark space={space} />,
      title: space.name,
      verb: "Switch to Space",
      choose: () => run("space.activate", { space: space.id }),
    }));
};
