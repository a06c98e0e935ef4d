// Fields whose contents the model must never see.

import { queryAll } from "../../../assets/sight/census";
import { labelsOf } from "../../../assets/sight/labels";

export const mask = "••••••";

type Field = HTMLInputElement | HTMLTextAreaElement;

/** A "show password" button turns the field into plain text, and it is still a password. */
const wasSensitive = new WeakSet<Element>();

const secretName = new RegExp(
  "passw(or)?[dt]|pass ?(code|phrase)|card ?(num|no\\b)|credit ?card$|cc ?num|one ?time|" +
    "(verification|security|authenticat\\w+|recovery|backup|sms|login|sign ?in|digit) ?code|" +
    "\\b(pwd|t?otp|2fa|mfa|cv[vc]2?|csc|pin)\\b(?! ?code)",
  "im",
);

export function isSensitive(element: Element): element is Field {
  if (!(element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement)) return false;
  if (wasSensitive.has(element)) return true;
  if (!/^(password|text|tel|number|textarea)$/.test(element.type)) return false;
  const sensitive =
    element.type === "password" ||
    /password|one-time-code|cc-number|cc-csc/.test(element.getAttribute("autocomplete") ?? "") ||
    getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none" ||
    (element instanceof HTMLInputElement && (secretName.test(namesOf(element)) || isCodeBox(element)));
  if (sensitive) wasSensitive.add(element);
  return sensitive;
}

const passwordName = /passw(or)?[dt]|pass ?phrase|\bpwd\b/im;
const codeName =
  /one ?time|(verification|authenticat\w+|sms|login|sign ?in|digit) ?code|\b(t?otp|2fa|mfa)\b/im;
const cardName = /card|\b(cv[vc]2?|csc)\b/im;
const wasPassword = new WeakSet<Element>();

/** A code or a card's number may be drawn as dots too, and is not one. */
export function isPasswordField(element: Element): boolean {
  if (!(element instanceof HTMLInputElement) || !isSensitive(element)) return false;
  const [names, hint] = [namesOf(element), element.getAttribute("autocomplete") ?? ""];
  const masked =
    (element.type === "password" ||
      getComputedStyle(element).getPropertyValue("-webkit-text-security") !== "none") &&
    !cardName.test(names) &&
    !hint.includes("cc-") &&
    !isCodeField(element);
  if (
    masked ||
    hint.includes("password") ||
    (passwordName.test(names) && !codeName.test(names) && !/search|filter|find|hint/i.test(names))
  )
    wasPassword.add(element);
  return wasPassword.has(element);
}

export function isCodeField(element: Element): boolean {
  if (!(element instanceof HTMLInputElement) || !isSensitive(element)) return false;
  const hint = element.getAttribute("autocomplete") ?? "";
  return hint.includes("one-time-code") || isCodeBox(element) || codeName.test(namesOf(element));
}

function namesOf(field: HTMLInputElement): string {
  const names = [
    field.name,
    field.id,
    field.placeholder,
    field.ariaLabel,
    field.maxLength > 0 && field.maxLength <= 6
      ? field.closest("fieldset")?.querySelector("legend")?.textContent
      : "",
    ...labelsOf(field).map((l) => l.textContent),
  ];
  const spaced = names.join("\n").replace(/([a-z])([A-Z])/g, "$1 $2");
  return spaced.replace(/[_-]/g, " ");
}

/** One of a row of boxes that each take a digit of a code. */
function isCodeBox(field: HTMLInputElement): boolean {
  if (field.maxLength !== 1) return false;
  const count = (within: Element | null | undefined) =>
    within?.querySelectorAll("input[maxlength='1']").length ?? 0;
  return [field.parentElement, field.parentElement?.parentElement].some(
    (row) => count(row) >= 4 && count(row) <= 8,
  );
}

export function sensitiveFields(): Field[] {
  return queryAll<Field>("input, textarea").filter(
    (field) => (field.value || field.type === "password") && isSensitive(field) && field.value,
  );
}
