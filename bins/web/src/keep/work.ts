/** What a visitor keeps and shares. Both outlive this version of the page, so the meaning of a field never changes. */

import { deflateSync, inflateSync } from "fflate";
import { fromBase64, toBase64 } from "./bytes";

export const FORMAT = 1;
/** The same fields, deflated. It is for long work and for projects, which earlier versions of the page must leave alone. */
const PACKED_FORMAT = 2;
const MAX_PLAIN_LENGTH = 100_000;
const MAX_UNPACKED_BYTES = 64 << 20;
export const MAX_TITLE_LENGTH = 80;

export interface Game {
  kind: "game";
  game: string;
  title: string;
  /** The record file. */
  text: string;
  /** How far it has come, or how it ended. */
  status?: string;
  /** The address of the scenario that it was started from. */
  source?: string;
}

export interface Scenario {
  kind: "scenario";
  game: string;
  title: string;
  /** The scenario file. */
  text: string;
  /** Earlier texts, to compare with. */
  before?: string;
  pinned?: string;
  /** Values that are not in the text yet, by key. They are stored first, since the engine answers only later. */
  pending?: Record<string, PendingValue>;
}

/** A string is what was typed into a field, and may be no number at all. */
export type PendingValue = string | number | boolean;

/** A game of RPG Maker, as the scenario that it was read into. It changes only by being opened again. */
export interface Project {
  kind: "project";
  game: string;
  title: string;
  text: string;
  before?: string;
}

export type Work = Game | Scenario | Project;

/** The JSON that the storage holds. */
export function storedJson(work: Work & { changed: number }): string {
  const json = JSON.stringify({ format: FORMAT, ...work });
  if (json.length <= MAX_PLAIN_LENGTH && work.kind !== "project") return json;
  const bytes = new TextEncoder().encode(json);
  const packed = toBase64(deflateSync(bytes, { level: 4 }));
  return JSON.stringify({ format: PACKED_FORMAT, size: bytes.length, packed });
}

function unpacked(json: string): Record<string, unknown> {
  const given: Record<string, unknown> = Object(JSON.parse(json));
  if (given.format !== PACKED_FORMAT) return given;
  const out = new Uint8Array(Math.min(Number(given.size), MAX_UNPACKED_BYTES));
  return Object(JSON.parse(new TextDecoder().decode(inflateSync(fromBase64(String(given.packed)), { out }))));
}

export class NewerFormat extends Error {}

/** Reads JSON that anyone may have written. */
export function parseWork(json: string): Work & { changed: number } {
  const given = unpacked(json);
  if (typeof given.format === "number" && given.format > PACKED_FORMAT) throw new NewerFormat();
  const [kind, game, title, text, status, source, before, pinned] = [
    given.kind,
    given.game,
    given.title,
    given.text,
    given.status,
    given.source,
    given.before,
    given.pinned,
  ].map((value) => (typeof value === "string" ? value : undefined));
  if (given.format === FORMAT && game !== undefined && title !== undefined && text !== undefined) {
    const common = {
      game,
      title: title.slice(0, MAX_TITLE_LENGTH),
      text,
      changed: Number(given.changed) || 0,
    };
    if (kind === "game")
      return { kind, ...common, status, source: source?.startsWith("#/") ? source : undefined };
    if (kind === "project") return { kind, ...common, before };
    if (kind === "scenario") return { kind, ...common, before, pinned, pending: parsePending(given.pending) };
  }
  throw new Error("not a game or a scenario");
}

function parsePending(given: unknown): Scenario["pending"] {
  const entries = Object.entries<PendingValue>(Object(given ?? {}));
  const valid = entries.filter(([, value]) => ["string", "number", "boolean"].includes(typeof value));
  return valid.length > 0 ? Object.fromEntries(valid) : undefined;
}

export function originalTitle(title: string): string {
  return title.replace(/ \(copy( \d+)?\)$/, "");
}

/** The title itself if it is free, and otherwise "Title (copy)", "Title (copy 2)" and so on. */
export function freeTitle(title: string, taken: ReadonlySet<string>): string {
  let candidate = title.slice(0, MAX_TITLE_LENGTH);
  for (let count = 1; taken.has(candidate); count++) {
    const suffix = count === 1 ? " (copy)" : ` (copy ${count})`;
    candidate = originalTitle(title).slice(0, MAX_TITLE_LENGTH - suffix.length) + suffix;
  }
  return candidate;
}

/** The title itself if it is free, and otherwise "Title #2", "Title #3" and so on. */
export function numberedTitle(title: string, taken: ReadonlySet<string>): string {
  let candidate = title;
  for (let count = 2; taken.has(candidate); count++) {
    const suffix = ` #${count}`;
    candidate = title.replace(/ #\d+$/, "").slice(0, MAX_TITLE_LENGTH - suffix.length) + suffix;
  }
  return candidate;
}
