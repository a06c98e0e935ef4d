// Plain fields that flatpickr and IMask have taken over.
import "flatpickr/dist/flatpickr.css";
import flatpickr from "flatpickr";
import IMask from "imask";
import { addField, addSaveButton } from "../page";

const due = flatpickr(addField("Due"), { defaultDate: "2031-03-01" });
const paid = flatpickr(addField("Paid"), { allowInput: true });
const phone = IMask(addField("Phone"), { mask: "(000) 000-0000", lazy: false });

addSaveButton(() => ({
  dates: [...due.selectedDates, ...paid.selectedDates].map((date) => date.toDateString()),
  phone: phone.unmaskedValue,
}));
