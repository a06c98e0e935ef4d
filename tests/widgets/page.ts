// What every page of widgets shares.

/** Tells the test what the application holds, which is not always what its page shows. */
export function save(state: object): void {
  void fetch("/saw/state", { method: "POST", body: JSON.stringify(state) });
}

/** Adds an element to the page. */
export function add<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  html = "",
): HTMLElementTagNameMap[Tag] {
  const element = document.body.appendChild(document.createElement(tag));
  element.innerHTML = html;
  return element;
}

export function addSaveButton(state: () => object): void {
  add("button", "Save").addEventListener("click", () => save(state()));
}

export function addField(label: string): HTMLInputElement {
  return add("p")
    .appendChild(add("label", `${label} `))
    .appendChild(document.createElement("input"));
}

export const countries = [...Array(26 * 26).keys()]
  .map((n) => String.fromCharCode(65 + Math.floor(n / 26), 65 + (n % 26)))
  .flatMap((code) => new Intl.DisplayNames("en", { type: "region", fallback: "none" }).of(code) ?? [])
  .filter((name, i, all) => all.indexOf(name) === i)
  .sort();
