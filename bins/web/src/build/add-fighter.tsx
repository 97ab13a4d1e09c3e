import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { lookOf } from "../art/cast";
import { Icon } from "../art/icon";
import { type Candidate, Chooser } from "./chooser";
import { addFighter, addToFight, listFights } from "./edits";
import { type BuilderState, rowId, summaryOf } from "./fighter-row";
import { PasteDialog, takesStatBlocks } from "./paste";
import { type Fighter, freeName, type List, namesIn, type Path, usualAbility, usualParent } from "./tree";

const GROUPS: Record<List, string> = { party: "The party", enemies: "Bestiary", templates: "Templates" };

/** Adds a member to the party or, with a `fight`, an enemy to that. */
export function AddFighter({ draft, tree, opened, fight }: BuilderState & { fight?: Path }): JSX.Element {
  const [isChoosing, isPasting] = [useSignal(false), useSignal(false)];
  const [list, title] = fight ? (["enemies", "Add an enemy"] as const) : (["party", "Add a hero"] as const);
  const add = (given: Fighter): void =>
    draft.tryEdit((tree) => {
      const name = freeName(tree, list, given.name);
      // A new hero joins at the party's level.
      const fighter = fight ? given : { ...given, level: given.level ?? tree.party?.at(-1)?.level };
      return [
        ...addFighter(tree, list, { ...fighter, name }),
        ...(fight ? addToFight(tree, fight, name, 1) : []),
      ];
    });
  const pick = (source: List, fighter: Fighter): void => {
    const { name } = fighter;
    if (source !== list) add({ name, from: name });
    else if (!fight) add(fighter);
    else draft.tryEdit((tree) => [...listFights(tree), ...addToFight(tree, fight, name, 1)]);
  };
  const bases = [usualParent(tree), ...(tree.templates?.map(({ from }) => from) ?? [])];
  const candidates = (source: List): Candidate[] =>
    (tree[source] ?? [])
      .filter(({ name }) => source !== "templates" || !bases.includes(name))
      .map((fighter, index) => ({
        group: GROUPS[source],
        name: fighter.name,
        about: [summaryOf(tree, fighter), namesIn(fighter.tags).join(", "), fighter.about]
          .filter(Boolean)
          .join(" · "),
        look: lookOf(fighter.name, source === "enemies" ? undefined : index),
        onPick: () => pick(source, fighter),
      }));
  const addNew = (): void => {
    const name = freeName(tree, list, fight ? "Monster" : "Hero");
    add({
      name,
      from: fight && usualParent(tree),
      hp: 10,
      abilities: [usualAbility(tree, list) ?? []].flat(),
    });
    [opened.value, isChoosing.value] = [rowId(fight, name), false];
  };
  const sources: List[] = fight ? ["enemies", "templates"] : ["templates", "party", "enemies"];
  return (
    <>
      <button type="button" onClick={() => (isChoosing.value = true)}>
        <Icon name="plus" /> {title}
      </button>
      {isChoosing.value && (
        <Chooser
          title={title}
          candidates={sources.flatMap(candidates)}
          onClose={() => (isChoosing.value = false)}
        >
          <button type="button" onClick={addNew}>
            Someone new
          </button>
          {fight && takesStatBlocks(tree) && (
            <button type="button" onClick={() => ([isChoosing.value, isPasting.value] = [false, true])}>
              Paste a stat block
            </button>
          )}
        </Chooser>
      )}
      {fight && isPasting.value && (
        <PasteDialog draft={draft} fight={fight} onClose={() => (isPasting.value = false)} />
      )}
    </>
  );
}
