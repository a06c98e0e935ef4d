// Cutting a text through a password would leave its start, which no mask recognises. So once the vault
// has filled one, a cut text brings what follows too, between two marks. Go masks, and then drops that.

const overhang = 300;
let wary = false;

export function beWary(): void {
  wary = true;
}

export function cut(text: string, size: number): string {
  const kept = text.slice(0, size);
  return wary && text.length > size ? `${kept}\ufdd0${text.slice(size, size + overhang)}\ufdd1` : kept;
}
