/** All stored work as one file: a JSON object with the keys and values of the browser's storage. */

import { counted } from "../ui/text";
import { download } from "./download";
import { entries, KEY_PREFIX, restore, type StoredItem } from "./storage";

const MAX_MIB = 64;

export function downloadBackup(items: StoredItem[] = entries()): void {
  const storage = Object.fromEntries(items.map(({ id, json }) => [KEY_PREFIX + id, json]));
  download(`rpg-toolkit-${new Date().toISOString().slice(0, 10)}.json`, JSON.stringify(storage, null, 2));
}

export async function isBackup(file: File): Promise<boolean> {
  return new RegExp(`^\\s*\\{\\s*"${KEY_PREFIX}`).test(await file.slice(0, 256).text());
}

/** Adds what a backup holds to the stored work, and returns a sentence on the result. */
export async function openBackup(file: File): Promise<string> {
  if (file.size > MAX_MIB << 20) throw new Error(`the backup is larger than the limit of ${MAX_MIB} MiB`);
  const items = parseBackup(await file.text());
  if (!items) throw new Error("the backup is cut short or damaged");
  const added = restore(items);
  const skipped = added < items.length ? ` It also holds ${items.length - added} that you already have.` : "";
  return `Added ${counted(added, "item")} from ${file.name}.${skipped}`;
}

function parseBackup(text: string): StoredItem[] | undefined {
  try {
    return Object.entries(JSON.parse(text)).map(([key, json]) => {
      if (!key.startsWith(KEY_PREFIX) || typeof json !== "string") throw new TypeError();
      return { id: key.slice(KEY_PREFIX.length), json };
    });
  } catch {
    return undefined;
  }
}
