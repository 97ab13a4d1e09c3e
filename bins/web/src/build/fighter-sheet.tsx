/** All that one fighter has, in fields and lists. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { Icon } from "../art/icon";
import type { Draft } from "../design/draft";
import type { Edit } from "../engine/protocol";
import { spaced } from "../ui/text";
import { Chooser } from "./chooser";
import { addAbility, removeAbility, renameFighter, set } from "./edits";
import {
  type Described,
  declaredNumbers,
  type Fighter,
  granted,
  indexOf,
  inherited,
  isHidden,
  isPlain,
  isValue,
  type List,
  namesIn,
  type Path,
  type Tactic,
  type Tree,
  usableTactics,
} from "./tree";
import { ValueField } from "./value-field";

/** With more numbers than this, only those that the fighter sets are shown at first. */
const FEW_NUMBERS = 12;
const SHORT_NAME = 6;
const ALWAYS_SHOWN = ["level", "hp", "ac"];

interface Props {
  draft: Draft;
  tree: Tree;
  list: List;
  fighter: Fighter;
}

type FighterPlan = (tree: Tree, fighter: Fighter, path: Path) => Edit[];

/** Finds the fighter again when the edit's turn comes, since earlier ones may have changed the tree. */
function planFor({ list, fighter: { name } }: Props, plan: FighterPlan): (tree: Tree) => Edit[] {
  return (tree) => {
    const index = indexOf(tree, list, name);
    const fighter = tree[list]?.[index];
    return fighter ? plan(tree, fighter, [list, index]) : [];
  };
}

export function FighterSheet(props: Props & { onRename: (name: string) => void }): JSX.Element {
  const { draft, tree, list, fighter, onRename } = props;
  const defaults = declaredNumbers(tree);
  const keys = Object.keys(defaults).filter(
    (key) => key in fighter || ALWAYS_SHOWN.includes(key) || !isHidden(tree, key),
  );
  const ancestral = (key: string): unknown =>
    inherited(tree, { name: fighter.name, from: fighter.from }, key);
  // A long name that a template works out by a formula is one of its inner workings.
  const isMain = (key: string): boolean => {
    const value = inherited(tree, fighter, key);
    const isSet = key in fighter || isPlain(value) || (value !== undefined && key.length <= SHORT_NAME);
    return keys.length <= FEW_NUMBERS || ALWAYS_SHOWN.includes(key) || isSet;
  };
  const usual = (key: string): unknown => {
    const value = (key in fighter ? undefined : ancestral(key)) ?? defaults[key];
    return value === undefined || isPlain(value) ? value : "auto";
  };
  const field = (key: string): JSX.Element => (
    <ValueField
      key={key}
      label={spaced(key)}
      value={fighter[key]}
      usual={usual(key)}
      onChange={(value) => draft.edit(planFor(props, (_, __, path) => [set([...path, key], value)]))}
    />
  );
  const rename = async (name = fighter.name): Promise<void> => {
    if (name !== fighter.name && indexOf(tree, list, name) >= 0)
      throw new Error(`there is a ${name} already`);
    await draft.edit(
      (tree) => renameFighter(tree, list, fighter.name, name),
      () => onRename(name),
    );
  };
  return (
    <>
      <div class="fields">
        <ValueField label="name" isText value={fighter.name} onChange={(name) => rename(name?.toString())} />
        {keys.filter(isMain).map(field)}
      </div>
      {!keys.every(isMain) && (
        <details>
          <summary>Other numbers</summary>
          <div class="fields">{keys.filter((key) => !isMain(key)).map(field)}</div>
        </details>
      )}
      <Abilities {...props} />
      <Traits {...props} />
      <Tactics {...props} />
    </>
  );
}

function Abilities(props: Props): JSX.Element {
  const { draft, tree, fighter } = props;
  const own = namesIn(inherited(tree, fighter, "abilities"));
  const change = (how: typeof addAbility) => (name: string) =>
    draft.tryEdit(planFor(props, (...at) => how(...at, name)));
  const fixed = granted(tree, fighter, "abilities");
  const numbersOf = (ability: Described): string[] =>
    Object.keys(ability).filter(
      (key) => key in { ...tree.values, uses: 0, cooldown: 0 } && isValue(ability[key]),
    );
  const tunable = tree.abilities?.filter(
    (ability) => [...own, ...fixed].includes(ability.name) && numbersOf(ability).length > 0,
  );
  return (
    <>
      <Chips
        title="Abilities"
        adding="Add an ability"
        {...{ own, fixed }}
        all={tree.abilities ?? []}
        onAdd={change(addAbility)}
        onRemove={change(removeAbility)}
      />
      {!!tunable?.length && (
        <details>
          <summary>Dice and numbers of the abilities</summary>
          <p class="small">They count for everyone who has the ability.</p>
          {tunable.map((ability) => (
            <fieldset key={ability.name} class="fields" aria-label={ability.name}>
              <strong class="long">{ability.name}</strong>
              {numbersOf(ability).map((key) => (
                <ValueField
                  key={key}
                  label={spaced(key)}
                  value={ability[key]}
                  onChange={(value) =>
                    draft.edit((tree) => [
                      set(["abilities", indexOf(tree, "abilities", ability.name), key], value),
                    ])
                  }
                />
              ))}
            </fieldset>
          ))}
        </details>
      )}
    </>
  );
}

