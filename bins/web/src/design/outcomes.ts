import type { Tree } from "../build/tree";
import { spaced } from "../ui/text";

/** The well-known outcomes in a game master's words, the gravest first. */
const WORDS: Record<string, string> = {
  win: "chance to win",
  tpk: "total party kill",
  death: "someone dies",
  any_fall: "someone drops",
  xp_budget: "by the XP budget",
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

/** A scenario may give an outcome labels, such as "deadly" for 5. */
export function labelled(tree: Tree | undefined, name: string, figure: string): string {
  const rating = tree?.briefing?.rating;
  return (rating?.outcome === name && rating.labels[Number(figure.replace("~", "")) - 1]) || figure;
}
