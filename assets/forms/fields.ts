// Which inputs make a sign-in form, and what each is for. Filling and saving read a page the same way.

export type Field = HTMLInputElement;
export type RootOf = (host: Element) => ShadowRoot | null | undefined;

/** The fields of one step of signing in, signing up or changing a password. */
export interface Form {
  username?: Field;
  password?: Field;
  /** For a new password, and for repeating it. */
  fresh: Field[];
  /** One field for a one-time code, or a box for each digit. */
  code: Field[];
}

const passwordWords =
  /passw|pass ?phrase|\bpwd?\b|kennwort|contrase|mot de passe|senha|пароль|密码|パスワード/i;
const freshWords = /\b(new|confirm\w*|repeat|retype|again|verify|create|choose|neues?|nouveau|nueva)\b/i;
const codeWords =
  /one ?time|\b(t?otp|2 ?fa|mfa)\b|two ?(factor|step)|(verification|authenticat\w+|auth|login|sms|digit) ?(code|token)/i;
const otherSecretWords = /\b(cv[vc]2?|csc|ssn)\b|card|social security|api ?key/i;
const usernameWords =
  /user|login|log in|e ?mail|account|identifi|phone|mobile|benutzer|usuario|\b(uid|id)\b/i;
const unrelatedWords = /search|captcha|newsletter|subscribe|coupon|promo|\b(q|query|zip|post(al)? ?code)\b/i;

/** "Show password" turns a field into plain text, and it is still a password. */
const wasPassword = new WeakSet<Field>();

function wordsOf(field: Field): string {
  const labels = [...(field.labels ?? [])].map((label) => label.textContent);
  const all = [field.name, field.id, field.placeholder, field.ariaLabel, ...labels].join("\n");
  return all.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[_-]/g, " ");
}

const hintOf = (field: Field) => field.getAttribute("autocomplete")?.toLowerCase() ?? "";

export function takesText(field: Field): boolean {
  return /^(text|email|tel|number|password)$/.test(field.type);
}

function isCode(field: Field): boolean {
  if (field.type === "email" || /password|username/.test(hintOf(field))) return false;
  const words = wordsOf(field);
  const short = field.type !== "password" && field.maxLength >= 4 && field.maxLength <= 8;
  const numeric =
    field.inputMode === "numeric" &&
    (field.form?.querySelectorAll("input:not([type=hidden])").length ?? 0) === 1;
  // Some sites give this hint to a password, to keep the browser from filling it.
  if (hintOf(field).includes("one-time-code") && !passwordWords.test(words)) return true;
  return (
    codeWords.test(words) ||
    (short &&
      (numeric || /code|código|\b(kod|token)\b/i.test(words)) &&
      !isUnrelated(field) &&
      !usernameWords.test(words))
  );
}

function isUnrelated(field: Field): boolean {
  const words = wordsOf(field);
  return hintOf(field).includes("cc-") || otherSecretWords.test(words) || unrelatedWords.test(words);
}

export function isPassword(field: Field): boolean {
  if (!takesText(field) || field.maxLength === 1 || isCode(field)) return false;
  const words = wordsOf(field);
  const named = passwordWords.test(words);
  if (!named && isUnrelated(field)) return false;
  const masked =
    field.type === "password" || getComputedStyle(field).getPropertyValue("-webkit-text-security") === "disc";
  const shown =
    field.type === "text" &&
    !/user|e ?mail|hint|search/i.test(words) &&
    (named || hintOf(field).includes("-password"));
  if (masked || shown) wasPassword.add(field);
  return wasPassword.has(field);
}

/** Whether a field says that it is for a username, as it must where no password follows it. */
export function isUsername(field: Field): boolean {
  if (!takesText(field) || field.type === "password" || isCode(field) || isUnrelated(field)) return false;
  return /username|email/.test(hintOf(field)) || field.type === "email" || usernameWords.test(wordsOf(field));
}

