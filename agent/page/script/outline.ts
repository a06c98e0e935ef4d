// The page as a list of roles, names and values. Go turns it into text.

import { contains, parentOf, queryAll, rootOf } from "../../../assets/sight/census";
import { boxShows, type Scene, sceneOf } from "../../../assets/sight/sight";
import { type Asks, asksFor } from "./asks";
import { awaitsPointer, isMenu, loadsOnScrolling } from "./cues";
import { cut } from "./cut";
import { handleFor } from "./handles";
import { standsOut } from "./legibility";
import { nameOf } from "./names";
import { behaviourOf, fields, inferred, markedRole, pressable, words } from "./roles";
import { contentsOf, hasValue, longestValue, statesOf } from "./states";
import { eachPart, type Part, shownAs, textOf, tidy } from "./tree";

export interface Line {
  depth: number;
  role: string;
  name: string;
  handle?: string;
  states?: string[];
  value?: string;
  asks?: Asks;
}

export interface Outline {
  lines: Line[];
  /** Whether the walk stopped for lack of room. */
  more: boolean;
  /** Whether it passed over parts. */
  near: boolean;
}

export interface Scope {
  /** About how many characters are wanted. */
  room: number;
  keep?: ((element: Element) => boolean) | undefined;
  /** Lines that match get a ref whatever they are, and links their address. */
  sought?: RegExp;
}

const mostOptions = 25;

/** Containers that are worth asking about by ref. */
const landmarks = words(
  "heading iframe dialog alertdialog form main navigation region table grid treegrid row listbox tree canvas video audio embed",
);
/** Containers that are one line when they hold only text. */
const textual = words("cell gridcell columnheader rowheader listitem alert status tooltip");
/** Elements that are nothing but their box. */
const boxed = words("img iframe canvas video audio embed progressbar");

/** Those that have been seen to hide a menu. It is not hidden while the pointer is on them. */
const menuOpeners = new WeakSet<Element>();

export function outline(root: Scene, scope: Scope): Outline {
  // Pages add dialogs at their end, which a reply about a long page would not reach.
  const first = scope.keep || root.outer ? [] : floatingDialogs();
  const walk = new Walk(first.length > 0 ? { ...scope, keep: (element) => !first.includes(element) } : scope);
  for (const dialog of first.map(sceneOf)) if (dialog) walk.visit(dialog, root);
  walk.visit(root, root);
  walk.endRun();
  const { lines } = walk;
  return {
    lines: lines.filter((line, i) => !repeatsLabel(line, lines[i - 1]) && !repeatsLabel(line, lines[i + 1])),
    more: !walk.hasRoom(),
    near: scope.keep !== undefined,
  };
}

function floatingDialogs(): Element[] {
  const floating = queryAll("dialog[open], [role=dialog], [role=alertdialog]").filter((dialog) => {
    for (let at: Element | null = dialog; at && at !== document.body; at = parentOf(at)) {
      if (getComputedStyle(at).position === "fixed") return dialog.checkVisibility();
    }
    return false;
  });
  return floating.filter((dialog) => !floating.some((other) => contains(other, parentOf(dialog))));
}

class Walk {
  lines: Line[] = [];
  private used = 0;
  private depth = 0;
  private notedLateComer = false;
  /** Text that has yet to become a line, and the element that stands for it. */
  private run = "";
  private holder: Scene | undefined;
  private lastText: { line: Line; holder: Scene } | undefined;

  constructor(private scope: Scope) {}

  hasRoom(): boolean {
    return this.used < this.scope.room;
  }

  visit(part: Part, parent: Scene): boolean {
    if (typeof part === "string") {
      this.run += shownAs(part, parent);
      if (part.trim() && (!this.holder || this.scope.sought?.test(part))) this.holder = parent;
      return true;
    }
    const marked = markedRole(part.element);
    const isControl = pressable.has(marked) || fields.has(marked);
    const behaviour = marked === "link" || !part.visible ? "" : behaviourOf(part);
    let role = marked || behaviour;
    if (isControl || boxed.has(role) || inferred.has(role) ? !boxShows(part) : !part.visible) role = "";
    if (role || part.block) this.endRun();
    if (role) this.describe(part, role, behaviour);
    else this.descend(part);
    if (part.block) this.endRun();
    return this.hasRoom();
  }

