// SortableJS twice: on the browser's drag and drop, and on its own, which follows the pointer.
import Sortable from "sortablejs";
import { add, addSaveButton } from "../page";

add(
  "style",
  "ul { display: inline-block; width: 200px; min-height: 150px; vertical-align: top } li { padding: 10px }",
);

function column(name: string, cards: string[], options: Sortable.Options): HTMLElement {
  const list = add("ul", cards.map((card) => `<li>${card}</li>`).join(""));
  list.ariaLabel = name;
  Sortable.create(list, { animation: 150, ...options });
  return list;
}

const columns = [
  column("To do", ["Paint", "Sand", "Prime"], { group: "work" }),
  column("Done", [], { group: "work" }),
  column("Shopping", ["Brush", "Tape", "Ladder"], { forceFallback: true }),
];

addSaveButton(() => columns.map((list) => [...list.children].map((card) => card.textContent)));