/** Every input in the order of reading, through shadow roots. */
export function inputsIn(root: Document | ShadowRoot, rootOf: RootOf, found: Field[] = []): Field[] {
  for (const element of root.querySelectorAll("*")) {
    const inner = rootOf(element);
    if (inner) inputsIn(inner, rootOf, found);
    else if (element instanceof HTMLInputElement) found.push(element);
  }
  return found;
}

/** The form that holds a field, even from outside its shadow root. */
export function ownerOf(field: Field): Element | null {
  let owner: Element | null = field.form;
  for (let root = field.getRootNode(); !owner && root instanceof ShadowRoot; root = root.host.getRootNode()) {
    owner = root.host.closest("form");
  }
  return owner;
}

export function formsOf(fields: Field[]): Form[] {
  return [...Map.groupBy(fields.filter(takesText), ownerOf).values()]
    .flatMap(apart)
    .map(formOf)
    .filter(({ username, password, fresh, code }) => username || password || fresh[0] || code[0]);
}

/** A sign-in and a sign-up may share one form, or have none: a username after a password begins another. */
function apart(fields: Field[]): Field[][] {
  const runs: Field[][] = [[]];
  for (const [i, field] of fields.entries()) {
    const run = runs.at(-1) ?? [];
    const begins = isUsername(field) && run.some(isPassword) && fields.slice(i).some(isPassword);
    if (begins) runs.push([field]);
    else run.push(field);
  }
  return runs;
}

function formOf(fields: Field[]): Form {
  const boxes = fields.filter((field) => field.maxLength === 1 || isNarrowBox(field));
  const code = boxes.length >= 4 && boxes.length <= 10 ? boxes : fields.filter(isCode).slice(0, 1);
  const rest = fields.filter((field) => !code.includes(field));
  const passwords = rest.filter(isPassword);
  const password = currentOf(passwords);
  const before = passwords[0] ? rest.slice(0, rest.indexOf(passwords[0])) : rest;
  const username =
    rest.find((field) => hintOf(field).includes("username") && !passwords.includes(field)) ??
    before.findLast((field) => isUsername(field) && !isPhone(field)) ??
    before.findLast(isUsername) ??
    (passwords[0] && before.findLast((field) => field.type !== "password" && !isUnrelated(field)));
  return { username, password, fresh: passwords.filter((field) => field !== password), code };
}

/** A sign-up form often asks for one beside the account's name. */
function isPhone(field: Field): boolean {
  const words = wordsOf(field);
  return (field.type === "tel" || /phone|mobile/i.test(words)) && !/user|login|e ?mail/i.test(words);
}

/** A form's one field may be the first step of a sign-in, in any language. */
export function mayBeUsername(field: Field, all: Field[]): boolean {
  const alone = all.filter((other) => ownerOf(other) === ownerOf(field)).length === 1;
  return (
    alone &&
    /^(text|tel)$/.test(field.type) &&
    !isUnrelated(field) &&
    !field.matches("[role=searchbox], [role=combobox]")
  );
}

/** Whether the page says that a form makes an account, though it has one password field. */
export function isSignUp({ password }: Form): boolean {
  return !!password && hintOf(password).includes("new-password");
}

function isNarrowBox(field: Field): boolean {
  return field.maxLength < 0 && field.offsetWidth > 0 && field.offsetWidth <= field.offsetHeight * 1.5;
}

/** The one that asks for the password that the person has now. */
function currentOf(passwords: Field[]): Field | undefined {
  const [first, second, third] = passwords;
  const marked = passwords.find((field) => hintOf(field).includes("current-password"));
  if (marked || !first || third) return marked ?? first;
  if (freshWords.test(wordsOf(first))) return undefined;
  // Sign-in forms say new-password too, to keep the browser from filling them.
  if (!second) return first;
  return /\b(old|current|existing)\b/i.test(wordsOf(first)) ? first : undefined;
}
