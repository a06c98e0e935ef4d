// AG Grid, which draws only the rows in view.
import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { add, addSaveButton } from "../page";

ModuleRegistry.registerModules([AllCommunityModule]);

const box = add("div");
box.style.height = "500px";
const grid = createGrid(box, {
  rowData: Array.from({ length: 5000 }, (_, n) => ({ part: `Part ${n + 1}`, stock: 10_001 + n })),
  columnDefs: [
    { field: "part", filter: true, floatingFilter: true },
    { field: "stock", editable: true },
  ],
  rowSelection: { mode: "multiRow" },
});

addSaveButton(() => ({ selected: grid.getSelectedRows() }));
