/** What the builder can do to a scenario, each as the edits that keep it valid. */

import type { Edit } from "../engine/protocol";
import {
  allFights,
  type Fight,
  type Fighter,
  fightsOf,
  groupsOf,
  indexOf,
  inherited,
  type List,
  namesIn,
  type Path,
  type Tree,
  usableTactics,
} from "./tree";

/** No value removes the key. */
export const set = (path: Path, value: unknown): Edit => ({
  path,
  change: value === undefined ? "remove" : { set: value },
});
export const remove = (path: Path): Edit => ({ path, change: "remove" });
export const insert = (path: Path, value: unknown): Edit => ({ path, change: { insert: value } });
export const move = (path: Path, place: number): Edit => ({ path, change: { move_to: place } });

/** Writes down the one fight of a scenario that lists none, so that it can be changed, and no new enemy joins it. */
export function listFights(tree: Tree): Edit[] {
  return tree.fights ? [] : [set(["fights"], fightsOf(tree))];
}

export function addFighter(tree: Tree, list: List, fighter: Fighter): Edit[] {
  return [...(list === "enemies" ? listFights(tree) : []), insert([list, tree[list]?.length ?? 0], fighter)];
}

function fightAt(tree: Tree, path: Path): Fight {
  return allFights(tree).find((each) => each.path.join() === path.join())?.fight ?? {};
}

/** Adds to the number of an enemy in a fight, or takes from it. */
export function addToFight(tree: Tree, path: Path, name: string, more: number): Edit[] {
  const fight = fightAt(tree, path);
  const groups = groupsOf(fight);
  const index = groups.findLastIndex((group) => group.name === name);
  const count = (groups[index]?.count ?? 0) + more;
  if (!Array.isArray(fight.enemies)) return [set([...path, "enemies", name], count > 0 ? count : undefined)];
  if (index < 0) return count > 0 ? [insert([...path, "enemies", groups.length], { name, count })] : [];
  const absent = groups[index]?.absent || undefined;
  return [set([...path, "enemies", index], count > 0 ? { name, count, absent } : undefined)];
}

/** Gives each mention of an enemy in a fight another name, or with none removes it. */
function replaceInFights(tree: Tree, name: string, replacement?: string): Edit[] {
  return (tree.fights ? allFights(tree) : []).flatMap(({ fight, path }) => {
    const groups = groupsOf(fight);
    if (!groups.some((group) => group.name === name)) return [];
    const kept = groups.flatMap((group) =>
      group.name !== name ? group : replacement ? { ...group, name: replacement } : [],
    );
    const enemies = Array.isArray(fight.enemies)
      ? kept.map((group) => ({ ...group, absent: group.absent || undefined }))
      : Object.fromEntries(kept.map((group) => [group.name, group.count]));
    return set([...path, "enemies"], enemies);
  });
}

export function removeFighter(tree: Tree, list: List, name: string): Edit[] {
  return [
    ...(list === "enemies" ? replaceInFights(tree, name) : []),
    remove([list, indexOf(tree, list, name)]),
  ];
}

/** Also renames it in fights, in those who are `from` it, and in the scripts that quote it. */
export function renameFighter(tree: Tree, list: List, name: string, renamed: string): Edit[] {
  const others = (["party", "enemies", "templates", "abilities", "statuses"] as const).filter(
    (it) => it !== list,
  );
  // A name that something else has too goes on meaning that.
  const isShared = others.some((other) => tree[other]?.some((entry) => entry.name === name));
  const mentions = (value: unknown, path: Path): Edit[] => {
    if (typeof value === "object" && value !== null)
      return Object.entries(value).flatMap(([key, inner]) =>
        mentions(inner, [...path, Array.isArray(value) ? Number(key) : key]),
      );
    if (typeof value !== "string") return [];
    const changed =
      path.at(-1) === "from" && value === name
        ? renamed
        : value.replaceAll(`"${name}"`, () => `"${renamed}"`).replaceAll(`'${name}'`, () => `"${renamed}"`);
    return changed === value ? [] : [set(path, changed)];
  };
  return [
    ...(isShared ? [] : mentions(tree, [])),
    ...(list === "enemies" ? replaceInFights(tree, name, renamed) : []),
    set([list, indexOf(tree, list, name), "name"], renamed),
  ];
}

/** A fighter that has tactics uses only what they name, so a new ability gets the first rule. */
export function addAbility(tree: Tree, fighter: Fighter, path: Path, ability: string): Edit[] {
  const tactics = inherited(tree, fighter, "tactics");
  const weight = tactics?.[0]?.weight;
  return [
    set([...path, "abilities"], [...namesIn(inherited(tree, fighter, "abilities")), ability]),
    ...(tactics
      ? [set([...path, "tactics"], [{ use: ability, weight }, ...usableTactics(tree, fighter)])]
      : []),
  ];
}

export function removeAbility(tree: Tree, fighter: Fighter, path: Path, ability: string): Edit[] {
  const abilities = namesIn(inherited(tree, fighter, "abilities")).filter((name) => name !== ability);
  const tactics = fighter.tactics?.filter(({ use }) => use !== ability);
  return [
    set([...path, "abilities"], abilities),
    set([...path, "tactics"], tactics?.length ? tactics : undefined),
  ];
}
