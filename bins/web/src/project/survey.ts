/** Works out the odds of every troop at some levels, a troop at a time, on all cores. */

import { signal } from "@preact/signals";
import { Cancelled, Engine, messageOf } from "../engine/engine";
import type { FightOdds } from "../engine/protocol";
import { task } from "../engine/requests";
import { workersThatFit } from "../engine/worker-pool";
import type { Project } from "../keep/work";

export const GAMES_FOR_A_CELL = 100;

export interface TroopRow {
  odds?: FightOdds;
  /** In the version before, if that had the troop. */
  before?: FightOdds;
  failure?: string;
}

export class Survey {
  /** A signal for each troop, so that an answer redraws one row. */
  readonly rows;
  readonly done = signal(0);
  readonly #engines = Array.from({ length: workersThatFit() }, () => new Engine());
  readonly #waiting: string[];

  constructor(
    readonly project: Project,
    troops: string[],
    readonly levels: number[],
    readonly policy: string,
  ) {
    this.rows = new Map(troops.map((name) => [name, signal<TroopRow>({})]));
    this.#waiting = [...troops];
  }

  start(): void {
    for (const engine of this.#engines) void this.#work(engine).finally(() => engine.cancel());
  }

  cancel(): void {
    this.#waiting.length = 0;
    for (const engine of this.#engines) engine.cancel();
  }

  async #work(engine: Engine): Promise<void> {
    const { game, text, before } = this.project;
    const method = { policy: this.policy, games: GAMES_FOR_A_CELL, max_states: 1 };
    for (let fight = this.#waiting.shift(); fight !== undefined; fight = this.#waiting.shift()) {
      const request = { fight, levels: this.levels, method };
      const ask = (text: string): Promise<FightOdds> =>
        engine.ask(task(game, "fight_odds", { text, ...request }));
      const row = this.rows.get(fight) ?? signal<TroopRow>({});
      try {
        row.value = { odds: await ask(text) };
        // It fails for a troop that is new.
        if (before) row.value = { ...row.value, before: await ask(before).catch(() => undefined) };
      } catch (error) {
        if (error instanceof Cancelled) return;
        row.value = { failure: messageOf(error) };
      }
      this.done.value++;
    }
  }
}