function Traits(props: Props): JSX.Element | null {
  const { draft, tree, fighter } = props;
  const all = tree.statuses?.filter(({ dying }) => !dying) ?? [];
  if (all.length === 0 || "traits" in declaredNumbers(tree)) return null;
  const change = (how: (traits: string[]) => string[]): void =>
    draft.tryEdit(planFor(props, (_, { traits = [] }, path) => [set([...path, "traits"], how(traits))]));
  return (
    <Chips
      title="Traits"
      adding="Add a trait"
      own={fighter.traits ?? []}
      fixed={granted(tree, fighter, "traits")}
      all={all}
      onAdd={(name) => change((traits) => [...traits, name])}
      onRemove={(name) => change((traits) => traits.filter((other) => other !== name))}
    />
  );
}

interface ChipsProps {
  title: string;
  adding: string;
  own: string[];
  /** Those that it has by its level or its template. */
  fixed: string[];
  all: Described[];
  onAdd: (name: string) => void;
  onRemove: (name: string) => void;
}

function Chips({ title, adding, own, fixed, all, onAdd, onRemove }: ChipsProps): JSX.Element {
  const isAdding = useSignal(false);
  const described = (name: string): Described | undefined => all.find((each) => each.name === name);
  const had = [...new Set([...fixed.filter((name) => !described(name)?.hidden), ...own])];
  const candidates = all
    .filter(({ name, hidden }) => !hidden && !had.includes(name))
    .map(({ name, about = "" }) => ({ group: title, name, about, onPick: () => onAdd(name) }));
  return (
    <div class="chips">
      <h3>{title}</h3>
      {had.map((name) => (
        <span key={name} class="chip" title={described(name)?.about}>
          {name}
          {!fixed.includes(name) && (
            <button type="button" class="quiet" aria-label={`Remove ${name}`} onClick={() => onRemove(name)}>
              <Icon name="close" />
            </button>
          )}
        </span>
      ))}
      <button type="button" aria-label={adding} onClick={() => (isAdding.value = true)}>
        Add
      </button>
      {isAdding.value && (
        <Chooser title={adding} candidates={candidates} onClose={() => (isAdding.value = false)} />
      )}
    </div>
  );
}

function Tactics(props: Props): JSX.Element | null {
  const { draft, tree, fighter } = props;
  const tactics = usableTactics(tree, fighter);
  if (tactics.length < 2) return null;
  const plan = (how: (tactics: Tactic[]) => Tactic[]): ((tree: Tree) => Edit[]) =>
    planFor(props, (tree, fighter, path) => [set([...path, "tactics"], how(usableTactics(tree, fighter)))]);
  const field = (index: number, key: "when" | "weight", usual?: string): JSX.Element => (
    <ValueField
      label={key}
      value={tactics[index]?.[key]}
      usual={usual}
      onChange={(value) =>
        draft.edit(plan((all) => all.map((rule, at) => (at === index ? { ...rule, [key]: value } : rule))))
      }
    />
  );
  return (
    <details>
      <summary>Tactics</summary>
      <p class="small">It follows the first rule that it can. Among rules with a weight, it draws one.</p>
      {tactics.map(({ use, weight }, index) => (
        <fieldset key={index} class="fields tactic" aria-label={`Rule ${index + 1}`}>
          <span class="long row">
            <button
              type="button"
              class="quiet"
              aria-label={`Try ${use} sooner`}
              disabled={index === 0}
              onClick={() =>
                draft.tryEdit(
                  plan((all) => all.toSpliced(index - 1, 2, ...all.slice(index - 1, index + 1).reverse())),
                )
              }
            >
              <Icon name="up" />
            </button>
            <strong>{use}</strong>
          </span>
          {field(index, "when", "whenever it can")}
          {weight !== undefined && field(index, "weight")}
        </fieldset>
      ))}
    </details>
  );
}