  endRun(): void {
    const { holder } = this;
    const name = holder ? tidy(this.run) : "";
    this.run = "";
    this.holder = undefined;
    if (
      !holder ||
      !name ||
      /^[|·»›]$/.test(name) ||
      (/^[,.]$/.test(name) && this.lines.at(-1)?.role === "link")
    )
      return;
    const line = this.add({ depth: this.depth, role: "text", name });
    this.lastText = { line, holder };
    if (menuOpeners.has(holder.element)) this.markOpener();
    else if (this.scope.sought?.test(name)) line.handle = handleFor(holder);
  }

  private add(line: Line): Line {
    this.used += line.depth * 2 + line.role.length + line.name.length + (line.handle ? 12 : 3);
    this.lines.push(line);
    return line;
  }

  private descend(scene: Scene): void {
    const start = this.lines.length;
    eachPart(scene, (part) => this.visit(part, scene), {
      keep: this.scope.keep,
      hidden: (element) => {
        this.noteLateComer(element);
        if (!scene.visible) return;
        if (!this.holder && this.lines.length === start) {
          if (awaitsPointer(element))
            this.add({ depth: this.depth, role: "hoverable", name: "", handle: handleFor(scene) });
          return;
        }
        const alone = this.lines.length - start <= 1 && scene.element !== document.body;
        const opener = this.holder ?? this.lastText?.holder;
        if (!isMenu(element, alone, opener?.element === element.previousElementSibling)) return;
        this.endRun();
        if (this.lines.length > start && this.lastText?.line === this.lines.at(-1)) this.markOpener();
      },
    });
  }

  /** Landing pages keep their sections transparent until they are scrolled to. */
  private noteLateComer(element: Element): void {
    if (this.notedLateComer || getComputedStyle(element).opacity !== "0") return;
    const { transitionDuration, animationName, position } = getComputedStyle(element);
    const fades = transitionDuration !== "0s" || animationName !== "none" || element.className !== "";
    if (!fades || /absolute|fixed/.test(position) || element.getBoundingClientRect().top < innerHeight)
      return;
    if ((element.textContent?.trim().length ?? 0) < 3) return;
    this.notedLateComer = true;
    this.endRun();
    this.add({
      depth: this.depth,
      role: "note",
      name: "More may appear from here on when the page is scrolled",
    });
  }

  private markOpener(): void {
    if (!this.lastText || this.lastText.line.name.length > 80) return;
    const { line, holder } = this.lastText;
    menuOpeners.add(holder.element);
    line.role = "hoverable";
    line.handle = handleFor(holder);
  }

  private describe(scene: Scene, role: string, behaviour: string): void {
    const { element } = scene;
    const name = nameOf(scene, role);
    const sought = this.scope.sought?.test(name);
    const line: Line = { depth: this.depth, role, name };
    const states = statesOf(element, role, behaviour);
    if (states.length > 0) line.states = states;
    line.asks = asksFor(element);
    if (
      pressable.has(role) ||
      fields.has(role) ||
      landmarks.has(role) ||
      behaviour ||
      sought ||
      states.includes("type=date")
    ) {
      line.handle = handleFor(scene, role, name);
    }
    if (hasValue(element, role)) line.value = showsValue(scene) ? cut(contentsOf(scene), longestValue) : "";
    else if ((sought || !name) && role === "link") line.value = cut(element.getAttribute("href") ?? "", 200);
    if (role === "img" && !line.handle && (!name || element.getBoundingClientRect().width < 8)) return;

    const [start, usedBefore] = [this.lines.length, this.used];
    this.add(line);
    if (loadsOnScrolling(element))
      this.add({ depth: this.depth + 1, role: "note", name: "It loads when it is scrolled to" });
    const list = element instanceof HTMLInputElement ? element.list : element;
    if (list instanceof HTMLSelectElement || list instanceof HTMLDataListElement) {
      this.listOptions(list);
      return;
    }
    const saysAll = name !== "" && (pressable.has(role) || role === "heading");
    if (
      role === "img" ||
      (saysAll && !element.firstElementChild && !rootOf(element) && name === element.textContent)
    )
      return;
    this.depth++;
    this.descend(scene);
    this.endRun();
    this.depth--;
    if (this.lines.length - start > 50 || !this.hasRoom()) return;

    const inner = this.lines.splice(start).slice(1);
    this.used = usedBefore;
    for (const kept of condense(scene, line, inner, saysAll)) this.add(kept);
  }

