// Catches Alcove's shortcuts where Go cannot see keys: in windows that stand side by side.

/** Go declares this before the script. */
declare const shortcuts: { taken: string[]; polite: string[] };

const onMac = navigator.platform.startsWith("Mac");

function nameOf({ key, code }: KeyboardEvent): string {
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  if (key === " ") return "Space";
  if (/^[!-~]$/.test(key)) return key.toUpperCase();
  // A layout without Latin letters has its shortcuts where a US keyboard does.
  if (/^Key[A-Z]$/.test(code)) return code.slice(-1);
  return key.replace(/^(Arrow|Browser)/, "");
}

/** As Go spells it. On a Mac, Command stands for Ctrl, except with Tab. */
function chordOf(event: KeyboardEvent): string {
  const { ctrlKey, metaKey, altKey, shiftKey, key } = event;
  const [ctrl, other] = onMac && key !== "Tab" ? [metaKey, ctrlKey] : [ctrlKey, metaKey];
  return [ctrl && "Ctrl", altKey && "Alt", shiftKey && "Shift", other && "Super", nameOf(event)]
    .filter(Boolean)
    .join("+");
}

export function catchShortcuts(run: (chord: string, event: KeyboardEvent) => void): void {
  addEventListener(
    "keydown",
    (event) => {
      // Windows reports AltGr as Ctrl+Alt, and that types a letter.
      if (!event.isTrusted || event.isComposing || (!onMac && event.getModifierState("AltGraph"))) return;
      const chord = chordOf(event);
      const take = (seen: Event) => {
        if (seen !== event || event.defaultPrevented) return;
        event.preventDefault();
        event.stopImmediatePropagation();
        run(chord, event);
      };
      if (shortcuts.taken.includes(chord)) take(event);
      // Added now, it comes after the page's own listeners.
      else if (shortcuts.polite.includes(chord)) addEventListener("keydown", take, { once: true });
    },
    { capture: true },
  );
}
