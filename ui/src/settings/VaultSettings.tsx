import { settings } from "../link/state";
import { SettingChoices } from "./SettingChoices";
import { SettingText, set, setNumber } from "./SettingText";

export function VaultSettings() {
  const { lockAfterMinutes, clearClipboardSeconds, offerToSave } = settings.value;
  return (
    <section>
      <h3>Passwords</h3>
      <SettingChoices
        label="Offer to save passwords"
        options={[
          ["true", "Offer"],
          ["false", "Never"],
        ]}
        value={String(offerToSave)}
        save={(value) => set("vault", "offer_to_save", value === "true")}
      />
      <SettingText
        label="Lock the unused vault after"
        note="In minutes; 0 is never. It also locks with the screen."
        value={String(lockAfterMinutes)}
        save={(text) => setNumber("vault", "lock_after_minutes", text)}
      />
      <SettingText
        label="Clear a copied password after"
        note="In seconds."
        value={String(clearClipboardSeconds)}
        save={(text) => setNumber("vault", "clear_clipboard_seconds", text)}
      />
    </section>
  );
}
