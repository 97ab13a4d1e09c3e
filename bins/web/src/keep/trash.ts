/** Deleted work. It can be restored until the tab is closed. */

import { signal } from "@preact/signals";
import { type Entry, find, parseEntry, remove, restore, type StoredItem, unlessBlocked } from "./storage";

const KEY = "rpg-toolkit-trash";

const saved: StoredItem[] = unlessBlocked(() => JSON.parse(sessionStorage.getItem(KEY) ?? "[]")) ?? [];
export const trash = signal<Entry[]>(saved.map(parseEntry));

function setTrash(entries: Entry[]): void {
  trash.value = entries;
  const items = entries.map(({ id, json }) => ({ id, json }));
  unlessBlocked(() => sessionStorage.setItem(KEY, JSON.stringify(items)));
}

export function moveToTrash(id: string): void {
  const entry = find(id);
  if (!entry) return;
  setTrash([...trash.value.filter((other) => other.id !== id || other.json !== entry.json), entry]);
  remove(id);
}

export function restoreFromTrash(entry: Entry): void {
  restore([entry]);
  setTrash(trash.value.filter((other) => other !== entry));
}
