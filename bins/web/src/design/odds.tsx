import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { messageOf } from "../engine/engine";
import type { Flags, Headline } from "../engine/protocol";
import { task } from "../engine/requests";
import { run } from "../engine/worker-pool";
import { classes, length } from "../ui/text";
import type { Draft } from "./draft";
import { gravestFirst, labelled, outcomeWords } from "./outcomes";

interface Schedule {
  /** How long the scenario must stay as it is before the work starts. */
  delayMs: number;
  /** Each step takes more work than the last. They run in turn until a figure is exact. */
  steps: Flags[];
}

/** The game's own bot answers at once. */
const BOT: Schedule = {
  delayMs: 60,
  steps: [{ policy: "default", games: 200, max_states: 1 }, { policy: "default" }],
};
/** Best play takes solving or training, so it waits for a pause. */
const BEST: Schedule = { delayMs: 500, steps: [{ policy: "best", games: 1_000 }] };

export function Odds({ draft }: { draft: Draft }): JSX.Element {
  const luck = draft.lastValid.value?.luck ?? null;
  const isLuckOn = Boolean(draft.pending.value?.["luck.on"] ?? luck);
  return (
    <section class="odds card" aria-labelledby="odds">
      <div class="row">
        <h2 id="odds" class="grow">
          Chance to win
        </h2>
        {luck !== null && (
          <label class="switch">
            <input
              type="checkbox"
              checked={isLuckOn}
              disabled={draft.verdict.value?.kind !== "valid"}
              onChange={() => draft.set("luck.on", !isLuckOn)}
            />
            Misses and critical hits
          </label>
        )}
      </div>
      <Meter name="bot" draft={draft} schedule={BOT} />
      {draft.asksForBestPlay.value && <Meter name="best" draft={draft} schedule={BEST} />}
    </section>
  );
}

interface Reading {
  /** The scenario that it is about. */
  canonical: string;
  headline?: Headline;
  failure?: string;
  isFinal: boolean;
}

function Meter({ name, draft, schedule }: { name: string; draft: Draft; schedule: Schedule }): JSX.Element {
  const latest = useSignal<Reading | undefined>(undefined);
  const valid = draft.lastValid.value;
  useEffect(() => {
    if (!valid) return;
    const controller = new AbortController();
    const { canonical, text } = valid;
    const refine = async (): Promise<void> => {
      try {
        for (const method of schedule.steps) {
          const headline = await run(task(draft.game, "odds", { text, method }), 1, controller.signal);
          latest.value = { canonical, headline, isFinal: headline.exact || method === schedule.steps.at(-1) };
          if (headline.exact || controller.signal.aborted) return;
        }
      } catch (error) {
        if (!controller.signal.aborted)
          latest.value = { canonical, failure: messageOf(error), isFinal: true };
      }
    };
    const timer = setTimeout(refine, schedule.delayMs);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [valid?.canonical]);

  const reading = latest.value?.canonical === draft.version.value?.canonical ? latest.value : undefined;
  const headline = reading?.headline;
  const isInvalid = draft.verdict.value?.kind === "invalid";
  const isTyping = Object.values(draft.pending.value ?? {}).some((value) => typeof value === "string");
  const isWorking = !isInvalid && !reading?.isFinal;
  const aim = draft.aim.value?.policy === schedule.steps[0]?.policy ? draft.aim.value?.outcome : undefined;
  const others = gravestFirst(valid?.outcomes.filter((outcome) => outcome.name !== "win") ?? []);
  return (
    <div class={classes("meter", name, isWorking && "is-working")} role="status" aria-busy={isWorking}>
      <strong class={classes("figure", aim === "win" && "aimed")}>{headline?.figure ?? "?"}</strong>
      <span class="who">
        {headline ? `with ${headline.player}` : name === "best" ? "with skilled play" : "with the game's bot"}{" "}
        <span class="small">
          {isInvalid
            ? "mend the scenario first"
            : isTyping
              ? "press Enter to update"
              : (headline?.basis ?? reading?.failure ?? "working it out…")}
        </span>
      </span>
      <span class="scale">
        <span class="fill" style={{ width: length(headline?.win ?? 0) }} />
        {headline && !headline.exact && (
          <span
            class="interval"
            style={{ left: length(headline.win_low), width: length(headline.win_high - headline.win_low) }}
          />
        )}
      </span>
      <dl class="outcomes">
        {others.map(({ name }) => {
          const { figure = "?", interval } = headline?.outcomes.find((each) => each.name === name) ?? {};
          return (
            <div key={name} class={classes(aim === name && "aimed")} title={interval}>
              <dt>{outcomeWords(name)}</dt>
              <dd>{labelled(draft.tree.value, name, figure)}</dd>
            </div>
          );
        })}
      </dl>
    </div>
  );
}
