/** Builds a party and its fights without showing the scenario's text. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Draft } from "../design/draft";
import { AddFighter } from "./add-fighter";
import { set } from "./edits";
import { FighterRow } from "./fighter-row";
import { Fights } from "./fights";
import { declaredNumbers, inherited } from "./tree";
import { ValueField } from "./value-field";

export function Builder({ draft }: { draft: Draft }): JSX.Element | null {
  const opened = useSignal("");
  const tree = draft.tree.value;
  if (!tree) return draft.verdict.value ? null : <p class="builder small">Reading the rules…</p>;
  const state = { draft, tree, opened };
  const levels = new Set(tree.party?.map((member) => inherited(tree, member, "level")));
  return (
    <fieldset
      class="builder"
      aria-label="Build"
      aria-busy={draft.waitingEdits.value > 0}
      disabled={draft.verdict.value?.kind === "invalid"}
    >
      <section aria-label="The party">
        <div class="row heading">
          <h2 class="grow">The party</h2>
          {"level" in declaredNumbers(tree) && (
            <ValueField
              label="Level of all"
              value={levels.size === 1 ? [...levels][0] : undefined}
              onChange={(level) =>
                draft.edit(({ party = [] }) => party.map((_, index) => set(["party", index, "level"], level)))
              }
            />
          )}
        </div>
        <ul>
          {tree.party?.map((member, index) => (
            <FighterRow key={index} {...state} fighter={member} />
          ))}
        </ul>
        <AddFighter {...state} />
      </section>
      <h2>The fights</h2>
      <Fights {...state} />
      {tree.about && <p class="small">{tree.about}</p>}
    </fieldset>
  );
}
