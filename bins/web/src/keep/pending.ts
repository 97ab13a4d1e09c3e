/** Writes a scenario's pending values into its text. */

import { type Engine, messageOf, sharedEngine } from "../engine/engine";
import { task } from "../engine/requests";
import { notifyError } from "../ui/notices";
import { parseNumber } from "../ui/number-input";
import type { PendingValue, Scenario, Work } from "./work";

/** The scenario's text with one value changed. Fails with the reason if the value is refused. */
export async function textWith(
  { game, text }: Scenario,
  key: string,
  value: PendingValue,
  engine: Engine,
): Promise<string> {
  if (value === "") return text;
  const parsed = typeof value === "string" ? parseNumber(value) : { value };
  if ("problem" in parsed) throw new Error(`${key} = ${value}: ${parsed.problem}`);
  return engine.ask(task(game, "set", { text, setting: `${key}=${parsed.value}` }));
}

/** The work as it should leave the page, in a file or a link. */
export async function withPendingValues(work: Work): Promise<Work> {
  if (work.kind !== "scenario") return work;
  const scenario = { ...work, pending: undefined };
  for (const [key, value] of Object.entries(work.pending ?? {})) {
    try {
      scenario.text = await textWith(scenario, key, value, sharedEngine);
    } catch (error) {
      notifyError(`${messageOf(error)}. That change is left out.`);
    }
  }
  return scenario;
}
