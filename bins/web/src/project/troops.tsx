/** A game of RPG Maker: every troop's odds by level, what they leave out, and what the last edit changed. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { Icon } from "../art/icon";
import type { Tree } from "../build/tree";
import { sharedEngine } from "../engine/engine";
import type { Changes, KeyChange } from "../engine/protocol";
import { task } from "../engine/requests";
import type { Project } from "../keep/work";
import { navigate } from "../router";
import { OpenButton } from "../ui/open-button";
import { Screen } from "../ui/screen";
import { capitalized, counted } from "../ui/text";
import { HeatMap } from "./heat-map";
import { GAMES_FOR_A_CELL, Survey } from "./survey";
import { TroopDialog } from "./troop-dialog";

const LEVELS: Record<string, number[]> = {
  "1 to 10": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
  "1 to 25": [1, 3, 5, 7, 10, 13, 16, 19, 22, 25],
  "1 to 99": [1, 3, 6, 10, 15, 20, 30, 45, 65, 99],
};
const PLAYERS = { default: "uses its skills", attack: "only attacks" };

interface Props {
  project: Project;
  tree: Tree;
  changes: Changes | undefined;
}

export async function troopsScreen(project: Project): Promise<JSX.Element> {
  const { game, text, before } = project;
  const verdict = await sharedEngine.ask(task(game, "validate", { text }));
  if (verdict.kind === "invalid") throw new Error(`${verdict.message}. Open the game's folder again.`);
  const changes = before
    ? await sharedEngine.ask(task(game, "changes", { before, text })).catch(() => undefined)
    : undefined;
  return <Troops project={project} tree={verdict.tree as Tree} changes={changes} />;
}

function Troops({ project, tree, changes }: Props): JSX.Element {
  const [levels, policy] = [useSignal("1 to 99"), useSignal("default")];
  const picked = useSignal<{ troop: string; level: number } | undefined>(undefined);
  // A map's random encounters are a walk, not a troop.
  const troops = tree.fights?.filter(({ one_of }) => !one_of) ?? [];
  const [used = [], unused = []] = [false, true].map((isSpare) =>
    troops.flatMap(({ name, spare = false }) => (name && spare === isSpare ? name : [])),
  );
  const survey = useMemo(
    () => new Survey(project, [...used, ...unused], LEVELS[levels.value] ?? [], policy.value),
    [levels.value, policy.value],
  );
  useLayoutEffect(() => {
    survey.start();
    return () => survey.cancel();
  }, [survey]);
  const onPick = (troop: string, level: number): void => {
    picked.value = { troop, level };
  };
  const { game, title, text } = project;
  return (
    <Screen title={title} class="troops">
      <div class="toolbar">
        <h1>{title}</h1>
        <OpenButton isFolder>Open it again</OpenButton>
        <button type="button" onClick={() => navigate("#/design", { game, title, text })}>
          <Icon name="edit" /> Edit a copy
        </button>
      </div>
      {changes && <WhatChanged {...changes} />}
      <section class="card" aria-label="Troops by level">
        <p>
          The chance in percent for {tree.party?.map(({ name }) => name).join(", ")} to beat each troop, when
          fresh. Press a figure to look closer, or to play that battle.
        </p>
        <div class="row">
          <label>
            Levels
            <select value={levels.value} onChange={(event) => (levels.value = event.currentTarget.value)}>
              {Object.keys(LEVELS).map((range) => (
                <option key={range}>{range}</option>
              ))}
            </select>
          </label>
          <label>
            The party
            <select value={policy.value} onChange={(event) => (policy.value = event.currentTarget.value)}>
              {Object.entries(PLAYERS).map(([name, words]) => (
                <option key={name} value={name}>
                  {words}
                </option>
              ))}
            </select>
          </label>
          <Progress survey={survey} />
        </div>
        <LeftOut survey={survey} />
        <HeatMap {...{ survey, onPick }} troops={used} caption="Troops, in the order of the maps" />
        {unused.length > 0 && (
          <HeatMap {...{ survey, onPick }} troops={unused} caption="Troops that no map or event starts" />
        )}
        <p class="small">
          Each figure is from {GAMES_FOR_A_CELL} battles, so it can be 10 points off. Someone who plays well
          may win more.
          {changes && " ▲ and ▼ mark a clear change from the version before."}
        </p>
      </section>
      {picked.value && (
        <TroopDialog survey={survey} {...picked.value} onClose={() => (picked.value = undefined)} />
      )}
    </Screen>
  );
}

function Progress({ survey: { done, rows } }: { survey: Survey }): JSX.Element {
  return (
    <label class="grow">
      {done.value} of {counted(rows.size, "troop")}
      <progress value={done.value} max={rows.size} />
    </label>
  );
}

/** Each rule that is not played, with the number of troops that it touches so far. */
function LeftOut({ survey }: { survey: Survey }): JSX.Element | null {
  const all = [...survey.rows].flatMap(
    ([troop, row]) => row.value.odds?.left_out.map((rule) => ({ rule, troop })) ?? [],
  );
  const rules = [...Map.groupBy(all, ({ rule }) => rule)].sort(([, a], [, b]) => b.length - a.length);
  if (rules.length === 0) return null;
  return (
    <details class="left-out">
      <summary class="notice">
        * The figures of a troop with a star leave out rules of your game, and may be wrong:{" "}
        {counted(rules.length, "rule")}
      </summary>
      <ul>
        {rules.map(([rule, troops]) => (
          <li key={rule}>
            {capitalized(rule)}{" "}
            <span class="small">
              {troops.length > 1 ? counted(troops.length, "troop") : troops[0]?.troop}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

function WhatChanged({ first, total }: Changes): JSX.Element {
  const words = ({ from, to }: KeyChange): string =>
    from === null
      ? `new${to && `, ${to}`}`
      : to === null
        ? "gone"
        : from && to
          ? `from ${from} to ${to}`
          : "changed";
  return (
    <details class="card changes" open={total <= 8}>
      <summary>{counted(total, "change")} since the version before</summary>
      <ul>
        {first.map((change) => (
          <li key={change.key}>
            <strong>{change.key.replaceAll(".", " › ")}</strong>: {words(change)}
          </li>
        ))}
        {total > first.length && <li>and {total - first.length} more</li>}
      </ul>
    </details>
  );
}
