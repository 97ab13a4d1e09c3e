/** Reads the tree of a scenario of encounter: its fighters, what they inherit, and its fights. */

export type Value = string | number | boolean;
export type Path = (string | number)[];
export type List = "party" | "enemies" | "templates";

export interface Tactic {
  use: string;
  when?: Value;
  weight?: Value;
}

export interface Fighter {
  name: string;
  about?: string;
  from?: string;
  abilities?: string[];
  traits?: string[];
  tags?: string[];
  tactics?: Tactic[];
  grants?: { level?: number; abilities?: string[]; traits?: string[] }[];
  [number: string]: unknown;
}

export interface Described {
  name: string;
  about?: string;
  hidden?: boolean;
  dying?: boolean;
  [key: string]: unknown;
}

export interface Group {
  name: string;
  count?: number;
  absent?: boolean;
}

export interface Fight {
  name?: string;
  before?: string;
  repeat?: number;
  spare?: boolean;
  enemies?: Record<string, number> | (string | Group)[];
  one_of?: Fight[];
}

export interface Tree extends Partial<Record<List, Fighter[]>> {
  about?: string;
  hidden?: string[];
  briefing?: { rating?: { outcome: string; labels: string[] } };
  pools?: Record<string, unknown>;
  stats?: Record<string, unknown>;
  slots?: Record<string, unknown>;
  values?: Record<string, unknown>;
  scripts?: Record<string, string>;
  abilities?: Described[];
  statuses?: Described[];
  fights?: Fight[];
}

export function isValue(value: unknown): value is Value {
  return ["string", "number", "boolean"].includes(typeof value);
}

/** A number, a switch or dice, as against a formula. */
export function isPlain(value: unknown): boolean {
  return typeof value === "string" ? /^\d*d\d+\s*([+-]\s*\d+)?$/.test(value) : isValue(value);
}

export function indexOf(tree: Tree, list: List | "abilities", name: string): number {
  return tree[list]?.findIndex((entry) => entry.name === name) ?? -1;
}

/** The fighter, the one that it is `from`, and so on. The engine has refused any circle. */
export function lineage(tree: Tree, fighter: Fighter): Fighter[] {
  const isParent = (other: Fighter): boolean => other !== fighter && other.name === fighter.from;
  const parent = tree.templates?.find(isParent) ?? tree.party?.find(isParent) ?? tree.enemies?.find(isParent);
  return parent ? [fighter, ...lineage(tree, parent)] : [fighter];
}

/** What the fighter or its nearest ancestor gives for a key. */
export function inherited<K extends string>(tree: Tree, fighter: Fighter, key: K): Fighter[K] | undefined {
  return lineage(tree, fighter).find((each) => each[key] !== undefined)?.[key];
}

/** Each number that a fighter may give, with the scenario's default. */
export function declaredNumbers(tree: Tree): Record<string, unknown> {
  const first = "level" in { ...tree.stats, ...tree.values } ? { level: undefined } : {};
  return { ...first, hp: undefined, ...tree.pools, ...tree.stats, ...tree.slots, ...tree.values };
}

export function isHidden({ hidden = [] }: Tree, name: string): boolean {
  return hidden.some((entry) => (entry.endsWith("*") ? name.startsWith(entry.slice(0, -1)) : entry === name));
}

/** What a fighter has by its level, or from its ancestors' traits, and so cannot give up. */
export function granted(tree: Tree, fighter: Fighter, kind: "abilities" | "traits"): string[] {
  const level = Number(inherited(tree, fighter, "level") ?? declaredNumbers(tree).level);
  const line = lineage(tree, fighter);
  const grants = line.flatMap(({ grants }) => (Array.isArray(grants) ? grants : []));
  const reached = grants.filter((grant) => grant.level === undefined || grant.level <= level);
  const ancestral = kind === "traits" ? line.slice(1) : [];
  return [...new Set([...ancestral, ...reached].flatMap((each) => namesIn(each[kind])))];
}

/** The tactics that a fighter could list as its own. Inherited ones may name abilities that it lacks. */
export function usableTactics(tree: Tree, fighter: Fighter): Tactic[] {
  const grants = lineage(tree, fighter).flatMap(({ grants }) => (Array.isArray(grants) ? grants : []));
  const known = [inherited(tree, fighter, "abilities"), ...grants.map((it) => it.abilities)].flatMap(namesIn);
  return (
    inherited(tree, fighter, "tactics")?.filter(({ use }) => use === "pass" || known.includes(use)) ?? []
  );
}

/** A scenario may use a word such as `traits` for a number of its own. */
export function namesIn(list: unknown): string[] {
  return Array.isArray(list) ? list : [];
}

/** A scenario that lists no fights has one, against all its enemies. */
export function fightsOf(tree: Tree): Fight[] {
  return tree.fights ?? [{ enemies: Object.fromEntries(tree.enemies?.map(({ name }) => [name, 1]) ?? []) }];
}

export function groupsOf({ enemies = [] }: Fight): Required<Group>[] {
  const groups = Array.isArray(enemies)
    ? enemies.map((entry) => (typeof entry === "string" ? { name: entry } : entry))
    : Object.entries(enemies).map(([name, count]) => ({ name, count }));
  return groups.map((group) => ({ count: 1, absent: false, ...group }));
}

/** Every fight that has enemies of its own, also those that one is drawn from. */
export function allFights(tree: Tree): { fight: Fight; path: Path }[] {
  return fightsOf(tree).flatMap((fight, index) =>
    fight.one_of
      ? fight.one_of.map((drawn, place) => ({ fight: drawn, path: ["fights", index, "one_of", place] }))
      : { fight, path: ["fights", index] },
  );
}

/** The template that a bestiary is built on, such as `Monster`. It is no creature by itself. */
export function usualParent({ enemies = [] }: Tree): string | undefined {
  const [first, ...others] = enemies.slice(0, 3).map(({ from }) => from);
  return others.length === 2 && others.every((from) => from === first) ? first : undefined;
}

/** The plain attack: an ability of that name, or else the one that the most fighters of a list have first. */
export function usualAbility(tree: Tree, list: List): string | undefined {
  if (indexOf(tree, "abilities", "Attack") >= 0) return "Attack";
  const firsts = tree[list]?.flatMap((fighter) => fighter.abilities?.[0] ?? []) ?? [];
  const byUse = [...Map.groupBy(firsts, (name) => name)].sort(([, a], [, b]) => b.length - a.length);
  return byUse[0]?.[0] ?? tree.abilities?.[0]?.name;
}

/** The name itself if the list lacks it, and otherwise "Name B", "Name C" and so on: play numbers namesakes. */
export function freeName(tree: Tree, list: List, name: string): string {
  const stem = name.replace(/ [A-Z]+$/, "");
  let candidate = name;
  for (let count = 1; indexOf(tree, list, candidate) >= 0; count++)
    candidate = `${stem} ${String.fromCharCode(65 + (count % 26)).repeat(1 + Math.floor(count / 26))}`;
  return candidate;
}
