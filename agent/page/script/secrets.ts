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
    (element instanceof HTMLInputElement && (isNamedSecret(element) || isCodeBox(element)));
  if (sensitive) wasSensitive.add(element);
  return sensitive;
}

function isNamedSecret(field: HTMLInputElement): boolean {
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
  return secretName.test(spaced.replace(/[_-]/g, " "));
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
