// A React form of react-datepicker, react-select and react-dropzone.
import "react-datepicker/dist/react-datepicker.css";
import { useState } from "react";
import DatePicker from "react-datepicker";
import { createRoot } from "react-dom/client";
import { useDropzone } from "react-dropzone";
import Select from "react-select";
import AsyncSelect from "react-select/async";
import { add, countries, save } from "../page";

const optionsOf = (labels: string[]) => labels.map((label) => ({ label, value: label }));

async function hotelsLike(text: string) {
  await fetch(`/slow?${new URLSearchParams({ text })}`);
  return optionsOf(["Hotel Aurora", "Hotel Borealis"].filter((name) => name.includes(text)));
}

function Booking() {
  const [guest, setGuest] = useState("Nobody");
  const [arrival, setArrival] = useState<Date | null>(new Date(2031, 2, 1));
  const [departure, setDeparture] = useState<Date | null>(new Date(2031, 2, 2));
  const [country, setCountry] = useState<string>();
  const [hotel, setHotel] = useState<string>();
  const [extras, setExtras] = useState<string[]>([]);
  const [passport, setPassport] = useState<string>();
  const zone = useDropzone({ onDrop: ([file]) => void file?.text().then(setPassport) });
  const dates = [arrival?.toDateString(), departure?.toDateString()];

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        save({ guest, dates, country, hotel, extras, passport });
      }}
    >
      <label>
        Guest <input value={guest} onChange={(event) => setGuest(event.target.value)} />
      </label>
      <label htmlFor="arrival">Arrival</label>
      <DatePicker id="arrival" selected={arrival} onChange={setArrival} />
      <label htmlFor="departure">Departure</label>
      <DatePicker id="departure" selected={departure} onChange={setDeparture} />
      <label htmlFor="country">Country</label>
      <Select inputId="country" options={optionsOf(countries)} onChange={(o) => setCountry(o?.value)} />
      <label htmlFor="hotel">Hotel</label>
      <AsyncSelect inputId="hotel" loadOptions={hotelsLike} onChange={(o) => setHotel(o?.value)} />
      <label htmlFor="extras">Extras</label>
      <Select
        inputId="extras"
        isMulti
        isSearchable={false}
        options={optionsOf(["Breakfast", "Parking", "Sauna"])}
        onChange={(chosen) => setExtras(chosen.map((o) => o.value))}
      />
      <div {...zone.getRootProps({ style: { padding: 30, border: "1px dashed" } })}>
        <input {...zone.getInputProps()} />
        {passport ? "Passport received" : "Drop your passport here"}
      </div>
      <button type="submit">Save</button>
    </form>
  );
}

createRoot(add("main")).render(<Booking />);
