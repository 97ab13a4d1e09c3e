/** The fights in their order, with their enemies and the rests between them. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../art/icon";
import type { Edit } from "../engine/protocol";
import { capitalized, spaced } from "../ui/text";
import { AddFighter } from "./add-fighter";
import { addToFight, insert, listFights, move, remove, set } from "./edits";
import { type BuilderState, FighterRow } from "./fighter-row";
import { type Fight, fightsOf, groupsOf, type Path, type Tree } from "./tree";
import { ValueField } from "./value-field";

const FIGHTS_AT_A_TIME = 20;
/** The rest of a scenario that has none of its own. */
const FULL_HP = "a.hp = a.max_hp";

type Plan = (tree: Tree) => Edit[];

const withFights =
  (plan: Plan): Plan =>
  (tree) => [...listFights(tree), ...plan(tree)];

export function Fights(state: BuilderState): JSX.Element {
  const shown = useSignal(FIGHTS_AT_A_TIME);
  const fights = fightsOf(state.tree);
  const add = (): void => {
    state.draft.tryEdit(withFights((tree) => [insert(["fights", fightsOf(tree).length], { enemies: {} })]));
    shown.value = Math.max(shown.value, fights.length + 1);
  };
  return (
    <>
      {fights.slice(0, shown.value).map((fight, index) => (
        <FightCard key={index} {...state} fight={fight} index={index} count={fights.length} />
      ))}
      <div class="row">
        {fights.length > shown.value && (
          <button type="button" onClick={() => (shown.value += FIGHTS_AT_A_TIME)}>
            Show more of the {fights.length} fights
          </button>
        )}
        <button type="button" onClick={add}>
          <Icon name="plus" /> Add a fight
        </button>
      </div>
    </>
  );
}

function FightCard(props: BuilderState & { fight: Fight; index: number; count: number }): JSX.Element {
  const { fight, index, count, ...state } = props;
  const { draft, tree, opened } = state;
  const path = ["fights", index];
  const title = fight.name ?? `Fight ${index + 1}`;
  const action = (
    label: string,
    icon: "up" | "down" | "bin",
    edit: Edit | false,
    notice?: string,
  ): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      disabled={!edit}
      onClick={() => {
        opened.value = "";
        if (edit) draft.tryEdit(() => [edit], notice);
      }}
    >
      <Icon name={icon} />
    </button>
  );
  return (
    <section class="fight" aria-label={title}>
      {(index > 0 || fight.before) && (
        <select
          class="rest"
          aria-label={`Before ${title}`}
          value={fight.before ?? ""}
          onChange={({ currentTarget: { value } }) =>
            draft.tryEdit(() => [set([...path, "before"], value || undefined)])
          }
        >
          {restsOf(tree, fight).map(([script, words]) => (
            <option key={script} value={script}>
              {words}
            </option>
          ))}
        </select>
      )}
      <div class="row heading">
        <ValueField
          label={`Fight ${index + 1}${fight.repeat ? `, ${fight.repeat} times` : ""}`}
          isText
          value={fight.name}
          usual="without a name"
          onChange={(name) => draft.edit(withFights(() => [set([...path, "name"], name)]))}
        />
        {count > 1 && (
          <>
            {action(`Move ${title} earlier`, "up", index > 0 && move(path, index - 1))}
            {action(`Move ${title} later`, "down", index < count - 1 && move(path, index + 1))}
            {action(`Remove ${title}`, "bin", remove(path), `${title} is removed.`)}
          </>
        )}
      </div>
      {fight.one_of?.map((drawn, place) => (
        <div key={place}>
          <h3 class="small">
            {place === 0 ? "Either" : "or"} {drawn.name}
          </h3>
          <Enemies {...state} fight={drawn} path={[...path, "one_of", place]} />
        </div>
      )) ?? <Enemies {...state} fight={fight} path={path} />}
    </section>
  );
}

/** Each script that a fight may start with, and its name. A rest is a script with that word in its name. */
function restsOf(tree: Tree, { before }: Fight): [string, string][] {
  const named = Object.keys(tree.scripts ?? {}).filter((name) => /^(\w+_)?rest$/.test(name));
  const rests: [string, string][] = [["", "No rest"]];
  for (const name of named) rests.push([name, capitalized(spaced(name))]);
  if (named.length === 0) rests.push([FULL_HP, "A rest, back to full hp"]);
  if (before && !rests.some(([script]) => script === before))
    rests.push([before, "Its own script, under Rules"]);
  return rests;
}

function Enemies({ fight, path, ...state }: BuilderState & { fight: Fight; path: Path }): JSX.Element {
  const { draft, tree } = state;
  const groups = [...Map.groupBy(groupsOf(fight), ({ name }) => name)];
  const step = (name: string, more: number): void =>
    draft.tryEdit(withFights((tree) => addToFight(tree, path, name, more)));
  return (
    <>
      <ul>
        {groups.map(([name, inGroup], index) => (
          <FighterRow
            key={index}
            {...state}
            fight={path}
            fighter={tree.enemies?.find((it) => it.name === name) ?? { name }}
          >
            <button type="button" aria-label={`One ${name} fewer`} onClick={() => step(name, -1)}>
              <Icon name="minus" />
            </button>
            <output aria-label={`How many of ${name}`}>
              {inGroup.reduce((sum, { count }) => sum + count, 0)}
            </output>
            <button type="button" aria-label={`One ${name} more`} onClick={() => step(name, 1)}>
              <Icon name="plus" />
            </button>
          </FighterRow>
        ))}
      </ul>
      <AddFighter {...state} fight={path} />
    </>
  );
}
