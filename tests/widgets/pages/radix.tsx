// A React menu, dialog, list, checkbox and slider of Radix, which draws them in portals.
import * as Checkbox from "@radix-ui/react-checkbox";
import * as Dialog from "@radix-ui/react-dialog";
import * as Menu from "@radix-ui/react-dropdown-menu";
import * as Select from "@radix-ui/react-select";
import * as Slider from "@radix-ui/react-slider";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { add, countries, save } from "../page";

const panel = { background: "white", border: "1px solid", padding: 8 };

function Sharing() {
  const [country, setCountry] = useState("");
  const [notify, setNotify] = useState(false);
  const [days, setDays] = useState([7]);
  return (
    <Dialog.Content style={{ ...panel, position: "fixed", inset: "20% 30%" }} aria-describedby={undefined}>
      <Dialog.Title>Share</Dialog.Title>
      <Select.Root value={country} onValueChange={setCountry}>
        <Select.Trigger aria-label="Country">
          <Select.Value placeholder="Choose" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={panel}>
            <Select.Viewport>
              {countries.slice(0, 80).map((name) => (
                <Select.Item key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Checkbox.Root id="notify" onCheckedChange={(on) => setNotify(on === true)} style={{ padding: 8 }} />
      <label htmlFor="notify">Notify people</label>
      <Slider.Root
        value={days}
        max={30}
        onValueChange={setDays}
        style={{ position: "relative", display: "flex", height: 20 }}
      >
        <Slider.Track style={{ flexGrow: 1, background: "silver" }} />
        <Slider.Thumb aria-label="Days" style={{ ...panel, display: "block" }} />
      </Slider.Root>
      <Dialog.Close onClick={() => save({ country, notify, days })}>Save</Dialog.Close>
    </Dialog.Content>
  );
}

function Report() {
  const [sharing, setSharing] = useState(false);
  return (
    <>
      <Menu.Root>
        <Menu.Trigger>Actions</Menu.Trigger>
        <Menu.Portal>
          <Menu.Content style={panel}>
            <Menu.Item>Rename</Menu.Item>
            <Menu.Sub>
              <Menu.SubTrigger>More</Menu.SubTrigger>
              <Menu.Portal>
                <Menu.SubContent style={panel}>
                  <Menu.Item>Export</Menu.Item>
                  <Menu.Item onSelect={() => setSharing(true)}>Share</Menu.Item>
                </Menu.SubContent>
              </Menu.Portal>
            </Menu.Sub>
          </Menu.Content>
        </Menu.Portal>
      </Menu.Root>
      <Dialog.Root open={sharing} onOpenChange={setSharing}>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: "fixed", inset: 0, background: "#0008" }} />
          <Sharing />
        </Dialog.Portal>
      </Dialog.Root>
    </>
  );
}

createRoot(add("main")).render(<Report />);
