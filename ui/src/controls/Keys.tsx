import "./Keys.css";

const glyphs: Record<string, string> = { Left: "←", Right: "→", Up: "↑", Down: "↓", Escape: "Esc" };

/** Draws a chord such as Ctrl+Shift+T as key caps. */
export function Keys({ chord }: { chord?: string }) {
  if (!chord) return null;
  return (
    <span class="keys">
      {chord.split(/\+(?=.)/).map((key) => (
        <kbd key={key}>{glyphs[key] ?? key}</kbd>
      ))}
    </span>
  );
}
