import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { lookOf } from "../art/cast";
import { Icon } from "../art/icon";
import { Sprite } from "../art/sprite";
import type { Draft } from "../design/draft";
import { addFighter, addToFight, removeFighter } from "./edits";
import { FighterSheet } from "./fighter-sheet";
import {
  type Fighter,
  freeName,
  indexOf,
  inherited,
  isPlain,
  type Path,
  type Tree,
  usualParent,
} from "./tree";

/** What all parts of the builder share. */
export interface BuilderState {
  draft: Draft;
  tree: Tree;
  /** The fighter whose sheet is open: its place, and then its name. */
  opened: Signal<string>;
}

interface Props extends BuilderState {
  fighter: Fighter;
  /** The fight that it is shown in, if it is an enemy. */
  fight?: Path;
  children?: ComponentChildren;
}

export const rowId = (fight: Path | undefined, name: string): string => `${fight ?? "party"} ${name}`;

export function FighterRow({ draft, tree, opened, fighter, fight, children }: Props): JSX.Element {
  const { name } = fighter;
  const list = fight ? "enemies" : "party";
  const isOpen = opened.value === rowId(fight, name);
  const copy = (): void => {
    const copied = { ...fighter, name: freeName(tree, list, name) };
    draft.tryEdit((tree) => [
      ...addFighter(tree, list, copied),
      ...(fight ? addToFight(tree, fight, copied.name, 1) : []),
    ]);
    opened.value = rowId(fight, copied.name);
  };
  return (
    <li>
      <div class="row line">
        <button
          type="button"
          class="quiet entry"
          aria-expanded={isOpen}
          onClick={() => (opened.value = isOpen ? "" : rowId(fight, name))}
        >
          <Sprite
            look={lookOf(
              `${name} ${fighter.from ?? ""}`.trim(),
              fight ? undefined : indexOf(tree, list, name),
            )}
          />
          <span>
            <strong>{name}</strong> <span class="small">{summaryOf(tree, fighter)}</span>
          </span>
          <Icon name={isOpen ? "up" : "edit"} />
        </button>
        {children}
      </div>
      {isOpen && (
        <fieldset class="fighter-sheet" aria-label={name}>
          <FighterSheet
            {...{ draft, tree, list, fighter }}
            onRename={(name) => (opened.value = rowId(fight, name))}
          />
          <div class="row">
            <button type="button" onClick={copy}>
              <Icon name="copy" /> Copy
            </button>
            <button
              type="button"
              onClick={() => draft.tryEdit((tree) => removeFighter(tree, list, name), `${name} is removed.`)}
            >
              <Icon name="bin" /> {fight ? "Remove from the scenario" : "Remove"}
            </button>
          </div>
        </fieldset>
      )}
    </li>
  );
}

export function summaryOf(tree: Tree, fighter: Fighter): string {
  const [level, hp, cr] = ["level", "hp", "cr"].map((key) => inherited(tree, fighter, key));
  const parts = [
    fighter.from !== fighter.name && fighter.from !== usualParent(tree) && fighter.from,
    typeof cr === "number"
      ? `CR\u00a0${cr > 0 && cr < 1 ? `1/${Math.round(1 / cr)}` : cr}`
      : typeof level === "number" && `level ${level}`,
    isPlain(hp) && `${hp} hp`,
  ];
  return parts.filter(Boolean).join(" · ");
}