  private listOptions(list: HTMLSelectElement | HTMLDataListElement): void {
    const options = [...list.options].filter((option) => !option.hidden);
    const depth = this.depth + 1;
    const shown = options.filter((option, i) => i < mostOptions || this.scope.sought?.test(option.label));
    for (const option of shown) {
      this.add({
        depth,
        role: "option",
        name: tidy(list instanceof HTMLSelectElement ? option.label : option.value),
        states: option.disabled ? ["disabled"] : [],
      });
    }
    const more = options.length - shown.length;
    if (more > 0) this.add({ depth, role: "note", name: `${more} more options, which find searches` });
  }
}

function showsValue(scene: Scene): boolean {
  const typed = scene.element.matches("input:is(:not([type]), [type=text]):not(:focus)");
  return !typed || standsOut(scene, scene.element.getBoundingClientRect());
}

/** Says an element and what is in it in as few lines as lose nothing. */
function condense(scene: Scene, line: Line, inner: Line[], saysAll: boolean): Line[] {
  const { role, name, depth } = line;
  if (onlyWraps(scene, line, inner)) return inner.map((child) => ({ ...child, depth: child.depth - 1 }));
  if (fields.has(role) || (saysAll && (inner.length === 0 || name === textOf(scene)))) {
    const isOwn = (child: Line) => !inferred.has(child.role) || (child.name !== "" && child.name !== name);
    const usable = inner.filter(
      (child) => child.handle && !/^(heading|text|img)$/.test(child.role) && isOwn(child),
    );
    const [first, second] = usable;
    if (inferred.has(role) && first?.name === name && !second && !line.states) return [{ ...first, depth }];
    return [line, ...usable.map((child) => ({ ...child, depth: depth + 1 }))];
  }
  const only = inner.length === 1 ? inner[0] : undefined;
  if (only?.role === "img" && only.name === name && !only.handle) return [line];
  if (only?.role === "text" && (name ? name.includes(only.name) : textual.has(role))) {
    line.name ||= only.name;
    if (only.handle) line.handle ??= only.handle;
    return [line];
  }
  if (/^(list|listitem|cell|gridcell)$/.test(role) && only && !line.handle && !name && !line.states)
    return [{ ...only, depth }];
  if (inner[0]?.role === "text" && inner[0].name === name && !inner[0].handle) inner.shift();
  return inner.length > 0 || line.handle || name || line.value || role === "cell" ? [line, ...inner] : [];
}

const isField = ({ role }: Line) => fields.has(role) || /^(checkbox|radio|switch)$/.test(role);

/** Whether an element listens only on behalf of the field in it, or of a set of like items. */
function onlyWraps(scene: Scene, line: Line, inner: Line[]): boolean {
  if (!/^(clickable|hoverable)$/.test(line.role) || line.states) return false;
  if (inner.length > 6 && inner.every((child) => child.role === "clickable")) return true;
  const field = inner.find(isField);
  return (
    !!field && [field.name, field.value, ""].includes(textOf(scene)) && !scene.element.querySelector("img")
  );
}

function repeatsLabel(line: Line, control: Line | undefined): boolean {
  if (!/^(text|clickable|hoverable)$/.test(line.role) || !line.name || control?.name !== line.name)
    return false;
  if (line.handle && control.depth !== line.depth) return false;
  return (
    fields.has(control.role) ||
    /^(checkbox|radio|switch|listbox)$/.test(control.role) ||
    control.states?.[0] === "type=file"
  );
}
