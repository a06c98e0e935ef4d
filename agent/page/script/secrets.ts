// Fields whose contents the model must never see.

import { everyElement } from "./tree";

export const mask = "••••••";

/** A "show password" button turns the field into plain text, and it is still a password. */
const wasPassword = new WeakSet<Element>();

export function isSensitive(element: Element): element is HTMLInputElement {
  if (!(element instanceof HTMLInputElement)) return false;
  if (element.type === "password") wasPassword.add(element);
  return (
    wasPassword.has(element) ||
    /password|one-time-code|cc-number|cc-csc/.test(element.getAttribute("autocomplete") ?? "") ||
    (element.type === "text" && /passw(or)?d/i.test(`${element.name} ${element.id}`)) ||
    getComputedStyle(element).getPropertyValue("-webkit-text-security") === "disc"
  );
}

export function sensitiveFields(): HTMLInputElement[] {
  return [...everyElement()].filter(isSensitive).filter((field) => field.value !== "");
}
