/** Keeps each game and scenario under a key of its own in the browser's local storage. */

import { batch, signal } from "@preact/signals";
import { freeTitle, NewerFormat, originalTitle, parseWork, storedJson, type Work } from "./work";

export const KEY_PREFIX = "rpg-toolkit:";

export interface StoredItem {
  id: string;
  json: string;
}

export type Entry = StoredItem &
  ({ work: Work; changed: number } | { work?: undefined; changed: 0; isNewer: boolean });

/** What the browser refused to store, by id. It lasts only as long as the tab. */
export const unsaved = signal<ReadonlyMap<string, string>>(new Map());
export const refusal = signal<"full" | "blocked">("blocked");

/** Whether the browser has agreed not to clear the storage on its own. */
export const isPersistent = signal(false);
let hasAskedToPersist = false;
void updatePersistence("persisted");

/** Counts changes by any tab, so that lists follow them. */
const changes = signal(0);
addEventListener("storage", () => changes.value++);
addEventListener("beforeunload", (event) => unsaved.value.size > 0 && event.preventDefault());

/** With storage blocked, even reading throws. */
export function unlessBlocked<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}

async function updatePersistence(call: "persisted" | "persist"): Promise<void> {
  // A page that is served over plain HTTP has no `navigator.storage`.
  isPersistent.value = (await navigator.storage?.[call]().catch(() => false)) ?? false;
}

function stored(id: string): string | undefined {
  return unlessBlocked(() => localStorage.getItem(KEY_PREFIX + id)) ?? undefined;
}

function setUnsaved(id: string, json: string | undefined): void {
  const next = new Map(unsaved.peek());
  if (json === undefined) next.delete(id);
  else next.set(id, json);
  if (next.size > 0 || unsaved.peek().size > 0) unsaved.value = next;
}

/** Returns whether the browser stored it. */
function write(id: string, json: string): boolean {
  try {
    localStorage.setItem(KEY_PREFIX + id, json);
    setUnsaved(id, undefined);
    // Firefox puts the question to the visitor, so it waits until there is something to keep.
    if (!hasAskedToPersist) void updatePersistence("persist");
    hasAskedToPersist = true;
    return true;
  } catch (error) {
    refusal.value = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "blocked";
    setUnsaved(id, json);
    return false;
  } finally {
    changes.value = changes.peek() + 1;
  }
}

export function remove(id: string): void {
  unlessBlocked(() => localStorage.removeItem(KEY_PREFIX + id));
  setUnsaved(id, undefined);
  changes.value++;
  // There may be room now.
  for (const [other, json] of unsaved.peek()) write(other, json);
}

/** Unpacking a large entry takes too long to do it for every redraw of a list. */
const parsed = new Map<string, Entry>();

export function find(id: string): Entry | undefined {
  const json = unsaved.peek().get(id) ?? stored(id);
  if (json === undefined) return undefined;
  if (parsed.get(id)?.json !== json) parsed.set(id, parseEntry({ id, json }));
  return parsed.get(id);
}

export function parseEntry({ id, json }: StoredItem): Entry {
  try {
    const work = parseWork(json);
    return { id, json, work, changed: work.changed };
  } catch (error) {
    return { id, json, changed: 0, isNewer: error instanceof NewerFormat };
  }
}

/** Everything that is kept, the latest first. */
export function entries(): Entry[] {
  changes.value;
  const keys = (unlessBlocked(() => Object.keys(localStorage)) ?? []).filter((key) =>
    key.startsWith(KEY_PREFIX),
  );
  const ids = new Set([...keys.map((key) => key.slice(KEY_PREFIX.length)), ...unsaved.value.keys()]);
  return [...ids].flatMap((id) => find(id) ?? []).sort(latestFirst);
}

export function latestFirst(a: Entry, b: Entry): number {
  return b.changed - a.changed || a.id.localeCompare(b.id);
}

export function titlesOf(kind: Work["kind"]): Set<string> {
  return new Set(entries().flatMap(({ work }) => (work?.kind === kind ? work.title : [])));
}

export function addressOf(kind: Work["kind"], id: string): string {
  return `#/${kind}/${id}`;
}

function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
}

/** The place in the storage where this tab saves one game or scenario. */
export class Slot {
  #id: string | undefined;
  /** What the storage held when this tab last looked. */
  #seen: string | undefined;

  /** Without an id, the first save makes one. */
  constructor(id?: string) {
    this.#id = id;
    this.#seen = id && stored(id);
  }

  get isNew(): boolean {
    return this.#id === undefined;
  }

  /** Whether saving here would overwrite what another tab did. */
  get isOvertaken(): boolean {
    const now = this.#id && stored(this.#id);
    return now !== undefined && now !== this.#seen;
  }

  /** Returns the work's address. */
  save(work: Work): string {
    this.#id ??= newId();
    const json = storedJson({ ...work, changed: Date.now() });
    if (write(this.#id, json)) this.#seen = json;
    return addressOf(work.kind, this.#id);
  }
}

/** Stores work as a new entry with a title of its own, and returns its address. */
export function add(work: Work): string {
  return new Slot().save({ ...work, title: freeTitle(work.title, titlesOf(work.kind)) });
}

/**
 * Puts items back under their ids, and returns how many were missing. It never overwrites: if an id now holds
 * something else, the item comes back as a copy.
 */
export function restore(items: StoredItem[]): number {
  // An item that came back as a copy before counts as present.
  const identity = ({ work, json }: Entry): string =>
    work ? JSON.stringify({ ...work, title: originalTitle(work.title) }) : json;
  const present = new Set(entries().map(identity));
  const titles = { game: titlesOf("game"), scenario: titlesOf("scenario"), project: titlesOf("project") };
  const missing = items.map(parseEntry).filter((entry) => !present.has(identity(entry)));
  batch(() => {
    for (const { id, json, work, changed } of missing) {
      if (/^\w+$/.test(id) && !find(id)) write(id, json);
      else if (!work) write(newId(), json);
      else {
        const title = freeTitle(work.title, titles[work.kind]);
        titles[work.kind].add(title);
        write(newId(), storedJson({ ...work, title, changed }));
      }
    }
  });
  return missing.length;
}
