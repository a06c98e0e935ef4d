// What the dock shows in place of its thread.
import { batch, computed, signal } from "@preact/signals";
import { activities } from "../link/state";

export const listShown = signal(false);
export const scopeShown = signal(false);

const guestId = signal("");
export const shownGuest = computed(() => activities.value.find(({ id }) => id === guestId.value));

export function showGuest(id: string) {
  batch(() => {
    listShown.value = scopeShown.value = false;
    guestId.value = id;
  });
}

export const showThread = () => showGuest("");
