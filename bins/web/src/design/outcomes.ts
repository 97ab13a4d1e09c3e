import { spaced } from "../ui/text";

/** The well-known outcomes in a game master's words, the gravest first. */
const WORDS: Record<string, string> = {
  win: "chance to win",
  tpk: "total party kill",
  death: "someone dies",
  any_fall: "someone drops",
  hp_left: "hp left",
  rounds: "rounds",
};

export function outcomeWords(name: string): string {
  return Object.hasOwn(WORDS, name) ? String(WORDS[name]) : spaced(name);
}

export function gravestFirst<T extends { name: string }>(outcomes: T[]): T[] {
  const order = Object.keys(WORDS);
  const rank = ({ name }: T): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return outcomes.toSorted((a, b) => rank(a) - rank(b));
}
